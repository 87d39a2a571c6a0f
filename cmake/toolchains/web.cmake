# The browser, with Emscripten: the user's own, or else the one that tools/web.sh installs.

set(caches "$ENV{NATINY_CACHE}" "$ENV{XDG_CACHE_HOME}/natiny" "$ENV{HOME}/.cache/natiny")
list(TRANSFORM caches APPEND /emscripten/bin)
find_program(NATINY_EMCC emcc HINTS "$ENV{EMSDK}/upstream/emscripten" PATHS ${caches}
    NO_CMAKE_FIND_ROOT_PATH REQUIRED)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES NATINY_EMCC)
file(REAL_PATH "${NATINY_EMCC}" emscripten)
cmake_path(GET emscripten PARENT_PATH emscripten)

set(EMSCRIPTEN_SYSTEM_PROCESSOR wasm32) # It would say x86, and libraries would believe that.
include("${emscripten}/cmake/Modules/Platform/Emscripten.cmake")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY) # A link takes seconds.

# Players wait for every byte, so only what is hot is compiled for speed.
add_compile_options(-Os -fno-pic -msimd128)
