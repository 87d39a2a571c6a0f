// Lua's forms of the random calls that work on lists.
#include "lua/manual.h"

#include "lua/arguments.h"
#include "lua/tables.h"
#include "natiny/random.h"

int manual_random_pick(lua_State* L)
{
    NatinyRandom stream = argument_handle(L, 1);
    ListSpace space;
    uint32_t count = 0;
    const float* weights = table_read_list(L, 2, ENTRY_FLOAT, &count, &space);
    int index = natiny_random_pick(stream, weights, count);
    if (index < 0)
        lua_pushnil(L);
    else
        lua_pushinteger(L, (lua_Integer)index + 1);
    return 1;
}

/// Shuffles the places in C, so that a seed gives one order in both languages.
int manual_random_shuffle(lua_State* L)
{
    NatinyRandom stream = argument_handle(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    lua_Integer count = luaL_len(L, 2);
    luaL_argcheck(L, count >= 0 && count <= INT32_MAX / 4, 2, "the list is too long");

    // The copy grows as it goes, because a table of thirty entries can have a length of millions.
    lua_newtable(L);
    for (lua_Integer i = 1; i <= count; i++) {
        if (lua_geti(L, 2, i) == LUA_TNIL)
            luaL_argerror(L, 2, lua_pushfstring(L, "entry %I is nil", i));
        lua_rawseti(L, 3, i);
    }
    uint32_t* order = lua_newuserdatauv(L, (size_t)count * sizeof *order, 0);
    for (uint32_t i = 0; i < count; i++)
        order[i] = i + 1;
    natiny_random_shuffle(stream, order, (uint32_t)count, sizeof *order);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, 3, order[i - 1]);
        lua_seti(L, 2, i);
    }
    return 0;
}
