# The Ogg container, and the allocator that libvorbis shares with it.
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

# The way to give both libraries another allocator is to change four lines of this header.
file(READ "${SOURCE}/include/ogg/os_types.h" text)
string(REGEX REPLACE "(#define _ogg_[a-z]+ +)([a-z]+alloc)" "\\1ogg_heap_\\2" text "${text}")
string(REGEX REPLACE "(#define _ogg_free +)free" "\\1ogg_heap_release" text "${text}")
file(WRITE "${PROJECT_BINARY_DIR}/ogg/os_types.h" "#include <ogg-heap.h>\n${text}")

add_library(ogg STATIC "${SOURCE}/src/bitwise.c" "${SOURCE}/src/framing.c" heap.c)
target_include_directories(ogg PRIVATE . "${PROJECT_BINARY_DIR}" "${SOURCE}/include")

install(TARGETS ogg)
install(FILES ogg-heap.h TYPE INCLUDE)
install(FILES "${SOURCE}/include/ogg/ogg.h" "${PROJECT_BINARY_DIR}/ogg/os_types.h"
    "${PROJECT_BINARY_DIR}/ogg/config_types.h" DESTINATION include/ogg)
