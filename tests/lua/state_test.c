// The binding across the life of a Lua state: closed with work pending, and short of memory.
#include "support/test.h"

#include "base/memory.h"
#include "lua/binding.h"
#include "natiny.h"

#include <lualib.h>

#include <stdlib.h>

/// Lets `*userdata` more allocations succeed, and fails all that follow.
static void* rationed(void* userdata, void* block, size_t old_size, size_t size)
{
    size_t* left = userdata;
    if (size == 0) {
        free(block);
        return NULL;
    }
    if (!block || size > old_size) {
        if (*left == 0)
            return NULL;
        --*left;
    }
    return realloc(block, size);
}

static int open_and_run(lua_State* L)
{
    luaL_requiref(L, LUA_GNAME, luaopen_base, true);
    luaL_requiref(L, "natiny", binding_open, true);
    if (luaL_loadstring(L, lua_touserdata(L, 1)) != LUA_OK)
        return lua_error(L);
    lua_call(L, 0, 0);
    return 0;
}

/// Runs a script in a state of its own, closes that, and returns the script's status.
static int run(const char* script, size_t allocations)
{
    lua_State* L = lua_newstate(rationed, &allocations);
    if (!L)
        return LUA_ERRMEM;
    lua_pushcfunction(L, open_and_run);
    lua_pushlightuserdata(L, (void*)script);
    int status = lua_pcall(L, 1, 0, 0);
    if (status == LUA_ERRRUN || status == LUA_ERRSYNTAX)
        print_error("%s\n", lua_tostring(L, -1));
    lua_close(L);
    return status;
}

TEST(a_load_from_a_closed_state_reaches_nobody)
{
    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    assert_int_equal(run("natiny.resource.load_async('absent', error)", SIZE_MAX), LUA_OK);

    // Loads finish in order, so by the end of this one the older one has come too.
    assert_int_equal(run("local calls = 0\n"
                         "natiny.resource.load_async('absent', function()\n"
                         "    calls = calls + 1\n"
                         "    natiny.backend.quit()\n"
                         "end)\n"
                         "natiny.backend.loop(function() end)\n"
                         "assert(calls == 1)",
                         SIZE_MAX),
                     LUA_OK);
    natiny_backend_shutdown();
}

TEST(the_log_does_not_look_into_a_closed_state)
{
    assert_int_equal(run("", SIZE_MAX), LUA_OK);
    natiny_resource_destroy(1);
    assert_contains(natiny_get_error(), "resource_destroy");
}

TEST(lua_may_run_out_of_memory_at_any_point)
{
    static const char script[] = "assert(natiny.backend.init('none'))\n"
                                 "local window = natiny.window.create('', 8, 8)\n"
                                 "natiny.resource.load_async('absent', function()\n"
                                 "    natiny.backend.quit()\n"
                                 "end)\n"
                                 "local first = true\n"
                                 "natiny.backend.loop(function()\n"
                                 "    if not first then return end\n"
                                 "    first = false\n"
                                 "    natiny.window.bind(window, function() return {} end)\n"
                                 "end)";
    int status = LUA_ERRMEM;
    for (size_t allocations = 0; status == LUA_ERRMEM; allocations++) {
        size_t live = memory_get_stats().live_blocks;
        status = run(script, allocations);
        natiny_backend_shutdown();
        natiny_resource_shutdown();
        assert_int_equal(memory_get_stats().live_blocks, live);
    }
    assert_int_equal(status, LUA_OK);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_load_from_a_closed_state_reaches_nobody),
        cmocka_unit_test(the_log_does_not_look_into_a_closed_state),
        cmocka_unit_test(lua_may_run_out_of_memory_at_any_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
