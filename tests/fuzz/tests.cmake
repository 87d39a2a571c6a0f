# One test runs every fuzzer on its known inputs. With NATINY_FUZZ, each is also a libFuzzer program
# fuzz_<name>, which links only what it needs.

set(here "${CMAKE_CURRENT_LIST_DIR}")

add_library(fuzz_support STATIC "${here}/fuzz.c")
target_compile_definitions(fuzz_support PUBLIC "REPOSITORY=\"${PROJECT_SOURCE_DIR}\"")
target_link_libraries(fuzz_support PUBLIC test_support natiny_base)

add_executable(fuzz_inputs_test "${here}/inputs_test.c")
add_test(NAME fuzz.inputs COMMAND fuzz_inputs_test)

function(natiny_fuzzers file)
    cmake_parse_arguments(PARSE_ARGV 1 row "" "" "NAMES;USES")
    add_library(fuzzers_${file} STATIC "${here}/${file}.c")
    target_link_libraries(fuzzers_${file} PUBLIC fuzz_support ${row_USES})
    target_link_libraries(fuzz_inputs_test PRIVATE fuzzers_${file})
    if(NOT NATINY_FUZZ)
        return()
    endif()
    foreach(name IN LISTS row_NAMES)
        add_executable(fuzz_${name} "${here}/libfuzzer.c")
        target_compile_definitions(fuzz_${name} PRIVATE FUZZER=fuzz_${name})
        target_link_libraries(fuzz_${name} PRIVATE fuzzers_${file})
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    endforeach()
endfunction()

natiny_fuzzers(archives NAMES pack zip        USES natiny_pack library::zstd)
natiny_fuzzers(images   NAMES image           USES image_test_helpers)
natiny_fuzzers(layout   NAMES text            USES text_test_helpers)
natiny_fuzzers(models   NAMES gltf obj        USES gltf_test_helpers)
natiny_fuzzers(runs     NAMES replay bindings USES natiny_app)
natiny_fuzzers(saves    NAMES save            USES natiny_resource library::lua)
natiny_fuzzers(shaders  NAMES nsl             USES nsl_test_helpers)
natiny_fuzzers(sprites  NAMES tiled aseprite  USES natiny_sprites)

# natiny_lua would bring the whole engine.
target_sources(fuzzers_saves PRIVATE "${PROJECT_SOURCE_DIR}/src/lua/serial.c")
