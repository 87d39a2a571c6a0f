# A sanitised archive needs its own runtime, so only the plain one is tried as users would link it.
if(NOT NATINY_SANITIZERS)
    add_test(NAME products COMMAND "${NATINY_LUA}" "${CMAKE_CURRENT_LIST_DIR}/products_test.lua"
        "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}" "${CMAKE_C_COMPILER}")
endif()

add_executable(hello "${PROJECT_SOURCE_DIR}/examples/hello/main.c")
target_link_libraries(hello PRIVATE natiny::natiny natiny_flags)
