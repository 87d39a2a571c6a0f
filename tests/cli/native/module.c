// A native Lua module. It links nothing: Lua's functions and the engine's come from the player.
#include "natiny.h"

#include <lauxlib.h>

__attribute__((visibility("default"))) int luaopen_net_probe(lua_State* L);

static int measure(lua_State* L)
{
    lua_pushinteger(L, natiny_resource_get_size((NatinyResource)luaL_checkinteger(L, 1)));
    return 1;
}

int luaopen_net_probe(lua_State* L)
{
    static const luaL_Reg functions[] = {{"measure", measure}, {NULL}};
    luaL_checkversion(L);
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    return 1;
}
