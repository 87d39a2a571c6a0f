// Entities: their transforms against plain matrices, their links, and their scale.
#include "support/test.h"

#include "base/hooks.h"
#include "base/log.h"
#include "base/vectors.h"
#include "natiny/entity.h"
#include "natiny/pivot.h"
#include "reference.h"

enum { LOCAL = NATINY_SPACE_LOCAL, WORLD = NATINY_SPACE_WORLD };

static uint64_t seed = 1;

static float any(float size)
{
    return ((float)random_below(&seed, 20001) / 10000 - 1) * size;
}

static void check_matrix(NatinyEntity node, uint32_t space, Matrix expected)
{
    float values[16];
    natiny_entity_get_matrix(node, space, values);
    for (int i = 0; i < 16; i++)
        if (!(fabs(values[i] - expected.at[i % 4][i / 4]) <=
              2e-4 * (1 + fabs(expected.at[i % 4][i / 4]))))
            fail_msg("entry %d is %g, not %g", i, values[i], expected.at[i % 4][i / 4]);
}

static void check_position(NatinyEntity node, double x, double y, double z)
{
    Vec3 p;
    natiny_entity_get_position(node, WORLD, &p.x, &p.y, &p.z);
    assert_float_equal(p.x, x, 2e-3);
    assert_float_equal(p.y, y, 2e-3);
    assert_float_equal(p.z, z, 2e-3);
}

TEST(our_angles_match_the_c_librarys)
{
    for (int i = 0; i < 100000; i++) {
        float degrees = i < 16 ? 90.0F * (float)(i - 8) : any(i % 2 ? 400 : 1e6F);
        float sine;
        float cosine;
        sine_cosine_degrees(degrees, &sine, &cosine);
        double radians = fmod(degrees, 360) * acos(-1) / 180;
        assert_true(fabs(sine - sin(radians)) < (i < 16 ? 1e-12 : 6e-8));
        assert_true(fabs(cosine - cos(radians)) < (i < 16 ? 1e-12 : 6e-8));

        float x = any(9);
        float y = any(9);
        assert_true(fabs(arctangent_degrees(y, x) - atan2((double)y, (double)x) * 180 / acos(-1)) <
                    1e-5);
    }
}

TEST(random_edits_of_a_forest_match_plain_matrices)
{
    enum { COUNT = 12 };
    NatinyEntity nodes[COUNT];
    Matrix locals[COUNT];
    int parents[COUNT];
    for (int i = 0; i < COUNT; i++) {
        nodes[i] = natiny_pivot_create();
        locals[i] = matrix_identity();
        parents[i] = -1;
    }

    for (int step = 0; step < 4000; step++) {
        int i = (int)random_below(&seed, COUNT);
        if (step % 3 == 0) {
            int parent = (int)random_below(&seed, COUNT + 1) - 1;
            int above = parent;
            while (above >= 0 && above != i)
                above = parents[above];
            natiny_entity_set_parent(nodes[i], parent < 0 ? 0 : nodes[parent]);
            parents[i] = above == i ? parents[i] : parent;
            assert_int_equal(natiny_entity_get_parent(nodes[i]),
                             parents[i] < 0 ? 0 : nodes[parents[i]]);
        } else {
            float p[3] = {any(3), any(3), any(3)};
            float r[3] = {any(400), any(400), any(400)};
            float s[3] = {1 + any(0.3F), 1 + any(0.3F), step % 5 ? 1 : -1};
            natiny_entity_set_position(nodes[i], LOCAL, p[0], p[1], p[2]);
            natiny_entity_set_rotation(nodes[i], LOCAL, r[0], r[1], r[2]);
            natiny_entity_set_scale(nodes[i], s[0], s[1], s[2]);
            locals[i] = matrix_placed(p, matrix_euler(r), s);
            float read[3];
            natiny_entity_get_rotation(nodes[i], LOCAL, &read[0], &read[1], &read[2]);
            assert_memory_equal(read, r, sizeof r);
        }

        int asked = (int)random_below(&seed, COUNT);
        Matrix world = locals[asked];
        for (int above = parents[asked]; above >= 0; above = parents[above])
            world = matrix_product(locals[above], world);
        check_matrix(nodes[asked], WORLD, world);
    }
    assert_contains(log_get_error(), "below itself");
    hooks_run_shutdown();
}

