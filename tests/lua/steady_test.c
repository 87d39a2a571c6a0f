// A steady frame of a Lua game takes no memory: not from Lua's allocator, nor from the engine's.
#include "support/test.h"

#include "base/memory.h"
#include "lua/binding.h"
#include "natiny.h"

#include <lualib.h>

#include <stdlib.h>

static size_t lua_allocations;

static void* counted(void* userdata, void* block, size_t old_size, size_t size)
{
    (void)userdata;
    (void)old_size;
    if (size == 0) {
        free(block);
        return NULL;
    }
    lua_allocations++;
    return realloc(block, size);
}

static int count_allocations(lua_State* L)
{
    lua_pushinteger(L, (lua_Integer)lua_allocations);
    lua_pushinteger(L, (lua_Integer)memory_get_stats().calls);
    return 2;
}

TEST(a_steady_frame_allocates_nothing)
{
    lua_State* L = lua_newstate(counted, NULL);
    luaL_openlibs(L);
    luaL_requiref(L, "natiny", binding_open, false);
    assert_int_equal(luaL_loadfile(L, TESTS "/lua/steady_game.lua"), LUA_OK);
    lua_pushcfunction(L, count_allocations);
    lua_pushliteral(L, TESTS);
    if (lua_pcall(L, 2, 0, 0) != LUA_OK)
        fail_msg("%s", lua_tostring(L, -1));
    assert_string_equal(natiny_get_error(), "");
    natiny_backend_shutdown();
    lua_close(L);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_steady_frame_allocates_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
