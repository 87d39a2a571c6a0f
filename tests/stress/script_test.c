// The tour from Lua, whose memory comes from the engine's allocator here, so that it is counted and
// can be made to fail.
#include "support/test.h"

#include "base/log.h"
#include "base/memory.h"
#include "famine.h"
#include "lua/script.h"
#include "tour.h"

#include <lauxlib.h>

enum { SLACK = 8192 }; ///< In bytes: less than one for each visit to a light part.

static lua_State* L; ///< With the table of tour.lua at index 1.

static void* allocate(void* userdata, void* block, size_t old_size, size_t size)
{
    (void)userdata;
    (void)old_size;
    if (size > 0)
        return memory_resize(block, size);
    memory_free(block);
    return NULL;
}

static int open_tour(void** state)
{
    (void)state;
    L = lua_newstate(allocate, NULL);
    script_open_libraries(L);
    assert_int_equal(luaL_loadfile(L, HERE "/tour.lua"), LUA_OK);
    lua_pushliteral(L, SAMPLES);
    lua_call(L, 1, 1);
    return 0;
}

static int close_tour(void** state)
{
    (void)state;
    famine_end();
    lua_close(L);
    natiny_backend_shutdown();
    log_set_muted(false);
    return memory_get_stats().live_blocks != 0;
}

/// Pushes a function of the tour and its two arguments.
static void push_call(const char* name, int frames, int part)
{
    lua_settop(L, 1);
    lua_getfield(L, 1, name);
    lua_pushinteger(L, frames);
    lua_pushinteger(L, part);
}

static void call(const char* name, int frames, int part)
{
    natiny_clear_error();
    push_call(name, frames, part);
    if (lua_pcall(L, 2, 0, 0) != LUA_OK)
        fail_msg("%s", lua_tostring(L, -1));
    assert_string_equal(natiny_get_error(), "");
}

TEST(any_allocation_may_fail)
{
    lua_getfield(L, 1, "part_count");
    for (int part = (int)lua_tointeger(L, -1); part > 0; part--) {
        bool starved = true;
        for (size_t round = 0; starved; round = famine_next(round)) {
            call("start", 0, 0);
            push_call("run", 2, part);
            log_set_muted(true);
            famine_begin(round);
            lua_pcall(L, 2, 0, 0);
            starved = famine_end();
            push_call("run", 1, part); // A load that failed may still have to say so.
            lua_pcall(L, 2, 0, 0);
            call("run", 1, part);
            natiny_backend_shutdown();
        }
    }
}

static size_t run_and_collect(int frames)
{
    call("run", frames, 0);
    lua_gc(L, LUA_GCCOLLECT);
    lua_gc(L, LUA_GCCOLLECT); // For what had a finalizer.
    return memory_get_stats().live_bytes;
}

TEST(memory_stays_flat_over_100000_frames)
{
    call("start", 0, 0);
    lua_getfield(L, 1, "period");
    int period = (int)lua_tointeger(L, -1);
    size_t bytes = run_and_collect(period * 10);
    size_t heap = tour_measure_heap();
    assert_in_range(run_and_collect(period * (100000 / period + 1)), 0, bytes + SLACK);
    assert_in_range(tour_measure_heap(), 0, heap + 4 * SLACK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(any_allocation_may_fail, open_tour, close_tour),
        cmocka_unit_test_setup_teardown(memory_stays_flat_over_100000_frames, open_tour,
                                        close_tour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
