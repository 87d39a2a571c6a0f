// The shelf packer.
#include "support/test.h"
#include "text/packer.h"

enum { SIDE = 256 };

TEST(rectangles_never_touch_each_other_or_the_edge_and_fill_most_of_the_square)
{
    for (uint64_t round = 0; round < 20; round++) {
        uint64_t seed = round;
        bool taken[SIDE][SIDE] = {0};
        uint32_t area = 0;
        Packer packer;
        assert_true(packer_start(&packer, SIDE));
        for (int i = 0; i < 1000; i++) {
            uint32_t width = 1 + random_below(&seed, 30);
            uint32_t height = 1 + random_below(&seed, 24);
            uint32_t left;
            uint32_t top;
            if (!packer_place(&packer, width, height, &left, &top))
                continue;
            assert_true(left > 0 && top > 0 && left + width < SIDE && top + height < SIDE);
            for (uint32_t y = top - 1; y <= top + height; y++) {
                for (uint32_t x = left - 1; x <= left + width; x++) {
                    assert_false(taken[y][x]);
                    taken[y][x] = y >= top && y < top + height && x >= left && x < left + width;
                }
            }
            area += width * height;
        }
        assert_true(area > SIDE * SIDE * 6 / 10);
        packer_free(&packer);
    }
}

TEST(what_cannot_fit_is_refused)
{
    uint32_t x;
    uint32_t y;
    Packer packer;
    assert_true(packer_start(&packer, SIDE));
    assert_false(packer_place(&packer, SIDE - 1, 1, &x, &y));
    assert_false(packer_place(&packer, 1, SIDE - 1, &x, &y));
    assert_true(packer_place(&packer, SIDE - 2, SIDE - 8, &x, &y));
    packer_free(&packer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rectangles_never_touch_each_other_or_the_edge_and_fill_most_of_the_square),
        cmocka_unit_test(what_cannot_fit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
