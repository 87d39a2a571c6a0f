# Apple's systems draw with Metal alone. The sources are the authors' own, with Metal's blit shaders.
foreach(feature OPENGL OPENGLES VULKAN)
    set(SDL_${feature} OFF CACHE BOOL "")
endforeach()
