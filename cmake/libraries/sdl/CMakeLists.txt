# SDL, static, with the window system, GPU and sound libraries all opened at run time.
cmake_minimum_required(VERSION 3.25)
project(sdl C)

# The dynamic API is a table of every function, which would keep all of SDL in every game. SDL asks
# that it be turned off by editing this header.
set(switch "${SOURCE}/src/dynapi/SDL_dynapi.h")
file(READ "${switch}" text)
string(REPLACE "#define SDL_DYNAMIC_API 1" "#define SDL_DYNAMIC_API 0" text "${text}")
file(WRITE "${switch}" "${text}")

foreach(feature STATIC INSTALL)
    set(SDL_${feature} ON CACHE BOOL "")
endforeach()
foreach(feature SHARED TEST_LIBRARY RENDER CAMERA HAPTIC POWER SENSOR DIALOG KMSDRM JACK SNDIO OSS
                LIBURING HIDAPI_LIBUSB RPI ROCKCHIP VIVANTE)
    set(SDL_${feature} OFF CACHE BOOL "")
endforeach()

# Leaves out the software blitters and YUV conversion: we draw on the GPU.
add_compile_definitions(SDL_LEAN_AND_MEAN=1)
add_subdirectory("${SOURCE}" sdl)
