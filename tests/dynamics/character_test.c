// The character controller on slopes, steps, walls, crates and platforms.
#include "scene.h"

#define STANDING 0.91F // Half its height, and its skin.

typedef struct {
    World* world;
    Character* character;
    const Vec3* position;
} Stage;

static Stage make_stage(bool of_triangles)
{
    World* world = dynamics_create(NULL);
    if (of_triangles)
        scene_add(world, BODY_STATIC, scene_sheet(40, 80), VEC3_NULL);
    else
        scene_floor(world);
    assert_true(array_reserve(&world->state.bodies, 16)); // So that `position` stays valid.
    uint32_t body = dynamics_add_character(world, 0.3F, 1.8F, UINT64_MAX);
    dynamics_set_pose(world, body, (Pose){{0, 1.2F, 0}, QUAT_IDENTITY});
    scene_run(world, 30);
    return (Stage){world, world->state.characters.items,
                   &dynamics_body(world, body)->pose.position};
}

static void walk(Stage stage, Vec3 velocity, int ticks)
{
    stage.character->walk = velocity;
    scene_run(stage.world, ticks);
}

TEST(walks_at_its_speed_and_jumps_to_its_height)
{
    for (int of_triangles = 0; of_triangles < 2; of_triangles++) {
        Stage stage = make_stage(of_triangles);
        walk(stage, (Vec3){3, 0, 4}, 120);
        assert_near(vec3_length(vec3_sub(*stage.position, (Vec3){6, STANDING, 8})), 0, 0.003);
        dynamics_jump(stage.world, stage.character->body, GRAVITY / 2);
        walk(stage, VEC3_NULL, 30);
        assert_near(stage.position->y, STANDING + GRAVITY / 8, 0.005);
        assert_int_equal(stage.character->ground, DYNAMICS_NONE);
        walk(stage, VEC3_NULL, 32);
        assert_int_equal(stage.character->ground, 1);
        dynamics_destroy(stage.world);
    }
}

TEST(climbs_only_slopes_that_are_gentle_enough)
{
    for (int degrees = 15; degrees <= 75; degrees += 15) {
        Stage stage = make_stage(false);
        scene_add_turned(stage.world, BODY_STATIC, scene_sheet(30, 20), (Vec3){2, 0, 0},
                         (Vec3){0, 0, (float)degrees});
        walk(stage, (Vec3){2, 0, 0}, 180);
        Vec3 reached = *stage.position;
        if (degrees < 50)
            assert_near(reached.x, 6, 0.05);
        else
            assert_near(reached.y, STANDING, 0.03);
        walk(stage, VEC3_NULL, 60);
        assert_near(vec3_length(vec3_sub(*stage.position, reached)), 0,
                    degrees < 50 ? 0.003 : 0.03);
        for (int tick = 0; tick < 90; tick++) {
            walk(stage, (Vec3){-4, 0, 0}, 1);
            assert_int_not_equal(stage.character->ground, DYNAMICS_NONE);
        }
        dynamics_destroy(stage.world);
    }
}

TEST(slides_down_what_is_too_steep)
{
    Stage stage = make_stage(false);
    scene_add_turned(stage.world, BODY_STATIC, scene_sheet(30, 20), (Vec3){2, 0, 0},
                     (Vec3){0, 0, 60});
    dynamics_set_pose(stage.world, stage.character->body, (Pose){{4, 6, 0}, QUAT_IDENTITY});
    walk(stage, VEC3_NULL, 120);
    assert_near(stage.position->y, STANDING, 0.01);
    assert_int_equal(stage.character->ground, 1);
    dynamics_destroy(stage.world);
}

