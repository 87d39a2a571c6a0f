// Lua's form of material.create, which also takes tags.
#include "lua/manual.h"

#include "base/log.h"
#include "lua/arguments.h"
#include "lua/binding.h"
#include "lua/tables.h"
#include "natiny/material.h"

enum { TAGS = 2 };

int manual_material_create(lua_State* L)
{
    NatinyShader shader = argument_handle(L, 1);
    table_spread_strings(L, TAGS); // First, so that a mistake in them loses no material.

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
