// Loads Lua source as editors save it, and finds modules through the mounts.
#pragma once

#include "base/base.h"

#include <lua.h>

/// Compiles source text like luaL_loadbuffer, skipping a byte order mark and a "#!" line. Compiled
/// chunks are refused, because Lua does not check them. `name` is "@" and the file's path.
int script_load(lua_State* L, const char* text, size_t size, const char* name);

/// Makes `require` look for package.path's names in the mounts, and no longer for C libraries.
void script_search_mounts(lua_State* L);
