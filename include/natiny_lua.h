// The Lua binding, for a C program that runs scripts itself. It needs the static library.
//
// The binding works only with the engine's own Lua 5.4, so this header declares all of that Lua's
// API too. Include it in place of lua.h, lauxlib.h and lualib.h.
#pragma once

#include "natiny.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifndef NATINY_INSIDE_ENGINE
#ifdef LUA_VERSION_NUM
#error "include natiny_lua.h in place of Lua's own headers, or before them"
#endif
#include "natiny/lua/names.h"

#include "natiny/lua/lauxlib.h"
#include "natiny/lua/lualib.h"
#endif

/// Opens Lua's standard libraries in a new state, and sets up `require` to find "natiny" and the
/// scripts in the mounts, as the player does. The engine serves one state at a time.
void natiny_lua_open_libraries(lua_State* state);

/// Pushes the `natiny` module alone. It is a lua_CFunction, for package.preload or luaL_requiref.
int natiny_lua_open(lua_State* state);

/// Compiles a script from the mounts, as luaL_loadfile does a plain file: it pushes a function and
/// returns LUA_OK, or pushes a message and returns an error code. Compiled chunks are refused.
int natiny_lua_load(lua_State* state, const char* path);

#ifdef __cplusplus
}
#endif
