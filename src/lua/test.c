// A test's script as a coroutine, which the loop resumes before its frames.
#include "lua/manual.h"

#include "lua/loop.h"
#include "natiny/test.h"

#include <lauxlib.h>

static const char script_key[] = "natiny.script"; // The coroutine's, in the registry.

static bool paused; ///< Whether the latest turn ended in a wait.

static lua_State* push_script(lua_State* L)
{
    lua_getfield(L, LUA_REGISTRYINDEX, script_key);
    return lua_tothread(L, -1);
}

static int resume(lua_State* L)
{
    lua_State* script = push_script(L);
    if (!script)
        return 0;
    if (lua_tonumber(L, 1) < 0) {
        luaL_traceback(L, script, "the game ended before its test did", 0);
        return lua_error(L);
    }
    int results;
    int status = lua_resume(script, L, 0, &results);
    if (status != LUA_OK && status != LUA_YIELD) {
        const char* message = lua_tostring(script, -1);
        luaL_traceback(L, script, message ? message : "the test failed", 0);
        return lua_error(L);
    }
    lua_pop(script, results);
    paused = status == LUA_YIELD;
    return 0;
}

static bool take_turn(int frame, void* userdata)
{
    (void)userdata;
    paused = false;
    loop_call(resume, frame);
    return paused;
}

int manual_test_run(lua_State* L)
{
    luaL_checktype(L, 1, LUA_TFUNCTION);
    if (push_script(L) == L)
        return luaL_error(L, "a test's script cannot start another");
    lua_State* script = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, script, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, script_key);
    natiny_test_run(take_turn, NULL);
    return 0;
}

int manual_test_wait(lua_State* L)
{
    lua_Number frames = luaL_optnumber(L, 1, 1);
    luaL_argcheck(L, frames >= 1 && frames <= INT32_MAX, 1, "the count must be at least 1");
    if (push_script(L) != L)
        return luaL_error(L, "test.wait is for the function that was given to test.run");
    natiny_test_wait((int)frames);
    return lua_yield(L, 0);
}
