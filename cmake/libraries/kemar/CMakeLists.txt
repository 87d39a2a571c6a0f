# The MIT KEMAR measurements that come with libmysofa, as a table of filters for an ambisonic bus.
# libmysofa's reader is only part of the program that makes the table.
cmake_minimum_required(VERSION 3.25)
project(kemar C)

set(host_compiler "${CMAKE_C_COMPILER}")
if(CMAKE_CROSSCOMPILING)
    find_program(HOST_COMPILER NAMES cc gcc clang NO_CMAKE_FIND_ROOT_PATH REQUIRED)
    set(host_compiler "${HOST_COMPILER}")
endif()

# The program runs on this machine, whatever the target, so it compiles zlib's sources for itself.
file(GLOB zlib "${SOURCE}/../zlib-*/inflate.c")
list(GET zlib -1 zlib)
cmake_path(GET zlib PARENT_PATH zlib)
file(GLOB sources "${SOURCE}/src/hdf/*.c" "${zlib}/inf*.c")
list(APPEND sources "${SOURCE}/src/hrtf/reader.c" "${SOURCE}/src/hrtf/tools.c"
    "${zlib}/adler32.c" "${zlib}/crc32.c" "${zlib}/zutil.c" "${PROJECT_SOURCE_DIR}/fit.c")

file(WRITE "${PROJECT_BINARY_DIR}/mysofa_export.h" "#define MYSOFA_EXPORT\n")
foreach(part MAJOR MINOR PATCH)
    set(CPACK_PACKAGE_VERSION_${part} 0)
endforeach()
configure_file("${SOURCE}/src/config.h.in" config.h)

add_custom_command(OUTPUT filters.inc VERBATIM
    COMMAND "${host_compiler}" -O1 -ffp-contract=off -I. "-I${SOURCE}/src/hrtf" "-I${zlib}"
        ${sources} -lm -o fit
    COMMAND ./fit "${SOURCE}/share/MIT_KEMAR_normal_pinna.sofa" filters.inc)
add_custom_target(filters ALL DEPENDS filters.inc)

install(FILES harmonics.h "${PROJECT_BINARY_DIR}/filters.inc" DESTINATION include/kemar)
