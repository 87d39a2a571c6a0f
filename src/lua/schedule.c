// Lua's timers and tweens.
//
// The engine holds only their handles. What they call waits in a table of the registry, under the
// handle's slot, so that whatever an ended one leaves there is replaced by a later one's.
#include "lua/manual.h"

#include "base/log.h"
#include "base/pool.h"
#include "lua/arguments.h"
#include "lua/binding.h"
#include "lua/loop.h"
#include "natiny/timer.h"
#include "natiny/tween.h"

#include <math.h>

// Keys in the registry.
static const char timers[] = "natiny.timers";
static const char tweens[] = "natiny.tweens";
static const char owners[] =
    "natiny.owners"; ///< For each object and field, the STARTS that has it.

/// A tween's entry. One of `call` has no TARGETS, and its function as its OBJECT.
enum { OBJECT = 1, TARGETS, STARTS, ON_DONE, ENTRY_SIZE = ON_DONE };

static float latest_value; ///< For show_value, since loop_call passes only one number.

static lua_Integer slot_of(uint64_t handle)
{
    return (lua_Integer)(handle & ((1U << HANDLE_SLOT_BITS) - 1)) + 1;
}

/// Pops a value into a handle's place.
static void store(lua_State* L, const char* list, uint64_t handle)
{
    luaL_getsubtable(L, LUA_REGISTRYINDEX, list);
    lua_insert(L, -2);
    lua_rawseti(L, -2, slot_of(handle));
    lua_pop(L, 1);
}

/// Pushes what is in a handle's place, and tells whether there was anything.
static bool fetch(lua_State* L, const char* list, uint64_t handle)
{
    luaL_getsubtable(L, LUA_REGISTRYINDEX, list);
    int type = lua_rawgeti(L, -1, slot_of(handle));
    lua_remove(L, -2);
    return type != LUA_TNIL;
}

static void forget(lua_State* L, const char* list, uint64_t handle)
{
    lua_pushnil(L);
    store(L, list, handle);
}

/// Ends a call that was muted to make `handle`, whose entry is on top of the stack.
static int return_handle(lua_State* L, const char* list, uint64_t handle)
{
    log_set_muted(false);
    if (!handle)
        return binding_raise(L);
    store(L, list, handle);
    lua_pushinteger(L, (lua_Integer)handle);
    return 1;
}

static int cancel(lua_State* L, const char* list, bool (*is_active)(uint64_t),
                  void (*end)(uint64_t))
{
    uint64_t handle = vm_has_argument(L, 1) ? argument_handle(L, 1) : 0;
    if (is_active(handle))
        forget(L, list, handle);
    end(handle);
    return 0;
}

static int cancel_all(lua_State* L, const char* list, void (*end_all)(void))
{
    end_all();
    lua_pushnil(L);
    lua_setfield(L, LUA_REGISTRYINDEX, list);
    return 0;
}

// ---- Timers

static int ring(lua_State* L)
{
    NatinyTimer timer = (NatinyTimer)lua_tonumber(L, 1);
    if (!fetch(L, timers, timer))
        return 0;
    if (!natiny_timer_get_active(timer))
        forget(L, timers, timer);
    lua_pushinteger(L, (lua_Integer)timer);
    lua_call(L, 1, 0);
    return 0;
}

static void on_timer(NatinyTimer timer, void* userdata)
{
    (void)userdata;
    loop_call(ring, (lua_Number)timer);
}

static int start_timer(lua_State* L, NatinyTimer (*start)(float, natiny_timer_fn, void*))
{
    float seconds = argument_float(L, 1);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_settop(L, 2);
    log_set_muted(true);
    return return_handle(L, timers, start(seconds, on_timer, NULL));
}

int manual_timer_after(lua_State* L)
{
    return start_timer(L, natiny_timer_after);
}

int manual_timer_every(lua_State* L)
{
    return start_timer(L, natiny_timer_every);
}

int manual_timer_cancel(lua_State* L)
{
    return cancel(L, timers, natiny_timer_get_active, natiny_timer_cancel);
}

int manual_timer_cancel_all(lua_State* L)
{
    return cancel_all(L, timers, natiny_timer_cancel_all);
}

// ---- Tweens at work. The handle is at 1, the entry at 2, and then come its first three parts.

enum { AT_ENTRY = 2, AT_OBJECT, AT_TARGETS, AT_STARTS };

/// Pushes the object's field whose key is at `key`, which must be a number.
static void push_field(lua_State* L, int object, int key)
{
    key = lua_absindex(L, key);
    lua_pushvalue(L, key);
    if (lua_gettable(L, object) != LUA_TNUMBER) {
        const char* found = luaL_typename(L, -1);
        luaL_error(L, "the field '%s' cannot be tweened: it is %s, not a number",
                   luaL_tolstring(L, key, NULL), found);
    }
}

/// Pushes the object's table of owners, which does not keep the object alive.
static void push_owners(lua_State* L)
{
    if (!luaL_getsubtable(L, LUA_REGISTRYINDEX, owners)) {
        lua_createtable(L, 0, 1);
        lua_pushliteral(L, "k");
        lua_setfield(L, -2, "__mode");
        lua_setmetatable(L, -2);
    }
    lua_pushvalue(L, AT_OBJECT);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, AT_OBJECT);
        lua_pushvalue(L, -2);
        lua_rawset(L, -4);
    }
}

