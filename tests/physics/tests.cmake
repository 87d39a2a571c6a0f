# Each script here runs once in the player, on the backend that draws nothing.

file(GLOB scripts CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*_test.lua")
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    string(REGEX REPLACE "_test$" "" name "${name}")
    add_test(NAME physics.${name} COMMAND natiny --headless "${script}")
    set_tests_properties(physics.${name} PROPERTIES
        ENVIRONMENT "NATINY_BACKEND=none;NATINY_FIXED_DT=0.0125")
endforeach()
