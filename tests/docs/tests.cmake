# The manual is checked against the player, the headers and the archive. An instrumented archive needs
# its own runtime, so that one is left out.

if(NOT NATINY_RUNTIME_OPTIONS)
    add_test(NAME docs.manual COMMAND natiny "${CMAKE_CURRENT_LIST_DIR}/manual_test.lua"
        $<TARGET_FILE:natiny> "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/stubs/natiny.lua"
        "${NATINY_INCLUDE}" "${PROJECT_BINARY_DIR}/libnatiny.a" "${CMAKE_C_COMPILER}")
endif()
