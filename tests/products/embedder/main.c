// A program that embeds the binding, and gives the script a module of its own.
#include "natiny_lua.h"

#include <stdio.h>

static int unlock(lua_State* L)
{
    printf("unlocked %s\n", luaL_checkstring(L, 1));
    return 0;
}

static int open_store(lua_State* L)
{
    static const luaL_Reg functions[] = {{"unlock", unlock}, {NULL}};
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    return 1;
}

int main(int argc, char** argv)
{
    lua_State* L = luaL_newstate();
    if (!L || argc != 2 || !natiny_resource_mount("scripts", NULL))
        return 2;
    natiny_lua_open_libraries(L);
    luaL_requiref(L, "store", open_store, 0);

    bool failed = natiny_lua_load(L, argv[1]) != LUA_OK || lua_pcall(L, 0, 0, 0) != LUA_OK;
    if (failed)
        fprintf(stderr, "%s\n", lua_tostring(L, -1));
    lua_close(L);
    natiny_backend_shutdown();
    return failed;
}
