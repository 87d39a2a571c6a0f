// Calls from the engine's loop into Lua: the frame's function, finished loads, and all the others.
//
// They run protected, since an error or a yield must not jump over the engine's own frames. The
// first error ends the loop, and is raised again once the engine has returned.
#include "lua/loop.h"

#include "base/log.h"
#include "lua/arguments.h"
#include "lua/binding.h"
#include "lua/manual.h"
#include "lua/tools.h"
#include "natiny/backend.h"
#include "natiny/resource.h"

/// One call from Lua that has the engine call back. That of backend.loop has the frame's function
/// at index 1.
typedef struct {
    lua_State* L;
    int handler;
    bool has_frames; ///< Then an error must also ask the engine to stop running them.
    bool in_lua;
    bool failed; ///< The error is on top of the stack.
} Loop;

typedef struct {
    uintptr_t ticket;
    bool success;
    const uint8_t* data;
    uint32_t size;
} Load;

/// The engine holds only a ticket for each load, and the callbacks wait in a table of the registry.
/// So they go with their state, and a ticket that outlives it finds nothing.
static const char waiting_loads[] = "natiny.loads";

static struct {
    Loop* loop; ///< The innermost, or NULL.
    uintptr_t last_ticket;
    uintptr_t refused_ticket; ///< Of the latest load that the engine failed without starting it.
} running;

/// Calls the function that is under one argument on top of the stack.
static void call_protected(Loop* loop)
{
    loop->in_lua = true;
    loop->failed = lua_pcall(loop->L, 1, 0, loop->handler) != LUA_OK;
    loop->in_lua = false;
    if (loop->failed && loop->has_frames) {
        // Complaints about the binds that the error left open would only hide it.
        log_set_muted(true);
        natiny_backend_quit();
    }
}

static void run_frame(float dt, void* userdata)
{
    Loop* loop = userdata;
    if (loop->failed)
        return;
    lua_pushvalue(loop->L, 1);
    lua_pushnumber(loop->L, dt);
    call_protected(loop);
}

void loop_call(lua_CFunction function, lua_Number argument)
{
    Loop* loop = running.loop;
    if (!loop || loop->failed || loop->in_lua)
        return;
    lua_pushcfunction(loop->L, function);
    lua_pushnumber(loop->L, argument);
    call_protected(loop);
}

static int run_within(Loop loop, void (*run)(void* context), void* context)
{
    loop.handler = vm_push_handler(loop.L);
    Loop* outer = running.loop;
    running.loop = &loop;
    run(context);
    running.loop = outer;

    log_set_muted(false);
    return loop.failed ? vm_raise_handled(loop.L) : 0;
}

int loop_run(lua_State* L, void (*run)(void* context), void* context)
{
    tools_unwind_for_restart(L);
    run_within((Loop){L, .has_frames = true}, run, context);
    tools_unwind_for_restart(L);
    return 0;
}

int loop_run_ticks(lua_State* L, void (*run)(void* context), void* context)
{
    return run_within((Loop){L}, run, context);
}

static void run_backend_loop(void* context)
{
    (void)context;
    natiny_backend_loop(run_frame, running.loop);
}

int manual_backend_loop(lua_State* L)
{
    luaL_checktype(L, 1, LUA_TFUNCTION);
    return loop_run(L, run_backend_loop, NULL);
}

static int deliver(lua_State* L, const Load* load)
{
    luaL_getsubtable(L, LUA_REGISTRYINDEX, waiting_loads);
    if (lua_rawgeti(L, -1, (lua_Integer)load->ticket) == LUA_TNIL)
        return 0;
    lua_pushnil(L);
    lua_rawseti(L, -3, (lua_Integer)load->ticket);

    binding_push_optional(L, load->success ? natiny_resource_from_data(load->data, load->size) : 0);
    lua_call(L, 1, 0);
    return 0;
}

static int deliver_argument(lua_State* L)
{
    return deliver(L, lua_touserdata(L, 1));
}

static void finish_load(int success, const uint8_t* data, uint32_t size, void* ticket)
{
    Loop* loop = running.loop;
    if (!loop || loop->in_lua) {
        running.refused_ticket = (uintptr_t)ticket;
        return;
    }
    if (loop->failed)
        return;
    Load load = {(uintptr_t)ticket, success, data, size};
    lua_pushcfunction(loop->L, deliver_argument);
    lua_pushlightuserdata(loop->L, &load);
    call_protected(loop);
}

int manual_resource_load_async(lua_State* L)
{
    Misfit misfit = {0};
    const char* path = argument_path(L, 1, &misfit);
    luaL_checktype(L, 2, LUA_TFUNCTION);

    uintptr_t ticket = ++running.last_ticket;
    luaL_getsubtable(L, LUA_REGISTRYINDEX, waiting_loads);
    lua_pushvalue(L, 2);
    lua_rawseti(L, -2, (lua_Integer)ticket);
    if (arguments_fit(L, misfit, "natiny_resource_load_async")) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr)
        natiny_resource_load_async(path, finish_load, (void*)ticket);
        if (running.refused_ticket != ticket)
            return 0;
    }
    // As in C, the callback hears at once of a load that could not start.
    return deliver(L, &(Load){.ticket = ticket});
}

/// A shutdown drops the loads that are under way without a word, so their callbacks go here.
static void forget_loads(lua_State* L)
{
    lua_pushnil(L);
    lua_setfield(L, LUA_REGISTRYINDEX, waiting_loads);
}

int manual_resource_shutdown(lua_State* L)
{
    forget_loads(L);
    natiny_resource_shutdown();
    return 0;
}

int manual_backend_shutdown(lua_State* L)
{
    forget_loads(L);
    natiny_backend_shutdown();
    return 0;
}
