// Lua's form of material.create, which also takes tags.
#include "lua/manual.h"

#include "base/log.h"
#include "lua/arguments.h"
#include "lua/binding.h"
#include "natiny/material.h"

enum { TAGS = 2 };

/// Leaves each tag on the stack as a string, from TAGS on. Doing so first means that a mistake in
/// them is raised before there is a material to lose.
static void spread_tags(lua_State* L)
{
    lua_settop(L, vm_has_argument(L, TAGS) ? TAGS : TAGS - 1);
    if (lua_gettop(L) < TAGS || lua_type(L, TAGS) == LUA_TSTRING)
        return;

    luaL_argexpected(L, lua_istable(L, TAGS), TAGS, "string or table");
    lua_Integer count = luaL_len(L, TAGS);
    for (lua_Integer i = 1; i <= count; i++) {
        luaL_checkstack(L, LUA_MINSTACK, "too many tags");
        if (lua_geti(L, TAGS, i) != LUA_TSTRING)
            luaL_argerror(
                L, TAGS,
                lua_pushfstring(L, "entry %I must be a string, got %s", i, luaL_typename(L, -1)));
    }
    lua_remove(L, TAGS);
}

int manual_material_create(lua_State* L)
{
    NatinyShader shader = argument_handle(L, 1);
    spread_tags(L);

    log_set_muted(true);
    NatinyMaterial material = natiny_material_create(shader);
    log_set_muted(false);
    if (!material)
        return binding_raise(L);

    for (int index = TAGS; index <= lua_gettop(L); index++)
        natiny_material_add_tag(material, lua_tostring(L, index));
    lua_pushinteger(L, (lua_Integer)material);
    return 1;
}
