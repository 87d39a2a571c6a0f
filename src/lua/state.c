// Lua tables as states.
#include "lua/manual.h"

#include "base/log.h"
#include "kit/state.h"
#include "lua/arguments.h"
#include "lua/loop.h"

/// The engine holds only tickets. What they stand for waits in this table of the registry: a state,
/// or the table and key that an asset goes to.
static const char tickets_key[] = "natiny.states";

static uintptr_t last_ticket;

/// The call into Lua that is about to be made.
static struct {
    void* ticket;
    const char* method;
    bool has_number;
    const NatinyEvent* event;
    Handle object;
    const char* failure;
    bool answer;
} pending;

/// Pops a value, and returns a ticket for it.
static void* issue_ticket(lua_State* L)
{
    luaL_getsubtable(L, LUA_REGISTRYINDEX, tickets_key);
    lua_insert(L, -2);
    lua_rawseti(L, -2, (lua_Integer)++last_ticket);
    lua_pop(L, 1);
    return (void*)last_ticket; // NOLINT(performance-no-int-to-ptr)
}

/// Pushes what the pending ticket stands for, and tells whether there is anything.
static bool redeem_ticket(lua_State* L, bool for_good)
{
    lua_Integer ticket = (lua_Integer)(uintptr_t)pending.ticket;
    luaL_getsubtable(L, LUA_REGISTRYINDEX, tickets_key);
    bool found = lua_rawgeti(L, -1, ticket) != LUA_TNIL;
    if (for_good) {
        lua_pushnil(L);
        lua_rawseti(L, -3, ticket);
    }
    return found;
}

// ---- From the engine to Lua

/// The table is the one that event.get_at gives.
static void push_event(lua_State* L, const NatinyEvent* event)
{
    const char* const names[] = {"type", "window", "code", "modifiers", "gamepad",
                                 "x",    "y",      "dx",   "dy",        "value"};
    lua_Integer integers[] = {event->type, (lua_Integer)event->window, event->code,
                              event->modifiers, event->gamepad};
    float numbers[] = {event->x, event->y, event->dx, event->dy, event->value};
    lua_createtable(L, 0, COUNT_OF(names) + 1);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (i < COUNT_OF(integers))
            lua_pushinteger(L, integers[i]);
        else
            lua_pushnumber(L, numbers[i - COUNT_OF(integers)]);
        lua_setfield(L, -2, names[i]);
    }
    lua_pushstring(L, event->text);
    lua_setfield(L, -2, "text");
}

static int call_pending(lua_State* L)
{
    bool has_number = pending.has_number;
    const NatinyEvent* event = pending.event;
    if (!redeem_ticket(L, false) || lua_getfield(L, -1, pending.method) == LUA_TNIL)
        return 0;
    if (!lua_isfunction(L, -1))
        return luaL_error(L, "a state's \"%s\" must be a function, not a %s", pending.method,
                          luaL_typename(L, -1));
    lua_pushvalue(L, -2);
    if (event)
        push_event(L, event);
    else if (has_number)
        lua_pushvalue(L, 1);
    lua_call(L, event || has_number ? 2 : 1, 1);
    pending.answer = lua_toboolean(L, -1);
    return 0;
}

static bool call_method(void* ticket, const char* method, const float* number,
                        const NatinyEvent* event)
{
    pending.ticket = ticket;
    pending.method = method;
    pending.has_number = number != NULL;
    pending.event = event;
    pending.answer = false;
    loop_call(call_pending, number ? *number : 0);
    return pending.answer;
}

static void preload(void* ticket)
{
    call_method(ticket, "preload", NULL, NULL);
}

static void loading(float progress, void* ticket)
{
    call_method(ticket, "loading", &progress, NULL);
}

static void init(void* ticket)
{
    call_method(ticket, "init", NULL, NULL);
}

static bool hear(const NatinyEvent* event, void* ticket)
{
    return call_method(ticket, "event", NULL, event);
}

static void tick(float dt, void* ticket)
{
    call_method(ticket, "tick", &dt, NULL);
}

static void draw(void* ticket)
{
    call_method(ticket, "draw", NULL, NULL);
}

static void loaded(void* ticket)
{
    call_method(ticket, "loaded", NULL, NULL);
}

static void destroy(void* ticket)
{
    call_method(ticket, "destroy", NULL, NULL);
}

