// Opens the module, and ties the engine's log to the script that is running.
#include "lua/binding.h"

#include "base/log.h"
#include "lua/tools.h"
#include "lua/vm.h"

#include <stdio.h>

enum { DEEPEST_COROUTINES = 200 }; ///< Lua's own limit on nested C calls.

/// Returns the coroutine that a thread is waiting for, or NULL. Such a thread is inside
/// coroutine.resume, which has it as an argument, or a coroutine.wrap, which has it as an upvalue.
static lua_State* find_resumed(lua_State* L)
{
    lua_Debug frame;
    if (!lua_getstack(L, 0, &frame) || !lua_checkstack(L, 2))
        return NULL;

    int top = lua_gettop(L);
    lua_getinfo(L, "f", &frame);
    lua_State* resumed = lua_getupvalue(L, -1, 1) ? lua_tothread(L, -1) : NULL;
    lua_settop(L, top);
    if (!resumed && top > 0)
        resumed = lua_tothread(L, 1);
    bool active = resumed && lua_status(resumed) == LUA_OK && lua_getstack(resumed, 0, &frame);
    return active ? resumed : NULL;
}

lua_State* binding_find_running(lua_State* L)
{
    for (int depth = 0; depth < DEEPEST_COROUTINES && find_resumed(L); depth++)
        L = find_resumed(L);
    return L;
}

/// Searching for the running coroutine here spares every call from recording it.
static void locate(char* place, size_t size, void* main_thread)
{
    lua_State* L = main_thread;
    for (int depth = 0; L && depth < DEEPEST_COROUTINES; depth++, L = find_resumed(L)) {
        lua_Debug frame;
        for (int level = 0; lua_getstack(L, level, &frame); level++) {
            lua_getinfo(L, "Sl", &frame);
            if (frame.currentline > 0) {
                snprintf(place, size, "%s:%d", frame.short_src, frame.currentline);
                break;
            }
        }
    }
}

void binding_call_at_close(lua_State* L)
{
    lua_createtable(L, 0, 1);
    lua_insert(L, -2);
    lua_setfield(L, -2, "__gc");
    lua_newuserdatauv(L, 0, 0);
    lua_insert(L, -2);
    lua_setmetatable(L, -2);
    luaL_ref(L, LUA_REGISTRYINDEX);
}

static int stop_locating(lua_State* L)
{
    (void)L;
    log_set_locator(NULL, NULL);
    return 0;
}

/// Has log lines name the script's place until the state is closed.
static void start_locating(lua_State* L)
{
    lua_pushcfunction(L, stop_locating);
    binding_call_at_close(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, LUA_RIDX_MAINTHREAD);
    log_set_locator(locate, lua_tothread(L, -1));
    lua_pop(L, 1);
}

/// A script that empties package.loaded gets the same module again, as its console may be running.
int binding_open(lua_State* L)
{
    static const char module_key[] = "natiny.module";
    if (lua_getfield(L, LUA_REGISTRYINDEX, module_key) == LUA_TTABLE)
        return 1;
    // A closing state runs no new finalisers, and so the engine would never let go of it.
    if (lua_gc(L, LUA_GCISRUNNING) < 0)
        return luaL_error(L, "natiny cannot be opened from a finaliser");

    start_locating(L);
    binding_push_api(L);
    tools_open_console(L);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, module_key);
    return 1;
}

void binding_fill(lua_State* L, const luaL_Reg* functions, const BindingConstant* constants)
{
    luaL_setfuncs(L, functions, 0);
    for (const BindingConstant* constant = constants; constant->name; constant++) {
        if (constant->text)
            lua_pushstring(L, constant->text);
        else
            lua_pushinteger(L, constant->value);
        lua_setfield(L, -2, constant->name);
    }
}

int binding_raise(lua_State* L)
{
    return luaL_error(L, "%s", log_get_error());
}

int binding_run_scope(lua_State* L, int index, void (*end)(void))
{
    int handler = vm_push_handler(L);
    lua_pushvalue(L, index);
    int status = lua_pcall(L, 0, 0, handler);
    end();
    return status == LUA_OK ? 0 : vm_raise_handled(L);
}

void binding_push_optional(lua_State* L, uint64_t handle)
{
    if (handle)
        lua_pushinteger(L, (lua_Integer)handle);
    else
        lua_pushnil(L);
}
