// Sampling channels, and the meshes and outlines that prefabs are made of.
#include "fixture.h"

static float random_signed(uint64_t* seed)
{
    return (float)random_below(seed, 20001) / 10000 - 1;
}

static Quat random_turn(uint64_t* seed)
{
    return quat_normalize(
        (Quat){random_signed(seed), random_signed(seed), random_signed(seed), random_signed(seed)});
}

TEST(rotations_are_interpolated_as_the_trigonometric_formula_says)
{
    uint64_t seed = 1;
    for (int round = 0; round < 2000; round++) {
        Quat keys[2] = {random_turn(&seed), random_turn(&seed)};
        if (round % 2) // Near each other, as real keys are.
            keys[1] =
                quat_multiply(keys[0], quat_from_euler((Vec3){random_signed(&seed) * 5, 1, 0}));
        float values[8];
        memcpy(values, keys, sizeof values);
        GltfChannel channel = {0, GLTF_ROTATION, GLTF_LINEAR, 2, 4, (float[]){0, 1}, values};
        float t = (random_signed(&seed) + 1) / 2;
        float got[4];
        gltf_sample(&channel, gltf_find_moment(&channel, t * 0.999F), got);

        double cosine = 0;
        for (size_t i = 0; i < 4; i++)
            cosine += (double)values[i] * values[4 + i];
        double angle = acos(fabs(cosine));
        for (size_t i = 0; i < 4; i++) {
            double expected = (sin((1 - t * 0.999) * angle) * values[i] +
                               copysign(sin(t * 0.999 * angle), cosine) * values[4 + i]) /
                              sin(angle);
            assert_float_equal(got[i], expected, 2e-6);
        }
    }
}

TEST(a_moment_is_at_the_last_key_that_is_not_later)
{
    uint64_t seed = 2;
    for (uint32_t count = 1; count < 40; count++) {
        float times[40];
        for (uint32_t i = 0; i < count; i++) // Some keys are at the same time.
            times[i] = (i ? times[i - 1] : 1) + (float)random_below(&seed, 3);
        GltfChannel channel = {.key_count = count, .times = times};
        for (uint32_t step = 0; step < 8 * count + 16; step++) {
            float time = (float)step / 4;
            uint32_t key = 0;
            while (key + 1 < count && times[key + 1] <= time)
                key++;
            GltfMoment moment = gltf_find_moment(&channel, time);
            assert_int_equal(moment.key, key);
            bool between = key + 1 < count && time >= times[0];
            assert_float_equal(moment.share,
                               between ? (time - times[key]) / (times[key + 1] - times[key]) : 0,
                               1e-6);
        }
    }
}

TEST(a_mesh_keeps_its_own_space_and_its_weights_sum_to_one)
{
    add_triangle();
    ADD("VEC4", UBYTE, false, uint8_t, 0, 2, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0);
    ADD_FLOATS("VEC4", 1, 3, 0, 0, 0, 0, 0, 0, 5, 0, 0, 0);
    ADD_FLOATS("VEC3", 0, 0, 0, 3, 4, 0, 0, 0, 1);
    assert_loads(try_glb(
        "'nodes':[{'mesh':0,'skin':0,'translation':[9,9,9]},{},{},{}],'skins':[{'joints':[1,2,3]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2},"
        "'targets':[{'POSITION':3}]}]}]"));

    GltfBaked mesh;
    GltfDeformation deformation;
    assert_loads(gltf_bake_mesh(&mesh, &deformation, &model, 0, &(uint64_t){0}, NULL, &error));
    assert_memory_equal(&mesh.vertices.items[1].position, (&(Vec3){1, 0, 0}), sizeof(Vec3));
    const float expected[3][4][4] = {
        {{0, 2}, {0.25F, 0.75F}},
        {{2}, {1}, {3, 4, 0}}, // With no weights, it follows the first joint that it names.
        {{0}, {1}, {0, 0, 1}},
    };
    assert_int_equal(deformation.stride, 4);
    assert_memory_equal(deformation.vectors, expected, sizeof expected);
    assert_float_equal(deformation.reaches[0], 5, 0);
    assert_memory_equal(&deformation.joint_bounds[0], (&(Bounds){{0, 0, 0}, {0, 1, 0}}),
                        sizeof(Bounds));
    assert_true(deformation.joint_bounds[1].low.x > deformation.joint_bounds[1].high.x);
    gltf_baked_free(&mesh);
    gltf_deformation_free(&deformation);
}

TEST(a_models_meshes_share_one_allowance)
{
    add_triangle();
    assert_loads(try_glb("'nodes':[{'mesh':0}]," ONE_MESH));
    GltfBaked mesh;
    GltfDeformation deformation;
    uint64_t spent =
        ((uint64_t)GLTF_ALLOWANCE_LEAST_MIB << 20) + model.file_bytes * GLTF_ALLOWANCE_PER_BYTE;
    assert_false(gltf_bake_mesh(&mesh, &deformation, &model, 0, &spent, NULL, &error));
    assert_contains(error.message, "MiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rotations_are_interpolated_as_the_trigonometric_formula_says),
        cmocka_unit_test(a_moment_is_at_the_last_key_that_is_not_later),
        FIXTURE_TEST(a_mesh_keeps_its_own_space_and_its_weights_sum_to_one),
        FIXTURE_TEST(a_models_meshes_share_one_allowance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
