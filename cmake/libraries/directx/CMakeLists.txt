# Microsoft's Direct3D 12 headers, which are newer than MinGW-w64's. Debian's SDL lacks its own copy.
cmake_minimum_required(VERSION 3.25)
project(directx NONE)

install(FILES "${SOURCE}/include/directx/d3d12.h" "${SOURCE}/include/directx/d3d12sdklayers.h"
    TYPE INCLUDE)
