// Handles: no value resolves once its object is gone.
#include "support/test.h"

#include "base/log.h"
#include "base/pool.h"

TEST(random_use_never_revives_a_handle)
{
    enum { COUNT = 3000 };
    static Handle handles[COUNT];
    static bool alive[COUNT];
    Pool pool = {.kind = HANDLE_TEXTURE};
    uint64_t seed = 3;
    for (uint32_t made = 0; made < COUNT; made++) {
        handles[made] = pool_add(&pool, &handles[made]);
        alive[made] = true;
        assert_true(handles[made] > 0 && handles[made] < (Handle)1 << 53);

        uint32_t victim = made - random_below(&seed, MIN(made + 1, 9));
        pool_remove(&pool, handles[victim]);
        alive[victim] = false;
        if (made % 700 == 699) {
            pool_free(&pool);
            memset(alive, 0, sizeof alive);
        }
        for (uint32_t i = 0; i <= made; i++)
            assert_ptr_equal(pool_find(&pool, handles[i]), alive[i] ? &handles[i] : NULL);
    }
    pool_free(&pool);
}

TEST(a_slot_that_runs_out_of_generations_is_retired)
{
    int item;
    Pool pool = {.kind = HANDLE_FONT};
    Handle first = pool_add(&pool, &item);
    Handle latest = first;
    for (uint32_t i = 0; i < (1U << HANDLE_GENERATION_BITS) + 2; i++) {
        pool_remove(&pool, latest);
        latest = pool_add(&pool, &item);
        if (latest == first || !latest)
            fail_msg("reuse %u gave the handle %llu", i, (unsigned long long)latest);
    }
    pool_free(&pool);

    Handle fresh = pool_add(&pool, &item);
    assert_non_null(pool_find(&pool, fresh));
    assert_null(pool_find(&pool, first));
    assert_null(pool_find(&pool, latest));
    pool_free(&pool);
}

TEST(a_bad_handle_is_explained)
{
    int item;
    Pool textures = {.kind = HANDLE_TEXTURE};
    Pool fonts = {.kind = HANDLE_FONT};
    Handle texture = pool_add(&textures, &item);
    assert_true(pool_add(&fonts, &item));

    assert_null(pool_get(&fonts, texture, "natiny_render_text", 1));
    assert_string_equal(log_get_error(), "render_text: argument 1 is a texture, not a font");
    assert_null(pool_get(&fonts, 0, "natiny_font_set_fallback", 2));
    assert_string_equal(log_get_error(), "font_set_fallback: argument 2 is 0, not a font");
    pool_remove(&textures, texture);
    assert_null(pool_get(&textures, texture, "natiny_f", 1));
    assert_string_equal(log_get_error(), "f: argument 1 is a texture that was destroyed");
    pool_free(&textures);
    pool_free(&fonts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_use_never_revives_a_handle),
        cmocka_unit_test(a_slot_that_runs_out_of_generations_is_retired),
        cmocka_unit_test(a_bad_handle_is_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
