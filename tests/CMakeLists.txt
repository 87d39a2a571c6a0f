# tests/ mirrors src/. Each <folder>/*_test.c is a cmocka program, linked with that folder's module
# and with the other C files beside it. A <folder>/tests.cmake adds whatever else it needs.

find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

add_library(test_support INTERFACE)
target_include_directories(test_support INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(test_support INTERFACE PkgConfig::cmocka natiny_flags)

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