TEST(world_space_calls_see_through_a_parent)
{
    NatinyEntity parent = natiny_pivot_create();
    NatinyEntity child = natiny_pivot_create();
    natiny_entity_set_parent(child, parent);
    for (int round = 0; round < 500; round++) {
        natiny_entity_set_position(parent, WORLD, any(9), any(9), any(9));
        natiny_entity_set_rotation(parent, WORLD, any(180), any(180), any(180));
        natiny_entity_set_scale(parent, 2, 2, 2);

        float p[3] = {any(9), any(9), any(9)};
        float r[3] = {round % 5 == 0 ? 90 : round % 5 == 1 ? -90 : any(180), any(180), any(180)};
        float turn[3] = {any(180), any(180), any(180)};
        const float twice[3] = {2, 2, 2};
        natiny_entity_set_position(child, WORLD, p[0] - 1, p[1], p[2] + 2);
        natiny_entity_set_rotation(child, WORLD, r[0], r[1], r[2]);
        natiny_entity_move(child, WORLD, 1, 0, -2);
        Matrix rotation = matrix_euler(r);
        check_matrix(child, WORLD, matrix_placed(p, rotation, twice));

        float read[3];
        natiny_entity_get_rotation(child, WORLD, &read[0], &read[1], &read[2]);
        assert_true(fabsf(read[0]) <= 90);
        check_matrix(child, WORLD, matrix_placed(p, matrix_euler(read), twice));

        natiny_entity_rotate(child, round % 2 ? LOCAL : WORLD, turn[0], turn[1], turn[2]);
        rotation = round % 2 ? matrix_product(rotation, matrix_euler(turn))
                             : matrix_product(matrix_euler(turn), rotation);
        check_matrix(child, WORLD, matrix_placed(p, rotation, twice));

        natiny_entity_move(child, LOCAL, 0, 0, -1); // Forward, in the parent's doubled units.
        check_position(child, p[0] - 2 * rotation.at[0][2], p[1] - 2 * rotation.at[1][2],
                       p[2] - 2 * rotation.at[2][2]);
    }
    hooks_run_shutdown();
}

TEST(look_at_points_forward_at_the_target_even_straight_up)
{
    NatinyEntity node = natiny_pivot_create();
    for (int round = 0; round < 500; round++) {
        Vec3 way = round < 2 ? (Vec3){0, round ? 3 : -3, 0} : (Vec3){any(9), any(9), any(9)};
        natiny_entity_set_position(node, WORLD, 1, 2, 3);
        natiny_entity_look_at(node, 1 + way.x, 2 + way.y, 3 + way.z, 0, 1, 0);
        Vec3 forward;
        float right_y;
        float up_y;
        natiny_entity_get_forward(node, &forward.x, &forward.y, &forward.z);
        natiny_entity_get_right(node, NULL, &right_y, NULL);
        natiny_entity_get_up(node, NULL, &up_y, NULL);
        assert_float_equal(vec3_dot(forward, way), vec3_length(way), 1e-4);
        assert_true(fabsf(right_y) < 1e-5F && up_y > -1e-5F);
    }
    hooks_run_shutdown();
}

TEST(bad_numbers_change_nothing)
{
    NatinyEntity parent = natiny_pivot_create();
    NatinyEntity node = natiny_pivot_create();
    natiny_entity_set_parent(node, parent);
    natiny_entity_set_position(node, WORLD, NAN, 0, 0);
    natiny_entity_move(node, LOCAL, 0, INFINITY, 0);
    natiny_entity_set_rotation(node, LOCAL, 0, 0, NAN);
    natiny_entity_rotate(node, WORLD, INFINITY, 0, 0);
    natiny_entity_set_scale(node, 1, NAN, 1);
    natiny_entity_set_quaternion(node, LOCAL, 0, 0, 0, 0);
    natiny_entity_look_at(node, 0, 0, 0, 0, 1, 0);
    natiny_entity_look_at(node, 1, 0, 0, NAN, 1, 0);
    natiny_entity_set_position(node, 7, 1, 1, 1);
    assert_contains(log_get_error(), "7 is not a NATINY_SPACE_");
    natiny_entity_set_scale(parent, 1, 0, 1);
    natiny_entity_set_position(node, WORLD, 1, 1, 1);
    assert_contains(log_get_error(), "an ancestor's scale is 0");
    check_matrix(node, LOCAL, matrix_identity());
    hooks_run_shutdown();
}