TEST(climbs_only_steps_that_are_low_enough)
{
    const float heights[] = {0.1F, 0.2F, 0.34F, 0.38F, 0.6F}, speeds[] = {0.5F, 2, 6};
    for (int i = 0; i < 15; i++) {
        float height = heights[i / 3], speed = speeds[i % 3];
        Stage stage = make_stage(false);
        for (int step = 0; step < 4; step++)
            scene_box(stage.world, BODY_STATIC, (Vec3){10, height, 4},
                      (Vec3){6 + 0.35F * (float)step, height * ((float)step + 0.5F), 0});
        walk(stage, (Vec3){speed, 0, 0}, (int)(240 / speed));
        assert_near(stage.position->y, STANDING + (height < 0.35F ? 4 * height : 0), 0.003);
        assert_near(stage.position->x, height < 0.35F ? 4 : 0.69, height < 0.35F ? 0.4 : 0.01);
        walk(stage, (Vec3){-speed, 0, 0}, (int)(240 / speed));
        assert_near(stage.position->y, STANDING, 0.003);
        dynamics_destroy(stage.world);
    }
}

TEST(slides_along_a_wall_and_stops_in_a_corner)
{
    Stage stage = make_stage(true);
    scene_add_turned(stage.world, BODY_STATIC, scene_sheet(30, 40), (Vec3){1, 0, 0},
                     (Vec3){0, 0, 90});
    scene_box(stage.world, BODY_STATIC, (Vec3){9, 9, 1}, (Vec3){0, 0, 8.5F});
    walk(stage, (Vec3){3, 0, 3}, 120);
    assert_near(stage.position->x, 0.69, 0.005);
    assert_near(stage.position->z, 6, 0.06);
    walk(stage, (Vec3){3, 0, 3}, 60);
    assert_near(vec3_length(vec3_sub(*stage.position, (Vec3){0.69F, STANDING, 7.69F})), 0, 0.005);
    assert_near(vec3_length(stage.character->velocity), 0, 0.01);
    dynamics_destroy(stage.world);
}

TEST(pushes_a_crate_only_if_it_is_strong_enough)
{
    for (int heavy = 0; heavy < 2; heavy++) { // Friction holds 170 kg against its 1,000 N.
        Stage stage = make_stage(false);
        uint32_t crate = scene_box(stage.world, BODY_DYNAMIC, (Vec3){1, 1, 1}, (Vec3){2, 0.5F, 0});
        dynamics_set_density(stage.world, crate, heavy ? 400 : 40);
        walk(stage, (Vec3){2, 0, 0}, 180);
        assert_near(scene_position(stage.world, crate).x, heavy ? 2 : 6.5, heavy ? 0.05 : 0.5);
        assert_near(scene_position(stage.world, crate).x - stage.position->x, 0.81, 0.1);
        dynamics_destroy(stage.world);
    }
}

TEST(rides_a_platform)
{
    Stage stage = make_stage(false);
    uint32_t platform = scene_box(stage.world, BODY_KINEMATIC, (Vec3){6, 0.2F, 6}, (Vec3){0, 5, 0});
    dynamics_set_pose(stage.world, stage.character->body, (Pose){{2, 6.1F, 0}, QUAT_IDENTITY});
    walk(stage, VEC3_NULL, 30);
    for (int way = 1; way >= -1; way -= 2) {
        dynamics_set_velocity(stage.world, platform, (Vec3){1, 3.0F * (float)way, 0},
                              (Vec3){0, 1, 0});
        walk(stage, VEC3_NULL, 120);
        Vec3 local = pose_local_point(dynamics_body(stage.world, platform)->pose, *stage.position);
        assert_near(vec3_length(vec3_sub(local, (Vec3){2, 0.1F + STANDING, 0})), 0, 0.005);
    }
    dynamics_remove_body(stage.world, platform);
    walk(stage, VEC3_NULL, 90);
    assert_int_equal(stage.character->ground, 1);
    dynamics_destroy(stage.world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walks_at_its_speed_and_jumps_to_its_height),
        cmocka_unit_test(climbs_only_slopes_that_are_gentle_enough),
        cmocka_unit_test(slides_down_what_is_too_steep),
        cmocka_unit_test(climbs_only_steps_that_are_low_enough),
        cmocka_unit_test(slides_along_a_wall_and_stops_in_a_corner),
        cmocka_unit_test(pushes_a_crate_only_if_it_is_strong_enough),
        cmocka_unit_test(rides_a_platform),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
