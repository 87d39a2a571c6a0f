cmake_minimum_required(VERSION 3.25)
project(natiny VERSION 0.1.0 LANGUAGES C)

option(NATINY_TESTS "Build the tests, examples and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(NATINY_WARNINGS_ARE_ERRORS "Fail the build on a compiler warning" OFF)
set(NATINY_SANITIZERS "" CACHE STRING "The value for -fsanitize, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/system.cmake)
include(cmake/flags.cmake)
include(cmake/libraries.cmake)
include(cmake/modules.cmake)
include(cmake/generated.cmake)
include(cmake/products.cmake)

if(NATINY_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
