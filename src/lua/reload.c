// Lua's forms of the live reload calls.
#include "lua/tools.h"

#include "base/log.h"
#include "debug/reload.h"
#include "lua/arguments.h"
#include "lua/loop.h"
#include "lua/manual.h"
#include "lua/serial.h"

// Keys in the registry.
static const char watchers_key[] = "natiny.watchers";
static const char kept_key[] = "natiny.kept";

static const char* saved_path; ///< For the watcher that is about to be called.

static int call_watcher(lua_State* L)
{
    luaL_getsubtable(L, LUA_REGISTRYINDEX, watchers_key);
    if (lua_getfield(L, -1, saved_path) == LUA_TFUNCTION) {
        lua_pushstring(L, saved_path);
        lua_call(L, 1, 0);
    }
    return 0;
}

static void tell_script(const char* path, void* userdata)
{
    (void)userdata;
    saved_path = path;
    loop_call(call_watcher, 0);
}

int manual_reload_watch(lua_State* L)
{
    Misfit misfit = {0};
    const char* path = argument_path(L, 1, &misfit);
    bool given = vm_has_argument(L, 2);
    if (given)
        luaL_checktype(L, 2, LUA_TFUNCTION);
    if (!arguments_fit(L, misfit, "natiny_reload_watch"))
        return 0;

    lua_settop(L, 2);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, watchers_key);
    lua_pushvalue(L, 2);
    lua_setfield(L, -2, path);
    natiny_reload_watch(path, given ? tell_script : NULL, NULL);
    return 0;
}

int manual_reload_keep(lua_State* L)
{
    const char* name = luaL_checkstring(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, kept_key);
    if (lua_getfield(L, 3, name) != LUA_TNIL) // Another module has asked for it already.
        return 1;

    const Buffer* kept = restart_get_kept(name);
    if (kept && kept->size && serial_decode(L, (const uint8_t*)kept->data, kept->size) &&
        lua_istable(L, -1)) {
        for (lua_pushnil(L); lua_next(L, -2);) {
            lua_pushvalue(L, -2);
            lua_insert(L, -2);
            lua_rawset(L, 2);
        }
    }
    lua_pushvalue(L, 2);
    lua_setfield(L, 3, name);
    lua_settop(L, 2);
    return 1;
}

static int store_each(lua_State* L)
{
    luaL_getsubtable(L, LUA_REGISTRYINDEX, kept_key);
    for (lua_pushnil(L); lua_next(L, 1); lua_settop(L, 2)) {
        const char* name = lua_tostring(L, 2);
        Buffer* kept = restart_get_kept(name);
        if (kept)
            buffer_clear(kept);
        if (kept && serial_encode(L, 3, kept) && !kept->failed)
            continue;
        log_warning("natiny_reload_keep", "\"%s\" starts afresh: %s", name,
                    lua_gettop(L) > 3 ? lua_tostring(L, -1) : "out of memory");
        if (kept)
            buffer_clear(kept);
    }
    return 0;
}

void tools_store_kept(lua_State* L)
{
    int top = lua_gettop(L);
    lua_pushcfunction(L, store_each);
    lua_pcall(L, 0, 0, 0);
    lua_settop(L, top);
}

void tools_unwind_for_restart(lua_State* L)
{
    if (restart_is_asked())
        luaL_error(L, "the game is restarting");
}
