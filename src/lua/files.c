// Listings as tables, and saves as Lua values.
#include "base/buffer.h"
#include "base/log.h"
#include "lua/arguments.h"
#include "lua/binding.h"
#include "lua/manual.h"
#include "lua/serial.h"
#include "natiny/save.h"
#include "resource/save.h"

#include <string.h>

typedef bool (*Lister)(const char* folder, natiny_resource_list_fn callback, void* userdata);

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

int manual_save_list(lua_State* L)
{
    return list(L, natiny_save_list, "natiny_save_list");
}

/// A string is saved as plain bytes, so that C can read it.
int manual_save_write(lua_State* L)
{
    static const char function[] = "natiny_save_write";
    Misfit misfit = {0};
    const char* name = argument_path(L, 1, &misfit);
    luaL_argexpected(L, !lua_isnoneornil(L, 2), 2, "a value");

    Buffer bytes = {0};
    SaveKind kind = lua_type(L, 2) == LUA_TSTRING ? SAVE_BYTES : SAVE_LUA_VALUE;
    if (kind == SAVE_BYTES) {
        buffer_append(&bytes, lua_tostring(L, 2), lua_rawlen(L, 2));
    } else if (!serial_encode(L, 2, &bytes)) {
        buffer_free(&bytes);
        return luaL_argerror(L, 2, lua_tostring(L, -1));
    }

    Error error;
    bool saved = (!bytes.failed || error_out_of_memory(&error)) &&
                 (misfit.index || save_write(name, kind, bytes.data, bytes.size, &error));
    buffer_free(&bytes);
    lua_pushboolean(L, arguments_fit(L, misfit, function) &&
                           (saved || log_error(function, "%s", error.message)));
    return 1;
}

static int push_bytes(lua_State* L)
{
    const Save* save = lua_touserdata(L, 1);
    lua_pushlstring(L, (const char*)save->contents, save->size);
    return 1;
}

/// Like serial_decode, for either kind.
static bool push_save(lua_State* L, Save* save)
{
    if (save->kind == SAVE_LUA_VALUE)
        return serial_decode(L, save->contents, save->size);
    lua_pushcfunction(L, push_bytes);
    lua_pushlightuserdata(L, save);
    return lua_pcall(L, 1, 1, 0) == LUA_OK;
}

int manual_save_read(lua_State* L)
{
    static const char function[] = "natiny_save_read";
    Misfit misfit = {0};
    const char* name = argument_path(L, 1, &misfit);
    if (arguments_fit(L, misfit, function)) {
        Save save = {0};
        Error error;
        bool read = save_read(name, &save, &error) &&
                    (push_save(L, &save) ||
                     error_set(&error, "cannot read \"%s\": %s", name, lua_tostring(L, -1)));
        buffer_free(&save.file);
        if (save.missing)
            lua_pushnil(L);
        if (read || save.missing)
            return 1;
        log_error(function, "%s", error.message);
    }
    lua_pushnil(L);
    lua_pushstring(L, log_get_error());
    return 2;
}
