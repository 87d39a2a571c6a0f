# What tools/generate makes from the public headers, and the player, which is built on that.

set(NATINY_GENERATE "${NATINY_LUA}" "${PROJECT_SOURCE_DIR}/tools/generate/main.lua")
set(NATINY_HEADER "${PROJECT_SOURCE_DIR}/include/natiny.h")
file(GLOB NATINY_GENERATOR_SOURCES CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tools/generate/*.lua")

# Makes `output` with one of the generator's commands, and again when a header beside `header` changes.
function(natiny_generate command header output)
    cmake_path(GET header PARENT_PATH folder)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${folder}/*.h")
    add_custom_command(OUTPUT "${output}" VERBATIM
        COMMAND ${NATINY_GENERATE} ${command} "${header}" "${output}"
        DEPENDS ${headers} ${NATINY_GENERATOR_SOURCES} "${NATINY_LUA}")
endfunction()

natiny_generate(binding "${NATINY_HEADER}" "${NATINY_GENERATED}/binding_api.c")
target_sources(natiny_lua PRIVATE "${NATINY_GENERATED}/binding_api.c")

# In a folder of its own, which is what an editor is pointed at.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/stubs")
natiny_generate(stubs "${NATINY_HEADER}" "${PROJECT_BINARY_DIR}/stubs/natiny.lua")
add_custom_target(stubs ALL DEPENDS "${PROJECT_BINARY_DIR}/stubs/natiny.lua")

add_custom_target(reference VERBATIM
    COMMAND ${NATINY_GENERATE} reference "${NATINY_HEADER}" "${PROJECT_SOURCE_DIR}/docs/reference")

add_executable(natiny "${PROJECT_SOURCE_DIR}/src/cli/main.c")
set_target_properties(natiny PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
target_link_libraries(natiny PRIVATE natiny_cli)
target_link_options(natiny PRIVATE
    $<IF:$<PLATFORM_ID:Darwin>,LINKER:-dead_strip,LINKER:--gc-sections>)
add_dependencies(natiny stubs)
