// The binding of scripted events, whose tables hold a string.
#include "lua/manual.h"

#include "lua/tables.h"
#include "natiny/event.h"

#include <lauxlib.h>

int manual_event_push(lua_State* L)
{
    // The modifiers are not read, but an event that event.get_at gave has them.
    static const char* const names[] = {"type", "window", "code", "modifiers", "gamepad", "x",
                                        "y",    "dx",     "dy",   "value",     "text",    NULL};
    table_check_keys(L, 1, names, "event_push");
    NatinyEvent event = {
        .type = table_read_field(L, 1, ENTRY_INT, "type").as_int,
        .window = table_read_field(L, 1, ENTRY_HANDLE, "window").as_handle,
        .code = table_read_field(L, 1, ENTRY_UINT, "code").as_uint,
        .gamepad = table_read_field(L, 1, ENTRY_INT, "gamepad").as_int,
        .x = table_read_field(L, 1, ENTRY_FLOAT, "x").as_float,
        .y = table_read_field(L, 1, ENTRY_FLOAT, "y").as_float,
        .dx = table_read_field(L, 1, ENTRY_FLOAT, "dx").as_float,
        .dy = table_read_field(L, 1, ENTRY_FLOAT, "dy").as_float,
        .value = table_read_field(L, 1, ENTRY_FLOAT, "value").as_float,
    };
    int type = lua_getfield(L, 1, "text");
    luaL_argcheck(L, type == LUA_TNIL || type == LUA_TSTRING, 1, "text must be a string");
    event.text = lua_tostring(L, -1);
    lua_pushboolean(L, natiny_event_push(&event));
    return 1;
}
