# What tools/generate makes from the public headers, and the headers that users get.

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

# All that a game includes, as it is installed: natiny.h in one piece, natiny_lua.h, and Lua's own.
set(NATINY_INCLUDE "${PROJECT_BINARY_DIR}/include")
file(GLOB public_headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/include"
    "${NATINY_HEADER}" "${PROJECT_SOURCE_DIR}/include/natiny/*.h")
list(TRANSFORM public_headers PREPEND "${PROJECT_SOURCE_DIR}/include/" OUTPUT_VARIABLE parts)
add_custom_command(OUTPUT "${NATINY_INCLUDE}/natiny.h" VERBATIM
    COMMAND "${NATINY_LUA}" "${PROJECT_SOURCE_DIR}/tools/join_headers.lua"
        "${NATINY_HEADER}" "${NATINY_INCLUDE}/natiny.h"
    DEPENDS ${parts} "${PROJECT_SOURCE_DIR}/tools/join_headers.lua")
add_custom_target(headers ALL DEPENDS "${NATINY_INCLUDE}/natiny.h")
configure_file("${PROJECT_SOURCE_DIR}/include/natiny_lua.h" "${NATINY_INCLUDE}/natiny_lua.h"
    COPYONLY)

set(lua_names "// Lua's functions, by the names that they have in the engine's archive.\n#pragma once\n")
foreach(header lua.h luaconf.h lauxlib.h lualib.h)
    configure_file("${NATINY_lua_PREFIX}/include/${header}" "${NATINY_INCLUDE}/natiny/lua/${header}"
        COPYONLY)
    file(READ "${NATINY_lua_PREFIX}/include/${header}" text)
    string(REGEX MATCHALL "\nLUA[A-Z]*_API [^(;]*[ *(]+lua[A-Za-z0-9_]+\\)? *\\(" found "${text}")
    foreach(declaration IN LISTS found)
        string(REGEX MATCH "([A-Za-z0-9_]+)\\)? *\\($" ending "${declaration}")
        string(APPEND lua_names "#define ${CMAKE_MATCH_1} natiny__${CMAKE_MATCH_1}\n")
    endforeach()
endforeach()
file(CONFIGURE OUTPUT "${NATINY_INCLUDE}/natiny/lua/names.h" CONTENT "${lua_names}")

# Our symbols are hidden, except those that a public header declares: the engine's own files reach
# each such header through a wrapper that says so. That keeps export macros out of the API.
foreach(header IN LISTS public_headers)
    file(CONFIGURE OUTPUT "${NATINY_GENERATED}/exported/${header}" @ONLY CONTENT [[
#pragma GCC visibility push(default)
#include "@PROJECT_SOURCE_DIR@/include/@header@"
#pragma GCC visibility pop
]])
endforeach()
foreach(module IN LISTS NATINY_MODULES)
    get_target_property(row natiny_${module} NATINY_ROW)
    if(NOT row EQUAL 1) # The pure libraries have no public functions.
        target_include_directories(natiny_${module} BEFORE PRIVATE "${NATINY_GENERATED}/exported")
        target_compile_options(natiny_${module} PRIVATE -fno-semantic-interposition)
    endif()
endforeach()
