// What only C sees of the maths: radians, NULL results, and the results of a failure.
#include "support/test.h"

#include "natiny.h"

TEST(the_field_of_view_is_in_radians)
{
    NatinyMat4 m = natiny_mat4_perspective(natiny_math_radians(90), 2, 1, 3);
    assert_float_equal(m.m[0], 0.5F, 1e-6F);
    assert_float_equal(m.m[5], 1, 1e-6F);
}

TEST(a_singular_matrix_gives_the_identity)
{
    NatinyMat4 m = natiny_mat4_scaling((NatinyVec3){2, 0, 2});
    NatinyMat4 identity = natiny_mat4_identity();
    assert_false(natiny_mat4_inverse(m, &m));
    assert_memory_equal(&m, &identity, sizeof m);
}

TEST(a_miss_leaves_the_distance_alone)
{
    NatinyRay ray = {{0, 0, 5}, {0, 0, -2}};
    float distance = 99;
    assert_false(natiny_ray_hit_sphere(ray, (NatinySphere){{3, 0, 0}, 1}, &distance));
    assert_float_equal(distance, 99, 0);
    assert_true(natiny_ray_hit_sphere(ray, (NatinySphere){{0, 0, 0}, 1}, &distance));
    assert_float_equal(distance, 4, 0);
}

TEST(an_unknown_colour_is_magenta)
{
    NatinyColor color, magenta = {1, 0, 1, 1};
    assert_false(natiny_color_parse("tomahto", &color));
    assert_memory_equal(&color, &magenta, sizeof color);
    assert_contains(natiny_get_error(), "\"tomahto\" is not a CSS colour name");
    assert_false(natiny_color_parse(NULL, &color));
    assert_contains(natiny_get_error(), "NULL");
}

TEST(results_may_be_null)
{
    NatinyMat4 m = natiny_mat4_scaling((NatinyVec3){2, -3, 4});
    NatinyVec3 scale;
    natiny_mat4_decompose(m, NULL, NULL, &scale);
    assert_float_equal(scale.x, -2, 0);
    assert_true(natiny_mat4_inverse(m, NULL));
    assert_true(natiny_color_parse("red", NULL));
    assert_true(natiny_ray_hit_box((NatinyRay){.direction.x = 1}, (NatinyBox){0}, NULL));

    float hue;
    natiny_color_to_hsv((NatinyColor){0, 0, 1, 1}, &hue, NULL, NULL);
    assert_float_equal(hue, 240, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_field_of_view_is_in_radians),
        cmocka_unit_test(a_singular_matrix_gives_the_identity),
        cmocka_unit_test(a_miss_leaves_the_distance_alone),
        cmocka_unit_test(an_unknown_colour_is_magenta),
        cmocka_unit_test(results_may_be_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
