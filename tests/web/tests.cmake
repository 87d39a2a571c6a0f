# The C programs that the browser's tests run. ./dev test web runs those tests, not CTest.

if(NOT EMSCRIPTEN)
    return()
endif()

target_compile_definitions(test_support INTERFACE _UINTPTR_T) # As for cmocka itself.
target_link_options(nsl_gpu_test PRIVATE ${NATINY_WEB_OPTIONS} -O1 -sEXIT_RUNTIME)

# Linked as the SDK's README says.
add_executable(web_hello "${PROJECT_SOURCE_DIR}/examples/hello/main.c")
target_link_libraries(web_hello PRIVATE natiny::natiny)
target_link_options(web_hello PRIVATE -O2)
set_target_properties(web_hello PROPERTIES SUFFIX .html)

add_custom_target(web_tests)
add_dependencies(web_tests nsl_gpu_test web_hello)
