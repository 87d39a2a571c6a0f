# The monkey, and the folder of sample files that it and the fuzzers start from.

set(here "${CMAKE_CURRENT_LIST_DIR}")
set(NATINY_SAMPLES "${PROJECT_BINARY_DIR}/samples")
set(art "${PROJECT_SOURCE_DIR}/examples/lamplighter/assets")
add_custom_command(OUTPUT "${NATINY_SAMPLES}/rig.glb" VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E copy_directory "${here}/../sprites/samples" "${NATINY_SAMPLES}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${art}/actors.json" "${art}/actors.png"
        "${here}/../pack/samples/plain.zip" "${NATINY_SAMPLES}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${NATINY_font_PREFIX}/share/default.ttf" "${NATINY_SAMPLES}/font.ttf"
    COMMAND "${NATINY_LUA}" "${here}/samples.lua" "${NATINY_SAMPLES}"
    DEPENDS "${here}/samples.lua")
add_custom_target(samples DEPENDS "${NATINY_SAMPLES}/rig.glb")

file(GLOB headers CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/include/natiny/*.h")
add_custom_command(OUTPUT "${NATINY_GENERATED}/monkey_calls.c" VERBATIM
    COMMAND "${NATINY_LUA}" "${here}/generate.lua" "${NATINY_HEADER}" "${NATINY_GENERATED}/monkey_calls.c"
    DEPENDS "${here}/generate.lua" "${NATINY_HEADER}" ${headers})
set_source_files_properties("${NATINY_GENERATED}/monkey_calls.c" PROPERTIES COMPILE_OPTIONS -O0)
add_executable(monkey "${here}/monkey.c" "${here}/reach.c" "${here}/values.c"
    "${NATINY_GENERATED}/monkey_calls.c")
target_link_libraries(monkey PRIVATE test_support natiny_debug)
add_dependencies(monkey samples)

add_test(NAME monkey COMMAND monkey "${NATINY_SAMPLES}" 0 24)
set_tests_properties(monkey PROPERTIES ENVIRONMENT NATINY_BACKEND=none)
natiny_backend_tests(monkey $<TARGET_FILE:monkey> "${NATINY_SAMPLES}" 24 3)