TEST(children_names_and_values)
{
    NatinyEntity root = natiny_pivot_create();
    NatinyEntity children[3];
    for (int i = 0; i < 3; i++) {
        children[i] = natiny_pivot_create();
        natiny_entity_set_parent(children[i], root);
        natiny_entity_set_name(children[i], i ? "hand" : "arm");
    }
    NatinyEntity deep = natiny_pivot_create();
    natiny_entity_set_parent(deep, children[0]);
    natiny_entity_set_name(deep, "hand");
    natiny_entity_set_user_value(deep, INT64_MIN);
    assert_int_equal(natiny_entity_get_user_value(natiny_entity_find(root, "hand")), INT64_MIN);
    assert_int_equal(natiny_entity_find(children[1], "arm"), 0);

    natiny_entity_destroy(children[1]);
    assert_int_equal(natiny_entity_get_next_sibling(children[0]), children[2]);
    natiny_pivot_destroy(children[0]);
    assert_false(natiny_entity_get_alive(deep));
    assert_int_equal(natiny_entity_get_first_child(root), children[2]);
    assert_int_equal(natiny_entity_get_next_sibling(children[2]), 0);
    hooks_run_shutdown();
}

/// Anything quadratic here would take hours, and anything recursive would overflow the stack.
TEST(a_million_children_and_chains_of_100000)
{
    NatinyEntity root = natiny_pivot_create();
    NatinyEntity last = 0;
    for (int i = 0; i < 1000000; i++) {
        last = natiny_pivot_create();
        natiny_entity_set_parent(last, root);
        natiny_entity_move(root, WORLD, 1, 0, 0);
    }
    check_position(last, 1000000, 0, 0);
    natiny_entity_destroy(root);
    assert_false(natiny_entity_get_alive(last));

    for (int downwards = 0; downwards < 2; downwards++) {
        NatinyEntity first = natiny_pivot_create();
        last = first;
        for (int i = 0; i < 100000; i++) {
            NatinyEntity next = natiny_pivot_create();
            natiny_entity_set_parent(downwards ? next : last, downwards ? last : next);
            natiny_entity_move(downwards ? next : last, LOCAL, 0, 1, 0);
            last = next;
        }
        check_position(downwards ? last : first, 0, 100000, 0);
        natiny_entity_destroy(downwards ? first : last);
        assert_false(natiny_entity_get_alive(downwards ? last : first));
    }
    hooks_run_shutdown();
}

TEST(quaternions_are_read_in_either_space)
{
    NatinyPivot parent = natiny_pivot_create(), child = natiny_pivot_create();
    natiny_entity_set_parent(child, parent);
    natiny_entity_set_rotation(parent, LOCAL, 0, 90, 0);
    natiny_entity_set_quaternion(child, LOCAL, 2, 0, 0, 2); // A quarter turn about X, not yet unit.

    const float expected[][4] = {
        [LOCAL] = {sqrtf(0.5F), 0, 0, sqrtf(0.5F)}, [WORLD] = {0.5F, 0.5F, -0.5F, 0.5F}};
    for (uint32_t space = 0; space < COUNT_OF(expected); space++) {
        float q[4];
        natiny_entity_get_quaternion(child, space, &q[0], &q[1], &q[2], &q[3]);
        for (int i = 0; i < 4; i++)
            assert_float_equal(q[i], expected[space][i], 1e-6F);
    }
    hooks_run_shutdown();
}

int main(void)
{
    log_set_muted(true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(our_angles_match_the_c_librarys),
        cmocka_unit_test(random_edits_of_a_forest_match_plain_matrices),
        cmocka_unit_test(world_space_calls_see_through_a_parent),
        cmocka_unit_test(look_at_points_forward_at_the_target_even_straight_up),
        cmocka_unit_test(bad_numbers_change_nothing),
        cmocka_unit_test(children_names_and_values),
        cmocka_unit_test(a_million_children_and_chains_of_100000),
        cmocka_unit_test(quaternions_are_read_in_either_space),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
