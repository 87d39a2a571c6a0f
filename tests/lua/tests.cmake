# The binding's tests. They need no graphics driver.

target_link_libraries(lua_state_test PRIVATE library::lua)
target_link_libraries(lua_steady_test PRIVATE library::lua)
target_compile_definitions(lua_steady_test PRIVATE "TESTS=\"${CMAKE_CURRENT_SOURCE_DIR}\"")
set_property(TEST lua.steady PROPERTY ENVIRONMENT NATINY_HEADLESS=1 NATINY_FIXED_DT=0.02)

file(GLOB scripts CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*_test.lua")
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    string(REGEX REPLACE "_test$" "" name "${name}")
    add_test(NAME lua.${name} COMMAND natiny "${script}" "${CMAKE_CURRENT_SOURCE_DIR}/support"
        "${PROJECT_BINARY_DIR}/samples")
endforeach()