static int drop_pending(lua_State* L)
{
    redeem_ticket(L, true);
    return 0;
}

static void release(void* ticket)
{
    pending.ticket = ticket;
    loop_call(drop_pending, 0);
}

static int assign_pending(lua_State* L)
{
    if (!redeem_ticket(L, true))
        return 0;
    int place = lua_gettop(L);
    lua_rawgeti(L, place, 1);
    lua_rawgeti(L, place, 2);
    lua_pushinteger(L, (lua_Integer)pending.object);
    lua_settable(L, -3);
    return 0;
}

static void assign(void* ticket, Handle object)
{
    pending.ticket = ticket;
    pending.object = object;
    loop_call(assign_pending, 0);
}

static int raise_pending(lua_State* L)
{
    lua_pushstring(L, pending.failure);
    return lua_error(L);
}

static void fail(const char* message)
{
    pending.failure = message;
    loop_call(raise_pending, 0);
}

// ---- From Lua to the engine

/// Leaves the name on the stack.
static NatinyState read_state(lua_State* L, int index)
{
    luaL_checktype(L, index, LUA_TTABLE);
    bool draws_loading = lua_getfield(L, index, "loading") != LUA_TNIL;
    const char* name = lua_getfield(L, index, "name") == LUA_TSTRING ? lua_tostring(L, -1) : NULL;
    lua_pushvalue(L, index);
    return (NatinyState){
        name,    preload,        draws_loading ? loading : NULL, init, hear, tick, draw, loaded,
        destroy, issue_ticket(L)};
}

typedef struct {
    NatinyWindow window;
    NatinyState first;
} Run;

static void run(void* context)
{
    static const StateObserver observer = {release, fail};
    const Run* arguments = context;
    bool nested = state_is_running();
    if (!nested)
        state_observe(&observer);
    natiny_state_run(arguments->window, &arguments->first);
    if (!nested)
        state_observe(NULL);
}

int manual_state_run(lua_State* L)
{
    Run arguments = {argument_handle(L, 1)};
    if (!state_is_running()) { // An earlier run that failed left its tickets behind.
        lua_pushnil(L);
        lua_setfield(L, LUA_REGISTRYINDEX, tickets_key);
    }
    arguments.first = read_state(L, 2);
    return loop_run(L, run, &arguments);
}

int manual_state_switch(lua_State* L)
{
    NatinyState state = read_state(L, 1);
    natiny_state_switch(&state);
    return 0;
}

static int add_substate(lua_State* L, void (*add)(const NatinyState*, uint32_t),
                        const char* function)
{
    Misfit misfit = {0};
    uint32_t below = vm_has_argument(L, 2) ? argument_uint(L, 2, &misfit) : NATINY_STATE_DRAW_BELOW;
    if (arguments_fit(L, misfit, function)) {
        NatinyState state = read_state(L, 1);
        add(&state, below);
    }
    return 0;
}

int manual_state_push(lua_State* L)
{
    return add_substate(L, natiny_state_push, "natiny_state_push");
}

int manual_state_swap(lua_State* L)
{
    return add_substate(L, natiny_state_swap, "natiny_state_swap");
}

static int load(lua_State* L, const PreloadKind* kind, float size)
{
    Misfit misfit = {0};
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_argexpected(L, !lua_isnoneornil(L, 2), 2, "a key");
    const char* path = argument_path(L, 3, &misfit);
    if (!arguments_fit(L, misfit, kind->function))
        return 0;

    lua_createtable(L, 2, 0);
    for (int i = 1; i <= 2; i++) {
        lua_pushvalue(L, i);
        lua_rawseti(L, -2, i);
    }
    state_load((Preload){kind, {assign, issue_ticket(L)}, size}, path);
    return 0;
}

int manual_state_load_texture(lua_State* L)
{
    return load(L, &preload_texture, 0);
}

int manual_state_load_mesh(lua_State* L)
{
    return load(L, &preload_mesh, 0);
}

int manual_state_load_clip(lua_State* L)
{
    return load(L, &preload_clip, 0);
}

int manual_state_load_shader(lua_State* L)
{
    return load(L, &preload_shader, 0);
}

int manual_state_load_font(lua_State* L)
{
    return load(L, &preload_font, vm_has_argument(L, 4) ? argument_float(L, 4) : 0);
}

int manual_state_load_resource(lua_State* L)
{
    return load(L, &preload_resource, 0);
}
