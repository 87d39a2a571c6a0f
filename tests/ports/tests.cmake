# On Linux, what stands in for phones and Macs. Built for another platform, the tests that can run
# there: the target portable_tests builds them, and they have the label portable.

set(here "${CMAKE_CURRENT_LIST_DIR}")

# GCC 12 crashes as it vectorises a loop there.
if(NATINY_PROCESSOR STREQUAL "arm64")
    target_compile_options(mixer_test_helpers PRIVATE -fno-tree-vectorize)
endif()

if(NATINY_SYSTEM STREQUAL "linux" AND NOT CMAKE_CROSSCOMPILING)
    add_executable(ports_phone_test "${here}/phone_test.c")
    target_link_libraries(ports_phone_test PRIVATE test_support natiny_app library::sdl)
    natiny_backend_tests(ports.phone "${SUPPORT}/with-x11" --bare $<TARGET_FILE:ports_phone_test>)
else()
    include("${here}/portable.cmake")
endif()
