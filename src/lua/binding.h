// The `natiny` module for Lua. The engine is one per process, so open it in one state at a time.
#pragma once

#include "base/base.h"

#include <lauxlib.h>

/// Pushes the module. It is a lua_CFunction, for package.preload or luaL_requiref.
int binding_open(lua_State* L);

/// Pushes the module's table, with all its functions and constants. Generated from the headers.
void binding_push_api(lua_State* L);

/// Pops a function, which is kept out of the script's reach and called when the state is closed.
void binding_call_at_close(lua_State* L);

/// Returns the innermost of the coroutines that a thread is waiting for, or the thread itself.
lua_State* binding_find_running(lua_State* L);

// What follows is for the generated code.

#define BINDING_DEGREE (3.14159265358979323846 / 180) ///< In radians.

typedef struct {
    const char* name;
    lua_Integer value;
    const char* text; ///< Not NULL for a constant that is a string.
} BindingConstant;

/// Fills the table on top of the stack. Each list ends with an entry that has no name.
void binding_fill(lua_State* L, const luaL_Reg* functions, const BindingConstant* constants);

/// Raises the engine's latest error.
int binding_raise(lua_State* L);

/// Calls the function at `index` and then, whatever became of it, `end`. An error goes on as if
/// nothing had caught it.
int binding_run_scope(lua_State* L, int index, void (*end)(void));

/// Pushes a handle, or nil for 0.
void binding_push_optional(lua_State* L, uint64_t handle);
