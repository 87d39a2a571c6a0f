# libpng in its standard configuration, with the vector filters of the target processor.
cmake_minimum_required(VERSION 3.25)
project(png C)

configure_file("${SOURCE}/scripts/pnglibconf.h.prebuilt" pnglibconf.h COPYONLY)
file(GLOB sources "${SOURCE}/png*.c" "${SOURCE}/intel/*.c" "${SOURCE}/arm/*.c")
list(FILTER sources EXCLUDE REGEX "/pngtest\\.c$")
add_library(png STATIC ${sources})
target_include_directories(png PRIVATE "${PROJECT_BINARY_DIR}")
target_compile_definitions(png PRIVATE PNG_INTEL_SSE)

install(TARGETS png)
install(FILES "${SOURCE}/png.h" "${SOURCE}/pngconf.h" "${PROJECT_BINARY_DIR}/pnglibconf.h"
    TYPE INCLUDE)
