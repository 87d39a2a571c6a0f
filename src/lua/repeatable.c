// Stand-ins for the standard functions that look outside the game. Each has the original as its
// first upvalue.
#include "lua/repeatable.h"

#include "platform/journal.h"

#include <lauxlib.h>

#include <time.h>

/// Calls the original in place, so that its errors name the script's call and its line.
static int call_original(lua_State* L)
{
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

static lua_Integer observe_calendar(void)
{
    int64_t now = time(NULL);
    journal_observe(NOTE_CALENDAR, &now, &(int64_t){0}, sizeof now);
    return now;
}

static int os_time(lua_State* L)
{
    if (!lua_isnoneornil(L, 1))
        return call_original(L);
    lua_pushinteger(L, observe_calendar());
    return 1;
}

static int os_date(lua_State* L)
{
    if (lua_isnoneornil(L, 2)) {
        lua_settop(L, 1);
        lua_pushinteger(L, observe_calendar());
    }
    return call_original(L);
}

static int os_clock(lua_State* L)
{
    call_original(L);
    double seconds = lua_tonumber(L, -1);
    journal_observe(NOTE_PROCESSOR_TIME, &seconds, &(double){0}, sizeof seconds);
    lua_pushnumber(L, seconds);
    return 1;
}

/// With no argument, each call takes the next of the run's seeds; its second upvalue counts them.
static int math_randomseed(lua_State* L)
{
    if (lua_isnone(L, 1)) {
        lua_Integer taken = lua_tointeger(L, lua_upvalueindex(2));
        lua_pushinteger(L, taken + 1);
        lua_replace(L, lua_upvalueindex(2));
        lua_pushinteger(L, (lua_Integer)journal_get_seed());
        lua_pushinteger(L, taken);
    }
    // The original needs its own upvalue, so it must be called through Lua.
    luaL_checknumber(L, 1);
    luaL_optinteger(L, 2, 0);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 2);
    return 2;
}

static void replace(lua_State* L, const char* library, const char* name, lua_CFunction function)
{
    lua_getglobal(L, library);
    lua_getfield(L, -1, name);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, function, 2);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

void repeatable_open(lua_State* L)
{
    replace(L, "os", "time", os_time);
    replace(L, "os", "date", os_date);
    replace(L, "os", "clock", os_clock);
    replace(L, "math", "randomseed", math_randomseed);

    lua_getglobal(L, "math");
    lua_getfield(L, -1, "randomseed");
    lua_call(L, 0, 0);
    lua_pop(L, 1);
}
