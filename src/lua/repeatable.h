// Makes Lua's standard library repeat itself in a replay.
#pragma once

#include <lua.h>

/// Seeds math.random from the run's seed, and has the clocks of `os` go through the journal. The
/// standard libraries must be open.
void repeatable_open(lua_State* L);
