# The kit as scripts see it. These need no graphics driver.

file(GLOB scripts CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*_test.lua")
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    string(REGEX REPLACE "_test$" "" name "${name}")
    add_test(NAME kit.${name} COMMAND natiny --headless "${script}")
    set_tests_properties(kit.${name} PROPERTIES ENVIRONMENT "NATINY_BACKEND=none;NATINY_FIXED_DT=0.01")
endforeach()

set_tests_properties(kit.ui_c PROPERTIES ENVIRONMENT "NATINY_BACKEND=none;NATINY_HEADLESS=1")
