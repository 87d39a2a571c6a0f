# The test library, for a target that has no package of it.
cmake_minimum_required(VERSION 3.25)
project(cmocka C)

add_library(cmocka STATIC "${SOURCE}/src/cmocka.c")
target_include_directories(cmocka PRIVATE "${SOURCE}/include")
target_compile_definitions(cmocka PRIVATE
    HAVE_INTTYPES_H HAVE_SIGNAL_H HAVE_GCC_THREAD_LOCAL_STORAGE)
target_compile_options(cmocka PRIVATE -w)

install(TARGETS cmocka)
install(FILES "${SOURCE}/include/cmocka.h" TYPE INCLUDE)
