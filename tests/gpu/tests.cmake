# The rules of drivers that are stricter, or have less, than those here.

if(CMAKE_CROSSCOMPILING OR NOT NATINY_SYSTEM STREQUAL "linux")
    return()
endif()

add_executable(gpu_sdl_rules "${CMAKE_CURRENT_LIST_DIR}/sdl/rules_test.c")
target_link_libraries(gpu_sdl_rules PRIVATE test_support natiny_app library::sdl)
foreach(function UploadToGPUTexture CreateGPUGraphicsPipeline GPUTextureSupportsFormat
                 WaitAndAcquireGPUSwapchainTexture ClaimWindowForGPUDevice)
    target_link_options(gpu_sdl_rules PRIVATE "LINKER:--wrap=SDL_${function}")
endforeach()
add_test(NAME gpu.sdl_rules COMMAND "${SUPPORT}/with-x11" --bare $<TARGET_FILE:gpu_sdl_rules>)

# Mesa can be told to leave extensions out, and then checks as a driver that lacks them would.
function(natiny_lesser_opengl_test name script)
    add_test(NAME gpu.${name} COMMAND natiny --headless "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
    set_tests_properties(gpu.${name} PROPERTIES
        ENVIRONMENT "NATINY_BACKEND=opengl;NATINY_VALIDATE=1;${ARGN}"
        FAIL_REGULAR_EXPRESSION "OpenGL error;a frame was lost")
endfunction()

natiny_lesser_opengl_test(opengl_3_3 api/surface_test.lua
    MESA_EXTENSION_OVERRIDE=-GL_ARB_ES2_compatibility)
natiny_lesser_opengl_test(plain_floats gpu/plain_floats_test.lua NATINY_OPENGL_ES=1
    "MESA_EXTENSION_OVERRIDE=-GL_OES_texture_float_linear -GL_EXT_float_blend")
natiny_lesser_opengl_test(opengl_es_3_0 gpu/no_floats_test.lua NATINY_OPENGL_ES=1
    "MESA_EXTENSION_OVERRIDE=-GL_EXT_color_buffer_float -GL_EXT_color_buffer_half_float")
