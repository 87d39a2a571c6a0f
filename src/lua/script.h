// Loads Lua source as editors save it, and finds modules through the mounts.
#pragma once

#include "base/base.h"

#include <lua.h>

/// Compiles source text like luaL_loadbuffer, skipping a byte order mark and a "#!" line. Compiled
/// chunks are refused, because Lua does not check them. `name` is "@" and the file's path.
int script_load(lua_State* L, const char* text, size_t size, const char* name);

/// Opens the standard libraries, and makes `require` find "natiny", and package.path's names in the
/// mounts. It finds no C libraries until script_search_libraries.
void script_open_libraries(lua_State* L);

/// Makes `require` also look for C libraries: those that package.cpath names, from `folder`, which
/// ends in a separator. `suffix` is this system's, such as ".so".
void script_search_libraries(lua_State* L, const char* folder, const char* suffix);

/// Compiles a file from the mounts, like luaL_loadfile.
int script_load_file(lua_State* L, const char* path);
