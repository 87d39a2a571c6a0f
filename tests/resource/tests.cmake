foreach(program pack save)
    target_compile_definitions(resource_${program}_test PRIVATE TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
endforeach()

# The test stops the process, or fails the call, at each step that changes the disk.
target_link_options(resource_interrupt_test PRIVATE
    LINKER:--wrap=write,--wrap=rename,--wrap=remove,--wrap=fsync)

set_tests_properties(resource.many_files PROPERTIES LABELS slow)

add_test(NAME resource.save_lua COMMAND natiny --headless "${CMAKE_CURRENT_LIST_DIR}/save_test.lua")
set_tests_properties(resource.save_lua PROPERTIES
    ENVIRONMENT "XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/user-data")
