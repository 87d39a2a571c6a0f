// The Lua side of the debug tools, for the binding and the player.
#pragma once

#include <lua.h>

/// Has the console run Lua in this state until it is closed, given the module on top of the stack
/// (console.c).
void tools_open_console(lua_State* L);

/// Makes `print` also write to the console (console.c).
void tools_mirror_print(lua_State* L);

/// Stores the tables that were given to reload.keep, for the next state. It never raises
/// (reload.c).
void tools_store_kept(lua_State* L);

/// Raises the error that unwinds a script for a restart, if one was asked for (reload.c).
void tools_unwind_for_restart(lua_State* L);
