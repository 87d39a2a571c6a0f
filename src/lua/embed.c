// The binding's public face, for C programs that run scripts themselves.
#include "lua/binding.h"
#include "lua/script.h"

// Lua's functions get their prefix later, when the archive is joined.
#define NATINY_INSIDE_ENGINE
#include "natiny_lua.h"

void natiny_lua_open_libraries(lua_State* state)
{
    script_open_libraries(state);
}

int natiny_lua_open(lua_State* state)
{
    return binding_open(state);
}

int natiny_lua_load(lua_State* state, const char* path)
{
    return script_load_file(state, path ? path : "");
}
