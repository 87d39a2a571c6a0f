# The examples are run as their users run them.

set(here "${CMAKE_CURRENT_LIST_DIR}")
set(starfall "${PROJECT_SOURCE_DIR}/examples/starfall")

add_test(NAME examples.starfall_rules
    COMMAND natiny --headless "${here}/starfall_rules.lua" "${starfall}")
natiny_backend_tests(examples.starfall_play
    "${SUPPORT}/with-x11" "${NATINY_LUA}" "${here}/starfall_play.lua" $<TARGET_FILE:natiny> "${starfall}")
