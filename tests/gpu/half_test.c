// 16-bit floats, against IEEE 754's definition of them.
#include "support/test.h"

#include "gpu/half.h"

TEST(known_values)
{
    assert_int_equal(half_from_float(1), 0x3C00);
    assert_int_equal(half_from_float(-2), 0xC000);
    assert_int_equal(half_from_float(0x1p-24F), 0x0001);
    assert_int_equal(half_from_float(1.0F / 3), 0x3555);
    assert_int_equal(half_from_float(1e30F), 0x7BFF);
    assert_int_equal(half_from_float(NAN) & 0x7FFF, 0);
    assert_true(half_to_float(0x7BFF) == 65504);
    assert_true(isinf(half_to_float(0x7C00)));
}

TEST(every_finite_half_survives_and_ties_go_to_even)
{
    for (uint16_t half = 0; half < 0x7BFF; half++) {
        float value = half_to_float(half);
        float middle = (value + half_to_float(half + 1)) / 2;
        assert_int_equal(half_from_float(value), half);
        assert_int_equal(half_from_float(-value), half | 0x8000);
        assert_int_equal(half_from_float(middle), half + half % 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_values),
        cmocka_unit_test(every_finite_half_survives_and_ties_go_to_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
