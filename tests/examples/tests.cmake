# The examples are run as their users run them.

set(here "${CMAKE_CURRENT_LIST_DIR}")
set(starfall "${PROJECT_SOURCE_DIR}/examples/starfall")

add_test(NAME examples.starfall_rules
    COMMAND natiny --headless "${here}/starfall_rules.lua" "${starfall}")
natiny_backend_tests(examples.starfall_play
    "${SUPPORT}/with-x11" "${NATINY_LUA}" "${here}/starfall_play.lua" $<TARGET_FILE:natiny> "${starfall}")

set(courtyard "${PROJECT_SOURCE_DIR}/examples/courtyard")
add_test(NAME examples.courtyard_rules
    COMMAND natiny --headless --backend none --fixed-dt 0.04 "${here}/courtyard_rules.lua" "${courtyard}")
natiny_backend_tests(examples.courtyard_play
    "${SUPPORT}/with-x11" "${NATINY_LUA}" "${here}/courtyard_play.lua" $<TARGET_FILE:natiny> "${courtyard}")

natiny_backend_tests(examples.gallery
    "${NATINY_LUA}" "${here}/gallery.lua" $<TARGET_FILE:natiny> "${PROJECT_SOURCE_DIR}/examples")
natiny_backend_tests(examples.shader_editing
    $<TARGET_FILE:natiny> --headless "${here}/shader_editing.lua" "${PROJECT_SOURCE_DIR}/examples")
natiny_backend_tests(examples.viewer
    $<TARGET_FILE:natiny> --headless --fixed-dt 0.1
    "${here}/viewer.lua" "${PROJECT_SOURCE_DIR}/examples/viewer")

add_test(NAME examples.lamplighter COMMAND natiny --headless --fixed-dt 0.015625
    "${here}/lamplighter/play.lua" "${PROJECT_SOURCE_DIR}/examples")
set_tests_properties(examples.lamplighter PROPERTIES
    ENVIRONMENT "NATINY_BACKEND=none;XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/saves")

set(crates "${PROJECT_SOURCE_DIR}/examples/crates")
add_executable(crates "${crates}/main.c")
target_link_libraries(crates PRIVATE natiny::natiny natiny_flags)
add_test(NAME examples.crates
    COMMAND "${NATINY_LUA}" "${here}/crates.lua" $<TARGET_FILE:natiny> "${crates}" $<TARGET_FILE:crates>)

set(minigolf "${PROJECT_SOURCE_DIR}/examples/minigolf")
add_executable(minigolf "${minigolf}/main.c")
target_link_libraries(minigolf PRIVATE natiny::natiny natiny_flags)
add_test(NAME examples.minigolf
    COMMAND "${NATINY_LUA}" "${here}/minigolf.lua" $<TARGET_FILE:natiny> "${minigolf}" $<TARGET_FILE:minigolf>)
