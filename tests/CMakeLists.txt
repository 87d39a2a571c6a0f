# tests/ mirrors src/. Each <folder>/*_test.c is a cmocka program, linked with that folder's module
# and with the other C files beside it. A <folder>/tests.cmake adds whatever else it needs.

if(CMAKE_CROSSCOMPILING OR NOT NATINY_SYSTEM STREQUAL "linux")
    natiny_library(cmocka
        TITLE "cmocka" VERSION 1.1.7 SPDX "Apache-2.0"
        DEBIAN cmocka
        UPSTREAM https://cmocka.org/files/1.1/cmocka-1.1.7.tar.xz
        ARCHIVES cmocka)
    set(cmocka library::cmocka)
    # Most tests need Linux's tools. The target portable_tests builds the others.
    set_property(DIRECTORY PROPERTY EXCLUDE_FROM_ALL ON)
else()
    find_package(PkgConfig)
    if(PkgConfig_FOUND)
        pkg_check_modules(cmocka QUIET IMPORTED_TARGET cmocka)
    endif()
    if(NOT cmocka_FOUND)
        message(STATUS "cmocka is not installed, so the tests are left out; ./dev test installs it")
        return()
    endif()
    set(cmocka PkgConfig::cmocka)
endif()

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support INTERFACE ${cmocka} natiny_flags)

set(SUPPORT "${CMAKE_CURRENT_SOURCE_DIR}/support")

# Adds the test <name>.<backend> for each real backend, with the graphics API's own checks on. A word
# from those checks fails it.
function(natiny_backend_tests name)
    set(vulkan NATINY_BACKEND=vulkan)
    set(opengl NATINY_BACKEND=opengl)
    set(opengl-es NATINY_BACKEND=opengl NATINY_OPENGL_ES=1)
    set(backends vulkan opengl)
    if(name MATCHES "^api\\.")
        list(APPEND backends opengl-es)
    endif()
    foreach(backend IN LISTS backends)
        add_test(NAME ${name}.${backend} COMMAND ${ARGN})
        set_tests_properties(${name}.${backend} PROPERTIES
            ENVIRONMENT "${${backend}};NATINY_VALIDATE=1"
            FAIL_REGULAR_EXPRESSION "Validation (Error|Warning|Performance);VUID-;OpenGL error;a frame was lost")
    endforeach()
endfunction()

# Makes the program <folder>_<name>_test, and the test <folder>.<name>, for each C test of a folder.
function(natiny_c_tests folder module)
    file(GLOB tests CONFIGURE_DEPENDS "${folder}/*_test.c")
    file(GLOB helpers CONFIGURE_DEPENDS "${folder}/*.c")
    list(FILTER helpers EXCLUDE REGEX "_test\\.c$")
    set(libraries test_support natiny_${module})
    if(helpers)
        add_library(${folder}_test_helpers STATIC ${helpers})
        target_link_libraries(${folder}_test_helpers PUBLIC ${libraries})
        set(libraries ${folder}_test_helpers)
    endif()
    foreach(test IN LISTS tests)
        cmake_path(GET test STEM program)
        string(REGEX REPLACE "_test$" "" name "${program}")
        add_executable(${folder}_${program} "${test}")
        target_link_libraries(${folder}_${program} PRIVATE ${libraries})
        add_test(NAME ${folder}.${name} COMMAND ${folder}_${program})
    endforeach()
endfunction()

foreach(module IN LISTS NATINY_MODULES)
    natiny_c_tests(${module} ${module})
endforeach()

file(GLOB extras CONFIGURE_DEPENDS "*/tests.cmake")
foreach(extra IN LISTS extras)
    include("${extra}")
endforeach()

get_directory_property(all_tests TESTS)
set_property(TEST ${all_tests} APPEND PROPERTY ENVIRONMENT
    "LUA_PATH_5_4=${SUPPORT}/?.lua"
    "LSAN_OPTIONS=suppressions=${SUPPORT}/leaks.txt:print_suppressions=0"
    "UBSAN_OPTIONS=print_stacktrace=1")
