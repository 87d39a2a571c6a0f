// Listings of folders, as tables.
#include "base/buffer.h"
#include "base/log.h"
#include "lua/arguments.h"
#include "lua/binding.h"
#include "lua/manual.h"
#include "natiny/resource.h"

#include <string.h>

typedef int (*Lister)(const char* folder, natiny_resource_list_cb callback, void* userdata);

static void keep_name(const char* name, void* names)
{
    buffer_append(names, name, strlen(name) + 1);
}

static int push_names(lua_State* L)
{
    const Buffer* names = lua_touserdata(L, 1);
    lua_newtable(L);
    lua_Integer count = 0;
    for (size_t at = 0; at < names->size; at += strlen(names->data + at) + 1) {
        lua_pushstring(L, names->data + at);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

/// The table is made afterwards and protected, as running out of memory would jump over C's frames.
static int list(lua_State* L, Lister lister, const char* function)
{
    Misfit misfit = {0};
    const char* folder = lua_isnoneornil(L, 1) ? "" : argument_path(L, 1, &misfit);
    Buffer names = {0};
    log_set_muted(true);
    bool listed = arguments_fit(L, misfit, function) && lister(folder, keep_name, &names) &&
                  (!names.failed || log_error(function, "out of memory"));
    log_set_muted(false);

    lua_pushcfunction(L, push_names);
    lua_pushlightuserdata(L, &names);
    int status = lua_pcall(L, 1, 1, 0);
    buffer_free(&names);
    return status != LUA_OK ? lua_error(L) : listed ? 1 : binding_raise(L);
}

int manual_resource_list(lua_State* L)
{
    return list(L, natiny_resource_list, "natiny_resource_list");
}
