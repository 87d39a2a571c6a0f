// Lets the engine call back into Lua without an error jumping over the engine's own frames.
#pragma once

#include <lua.h>

/// Calls `run`, which runs the engine's loop, and then raises the error that ended that, if any.
int loop_run(lua_State* L, void (*run)(void* context), void* context);

/// The same for physics ticks that a script asks for, whose error ends no loop.
int loop_run_ticks(lua_State* L, void (*run)(void* context), void* context);

/// Calls a function, protected, for the innermost of those two that is running. It does nothing if
/// there is none, after an error, or if it is Lua that has called the engine.
void loop_call(lua_CFunction function, lua_Number argument);
