# stb_image is one header, which src/image compiles with the engine's allocator.
cmake_minimum_required(VERSION 3.25)
project(stb NONE)

install(FILES "${SOURCE}/stb_image.h" DESTINATION include)
