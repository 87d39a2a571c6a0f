# States, live reload and the debug tools, in the player.

set(here "${CMAKE_CURRENT_LIST_DIR}")
set(player $<TARGET_FILE:natiny>)
set(font "${NATINY_font_PREFIX}/share/default.ttf")

natiny_backend_tests(debug.states ${player} --headless "${here}/state_test.lua" "${font}")
natiny_backend_tests(debug.assets ${player} --headless "${here}/assets_test.lua" "${font}")
natiny_backend_tests(debug.console ${player} --headless --fixed-dt 0.125 "${here}/console_test.lua")
add_test(NAME debug.player COMMAND "${NATINY_LUA}" "${here}/player_test.lua" ${player}
    "${PROJECT_SOURCE_DIR}/examples")

set(x11 "${SUPPORT}/with-x11")
natiny_backend_tests(debug.overlay "${x11}" ${player} "${here}/overlay_test.lua")
natiny_backend_tests(debug.screen "${x11}" "${NATINY_LUA}" "${here}/screen_test.lua" ${player})
set_tests_properties(debug.screen.vulkan debug.screen.opengl PROPERTIES LABELS slow)
