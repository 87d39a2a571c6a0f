// Lets a vector stand for its numbers, and a path for its file.
#include "lua/shorthand.h"

#include "base/log.h"
#include "base/pool.h"
#include "lua/binding.h"
#include "natiny/resource.h"

#include <string.h>

// ---- Vectors

static bool has_field(lua_State* L, int index, const char* name)
{
    bool has = lua_getfield(L, index, name) != LUA_TNIL;
    lua_pop(L, 1);
    return has;
}

void shorthand_spread(lua_State* L, int index, int least, int most)
{
    static const char* const axes[] = {"x", "y", "z", "w"};
    static const char* const channels[] = {"r", "g", "b", "a"};
    size_t length = lua_rawlen(L, index);
    const char* const* names = most == 4 && has_field(L, index, "r") ? channels : axes;

    // Or a quaternion would pass for three angles.
    bool has_four = most == 3 && has_field(L, index, "z") && has_field(L, index, "w");
    if (length > (size_t)most || has_four)
        luaL_argerror(L, index, lua_pushfstring(L, "the vector has more than %d numbers", most));

    for (int i = 0; i < most; i++) {
        int type = length ? lua_rawgeti(L, index, i + 1) : lua_getfield(L, index, names[i]);
        if (type != LUA_TNUMBER && (type != LUA_TNIL || i < least))
            luaL_argerror(L, index,
                          lua_pushfstring(L,
                                          "number or vector expected, got a table with no "
                                          "number for '%s'",
                                          names[i]));
    }
    lua_rotate(L, index + 1, most);
    lua_remove(L, index);
}

// ---- Files

static int close_file(lua_State* L)
{
    const NatinyResource* file = lua_touserdata(L, 1);
    if (pool_find(pool_of_kind(HANDLE_RESOURCE), *file))
        natiny_resource_destroy(*file);
    return 0;
}

void shorthand_file(lua_State* L, int index, int count)
{
    if (lua_type(L, index) != LUA_TSTRING)
        return;
    size_t size;
    const char* path = lua_tolstring(L, index, &size);
    luaL_argcheck(L, strlen(path) == size, index, "a path cannot have a zero byte");

    lua_settop(L, count);
    NatinyResource* file = lua_newuserdatauv(L, sizeof *file, 0);
    *file = 0;
    if (luaL_newmetatable(L, "natiny.file")) {
        lua_pushcfunction(L, close_file);
        lua_setfield(L, -2, "__close");
        lua_pushcfunction(L, close_file); // A coroutine that raises closes nothing.
        lua_setfield(L, -2, "__gc");
    }
    lua_setmetatable(L, -2);
    lua_toclose(L, -1);

    log_set_muted(true);
    *file = natiny_resource_load(path);
    log_set_muted(false);
    if (!*file)
        binding_raise(L);
    lua_pushinteger(L, (lua_Integer)*file);
    lua_replace(L, index);
}
