# The Ogg container.
cmake_minimum_required(VERSION 3.25)
project(ogg C)

set(INCLUDE_INTTYPES_H 0)
set(INCLUDE_STDINT_H 1)
set(INCLUDE_SYS_TYPES_H 0)
foreach(bits 16 32 64)
    set(SIZE${bits} int${bits}_t)
    set(USIZE${bits} uint${bits}_t)
endforeach()
configure_file("${SOURCE}/include/ogg/config_types.h.in" ogg/config_types.h @ONLY)

add_library(ogg STATIC "${SOURCE}/src/bitwise.c" "${SOURCE}/src/framing.c")
target_include_directories(ogg PRIVATE "${SOURCE}/include" "${PROJECT_BINARY_DIR}")

install(TARGETS ogg)
install(FILES "${SOURCE}/include/ogg/ogg.h" "${SOURCE}/include/ogg/os_types.h"
    "${PROJECT_BINARY_DIR}/ogg/config_types.h" DESTINATION include/ogg)
