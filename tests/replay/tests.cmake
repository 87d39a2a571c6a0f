# Runs are recorded and replayed by the player, as users do it.

set(here "${CMAKE_CURRENT_LIST_DIR}")
set(player $<TARGET_FILE:natiny>)

add_test(NAME replay.runs COMMAND "${NATINY_LUA}" "${here}/runs_test.lua" ${player} "${here}/samples")
natiny_backend_tests(replay.desktop
    "${SUPPORT}/with-x11" "${NATINY_LUA}" "${here}/desktop_test.lua" ${player})

add_executable(replay_damage_test "${here}/damage_test.c")
target_link_libraries(replay_damage_test PRIVATE test_support natiny_kit)
add_test(NAME replay.damage COMMAND replay_damage_test)

# Every example that has a main.lua is played at random for a second, and the whole games for a minute.
# The last argument is the frame rate, which is low for a software rasteriser's sake.
file(GLOB games CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/examples/*/main.lua")
foreach(game IN LISTS games)
    cmake_path(GET game PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    set(command "${NATINY_LUA}" "${here}/example_test.lua" ${player} "${folder}")
    add_test(NAME replay.example.${name} COMMAND ${command} 1 10)
    if(name MATCHES "^(courtyard|crates|lamplighter|starfall)$")
        add_test(NAME replay.minute.${name} COMMAND ${command} 60 12)
        set_tests_properties(replay.minute.${name} PROPERTIES LABELS slow)
    endif()
endforeach()
