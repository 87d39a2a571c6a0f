# Runs the player from a shell, as its users do.

foreach(name player check)
    add_test(NAME cli.${name}
        COMMAND "${NATINY_LUA}" "${CMAKE_CURRENT_LIST_DIR}/${name}_test.lua" $<TARGET_FILE:natiny>)
    set_tests_properties(cli.${name} PROPERTIES
        ENVIRONMENT "LUA_PATH_5_4=${CMAKE_CURRENT_SOURCE_DIR}/support/?.lua;NATINY_BACKEND=none")
endforeach()
