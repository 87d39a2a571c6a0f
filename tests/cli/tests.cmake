# Runs the player from a shell, as its users do.

if(EMSCRIPTEN)
    return()
endif()

add_library(cli_native_module MODULE "${CMAKE_CURRENT_LIST_DIR}/native/module.c")
target_include_directories(cli_native_module PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_include_directories(cli_native_module SYSTEM PRIVATE "${NATINY_INCLUDE}/natiny/lua")

file(GLOB scripts CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*_test.lua")
foreach(script IN LISTS scripts)
    cmake_path(GET script STEM name)
    string(REGEX REPLACE "_test$" "" name "${name}")
    add_test(NAME cli.${name}
        COMMAND "${NATINY_LUA}" -e "package.preload.tool = loadfile([[${CMAKE_CURRENT_LIST_DIR}/tool.lua]])"
            "${script}" $<TARGET_FILE:natiny> $<TARGET_FILE:cli_native_module>)
    set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT NATINY_BACKEND=none)
endforeach()
