# Holds the engine to docs/limits.md. The cap on memory needs GNU ld's --wrap, and glibc.

if(NATINY_SYSTEM STREQUAL "linux")
    set(here "${CMAKE_CURRENT_LIST_DIR}")
    add_executable(capped "${here}/capped.c")
    target_link_libraries(capped PRIVATE test_support natiny_lua library::lua library::zstd)
    target_link_options(capped PRIVATE "LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free")
    foreach(pace quick slow)
        add_test(NAME limits.${pace} COMMAND capped "${here}/main.lua" "${PROJECT_SOURCE_DIR}" ${pace})
        set_tests_properties(limits.${pace} PROPERTIES ENVIRONMENT
            "NATINY_BACKEND=none;NATINY_HEADLESS=1;XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/limits")
    endforeach()
    set_tests_properties(limits.slow PROPERTIES LABELS slow)
endif()
