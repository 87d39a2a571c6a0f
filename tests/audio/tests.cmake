# Nothing here draws, so the scripts run once, with no backend.

target_link_libraries(audio_test_helpers PUBLIC mixer_test_helpers)

foreach(name script pulse)
    add_test(NAME audio.${name} COMMAND $<TARGET_FILE:natiny> "${CMAKE_CURRENT_LIST_DIR}/${name}_test.lua"
        $<TARGET_FILE:natiny> "${PROJECT_SOURCE_DIR}/examples")
    set_tests_properties(audio.${name} PROPERTIES ENVIRONMENT NATINY_BACKEND=none)
endforeach()

# ThreadSanitizer cannot be combined with the others, so it has its own copy of the code that more
# than one thread runs.
if(NOT NATINY_RUNTIME_OPTIONS AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(src "${PROJECT_SOURCE_DIR}/src")
    file(GLOB threaded CONFIGURE_DEPENDS "${src}/mixer/*.c" "${src}/audio/*.c")
    add_executable(audio_races_test "${CMAKE_CURRENT_LIST_DIR}/threads_test.c" ${threaded}
        "${src}/platform/sound.c")
    target_link_libraries(audio_races_test PRIVATE
        audio_test_helpers library::vorbis library::miniaudio library::sdl)
    target_compile_options(audio_races_test PRIVATE -fsanitize=thread -g -O1)
    target_link_options(audio_races_test PRIVATE -fsanitize=thread)
    # Its shadow memory does not fit beside the widest address randomisation of newer kernels.
    add_test(NAME audio.races COMMAND sh -c "setarch -R true && exec setarch -R \"$0\" || exec \"$0\""
        $<TARGET_FILE:audio_races_test>)
    set_tests_properties(audio.races PROPERTIES ENVIRONMENT TSAN_OPTIONS=halt_on_error=1)
endif()