/// Notes where each field starts, and takes it from the tween that had it.
static void take_fields(lua_State* L)
{
    lua_newtable(L);
    lua_copy(L, -1, AT_STARTS);
    lua_rawseti(L, AT_ENTRY, STARTS);
    push_owners(L);
    int owned = lua_gettop(L), key = owned + 1;
    for (lua_pushnil(L); lua_next(L, AT_TARGETS); lua_settop(L, key)) {
        lua_pushvalue(L, key);
        if (lua_rawget(L, owned) == LUA_TTABLE) {
            lua_pushvalue(L, key);
            lua_pushnil(L);
            lua_rawset(L, -3);
        }
        lua_pushvalue(L, key);
        lua_pushvalue(L, AT_STARTS);
        lua_rawset(L, owned);
        lua_pushvalue(L, key);
        push_field(L, AT_OBJECT, key);
        lua_rawset(L, AT_STARTS);
    }
    lua_settop(L, AT_STARTS);
}

static void set_fields(lua_State* L, double amount)
{
    enum { KEY = AT_STARTS + 1, START, TARGET };
    for (lua_pushnil(L); lua_next(L, AT_STARTS); lua_settop(L, KEY)) {
        lua_pushvalue(L, KEY);
        lua_rawget(L, AT_TARGETS);
        lua_pushvalue(L, KEY);
        if (amount == 0 || amount == 1) // The ends are exact, and an integer stays one.
            lua_pushvalue(L, amount == 0 ? START : TARGET);
        else
            lua_pushnumber(L, lua_tonumber(L, START) * (1 - amount) +
                                  lua_tonumber(L, TARGET) * amount);
        lua_settable(L, AT_OBJECT);
    }
}

static int show_value(lua_State* L)
{
    if (!fetch(L, tweens, (NatinyTween)lua_tonumber(L, 1)))
        return 0;
    lua_rawgeti(L, AT_ENTRY, OBJECT);
    if (lua_rawgeti(L, AT_ENTRY, TARGETS) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_pushnumber(L, latest_value);
        lua_call(L, 1, 0);
        return 0;
    }
    if (lua_rawgeti(L, AT_ENTRY, STARTS) == LUA_TNIL)
        take_fields(L);
    set_fields(L, latest_value);
    return 0;
}

static void on_value(NatinyTween tween, float value, void* userdata)
{
    (void)userdata;
    latest_value = value;
    loop_call(show_value, (lua_Number)tween);
}

static int end_tween(lua_State* L)
{
    NatinyTween tween = (NatinyTween)lua_tonumber(L, 1);
    if (!fetch(L, tweens, tween))
        return 0;
    forget(L, tweens, tween);
    if (lua_rawgeti(L, AT_ENTRY, ON_DONE) == LUA_TFUNCTION)
        lua_call(L, 0, 0);
    return 0;
}

static void on_done(NatinyTween tween, void* userdata)
{
    (void)userdata;
    loop_call(end_tween, (lua_Number)tween);
}

// ---- Making tweens

/// The seconds are at `index` and the ease after them; the entry is on top of the stack.
static int start_tween(lua_State* L, float from, float to, int index)
{
    float seconds = argument_float(L, index);
    lua_Integer ease = luaL_optinteger(L, index + 1, NATINY_EASE_LINEAR);
    luaL_argcheck(L, ease >= 0 && ease <= NATINY_EASE_BOUNCE_IN_OUT, index + 1, "not an ease");
    luaL_argcheck(L, seconds >= 0 && isfinite(seconds), index, "must be finite and not negative");
    log_set_muted(true);
    NatinyTween tween = natiny_tween_call(from, to, seconds, (uint32_t)ease, on_value, NULL);
    natiny_tween_set_done_callback(tween, on_done, NULL);
    return return_handle(L, tweens, tween);
}

static void push_entry(lua_State* L, int object)
{
    lua_createtable(L, ENTRY_SIZE, 0);
    lua_pushvalue(L, object);
    lua_rawseti(L, -2, OBJECT);
}

int manual_tween_to(lua_State* L)
{
    enum { ENTRY = 5, COPY, KEY, TARGET };
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, ENTRY - 1);
    push_entry(L, 1);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, 2); lua_settop(L, KEY)) {
        bool is_number = lua_type(L, TARGET) == LUA_TNUMBER;
        luaL_argcheck(L, is_number && isfinite(lua_tonumber(L, TARGET)), 2,
                      "each target must be a finite number");
        push_field(L, 1, KEY);
        lua_pushvalue(L, KEY);
        lua_pushvalue(L, TARGET);
        lua_rawset(L, COPY);
    }
    lua_rawseti(L, ENTRY, TARGETS);
    return start_tween(L, 0, 1, 3);
}

int manual_tween_call(lua_State* L)
{
    float from = argument_float(L, 1), to = argument_float(L, 2);
    luaL_checktype(L, 5, LUA_TFUNCTION);
    push_entry(L, 5);
    return start_tween(L, from, to, 3);
}

int manual_tween_set_done_callback(lua_State* L)
{
    NatinyTween tween = argument_handle(L, 1);
    if (vm_has_argument(L, 2))
        luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_settop(L, 2);
    natiny_tween_set_done_callback(tween, on_done, NULL);
    if (natiny_tween_get_active(tween) && fetch(L, tweens, tween)) {
        lua_pushvalue(L, 2);
        lua_rawseti(L, -2, ON_DONE);
    }
    return 0;
}

int manual_tween_cancel(lua_State* L)
{
    return cancel(L, tweens, natiny_tween_get_active, natiny_tween_cancel);
}

int manual_tween_cancel_all(lua_State* L)
{
    return cancel_all(L, tweens, natiny_tween_cancel_all);
}
