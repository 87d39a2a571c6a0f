// Lua's forms of the physics calls that take a function or give a list.
#include "lua/manual.h"

#include "lua/arguments.h"
#include "lua/loop.h"
#include "natiny/physics.h"

#include <string.h>

enum { FEW_BODIES = 128, NUMBERS_IN_A_LINE = sizeof(NatinyPhysicsLine) / sizeof(float) };

static const char tick_callback[] = "natiny.tick"; // Its key in the registry.

static int call_tick_callback(lua_State* L)
{
    if (lua_getfield(L, LUA_REGISTRYINDEX, tick_callback) == LUA_TFUNCTION) {
        lua_pushvalue(L, 1);
        lua_call(L, 1, 0);
    }
    return 0;
}

static void tick(float dt, void* userdata)
{
    (void)userdata;
    loop_call(call_tick_callback, dt);
}

int manual_physics_set_tick_callback(lua_State* L)
{
    bool given = vm_has_argument(L, 1);
    if (given)
        luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_settop(L, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, tick_callback);
    natiny_physics_set_tick_callback(given ? tick : NULL, NULL);
    return 0;
}

static void step(void* ticks)
{
    natiny_physics_step(*(uint32_t*)ticks);
}

int manual_physics_step(lua_State* L)
{
    Misfit misfit = {0};
    uint32_t ticks = vm_has_argument(L, 1) ? argument_uint(L, 1, &misfit) : 1;
    return arguments_fit(L, misfit, "natiny_physics_step") ? loop_run_ticks(L, step, &ticks) : 0;
}

// ---- Lists

/// `n` holds the sizes, of which there are `size_count`, and then the centre.
static uint32_t find_overlaps(int size_count, const float* n, uint32_t mask, NatinyBody* bodies,
                              uint32_t capacity)
{
    if (size_count == 1)
        return natiny_physics_overlap_sphere(n[0], n[1], n[2], n[3], mask, bodies, capacity);
    if (size_count == 2)
        return natiny_physics_overlap_capsule(n[0], n[1], n[2], n[3], n[4], mask, bodies, capacity);
    return natiny_physics_overlap_cube(n[0], n[1], n[2], n[3], n[4], n[5], mask, bodies, capacity);
}

static int push_overlaps(lua_State* L, int size_count, const char* function)
{
    float numbers[6];
    for (int i = 0; i < size_count + 3; i++)
        numbers[i] = argument_float(L, i + 1);
    Misfit misfit = {0};
    uint32_t mask = vm_has_argument(L, size_count + 4) ? argument_uint(L, size_count + 4, &misfit)
                                                       : NATINY_PHYSICS_ALL_LAYERS;

    NatinyBody few[FEW_BODIES], *bodies = few;
    uint32_t count = arguments_fit(L, misfit, function)
                         ? find_overlaps(size_count, numbers, mask, few, FEW_BODIES)
                         : 0;
    if (count > FEW_BODIES) {
        // A finaliser that runs in this allocation may change the world.
        bodies = lua_newuserdatauv(L, count * sizeof *bodies, 0);
        uint32_t now = find_overlaps(size_count, numbers, mask, bodies, count);
        count = MIN(count, now);
    }
    lua_createtable(L, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        lua_pushinteger(L, (lua_Integer)bodies[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

int manual_physics_overlap_sphere(lua_State* L)
{
    return push_overlaps(L, 1, "natiny_physics_overlap_sphere");
}

int manual_physics_overlap_capsule(lua_State* L)
{
    return push_overlaps(L, 2, "natiny_physics_overlap_capsule");
}

int manual_physics_overlap_cube(lua_State* L)
{
    return push_overlaps(L, 3, "natiny_physics_overlap_cube");
}

int manual_physics_get_lines(lua_State* L)
{
    uint32_t capacity = natiny_physics_get_lines(NULL, 0);
    NatinyPhysicsLine* lines = lua_newuserdatauv(L, capacity * sizeof *lines, 0);
    uint32_t count = capacity ? natiny_physics_get_lines(lines, capacity) : 0;
    lua_newtable(L);
    for (lua_Integer i = 0; i < MIN(count, capacity); i++) {
        float numbers[NUMBERS_IN_A_LINE];
        memcpy(numbers, &lines[i], sizeof numbers);
        for (int k = 0; k < NUMBERS_IN_A_LINE; k++) {
            lua_pushnumber(L, numbers[k]);
            lua_rawseti(L, -2, i * NUMBERS_IN_A_LINE + k + 1);
        }
    }
    return 1;
}
