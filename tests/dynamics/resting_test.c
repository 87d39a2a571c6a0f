// Stacks, sleep, and the events of touching.
#include "scene.h"

static const Vec3 unit = {1, 1, 1};

/// Runs for a minute without sleep, and then lets everything sleep.
static void check_stands(World* world, float sideways, float sinking)
{
    uint32_t count = world->state.live_bodies.count;
    Vec3* starts = memory_zeroed(count, sizeof *starts);
    for (uint32_t i = 2; i < count; i++) {
        starts[i] = scene_position(world, i);
        dynamics_body(world, i)->is_sleepless = true;
    }
    scene_run(world, 3600);
    for (uint32_t i = 2; i < count; i++) {
        Vec3 moved = vec3_sub(scene_position(world, i), starts[i]);
        assert_near(hypotf(moved.x, moved.z), 0, sideways);
        assert_near(moved.y, 0, sinking);
        dynamics_body(world, i)->is_sleepless = false;
    }
    scene_run(world, 40);
    assert_int_equal(world->state.awake.count, 0);
    assert_int_equal(world->state.active.count, 0);
    memory_free(starts);
    dynamics_destroy(world);
}

TEST(a_pyramid_stands)
{
    World* world = dynamics_create(NULL);
    scene_floor(world);
    for (int row = 0; row < 30; row++)
        for (int i = 0; i < 30 - row; i++)
            scene_box(world, BODY_DYNAMIC, unit,
                      (Vec3){(float)i + (float)row / 2 - 15, 0.5F + (float)row, 0});
    check_stands(world, 0.015F, 0.03F);
}

TEST(towers_stand)
{
    for (int form = FORM_CYLINDER; form <= FORM_BOX; form++) {
        World* world = dynamics_create(NULL);
        uint64_t seed = 4;
        scene_floor(world);
        for (int i = 0; i < 10; i++) {
            Vec3 off = random_vector(&seed, 0.02F);
            scene_add_turned(world, BODY_DYNAMIC, scene_form(form, 1),
                             (Vec3){off.x, 0.5F + (float)i, off.z}, (Vec3){0, off.y * 500, 0});
        }
        check_stands(world, 0.02F, 0.02F);
    }
}

TEST(a_box_rests_on_one_a_hundredth_of_its_mass)
{
    World* world = dynamics_create(NULL);
    scene_floor(world);
    dynamics_set_density(world, scene_box(world, BODY_DYNAMIC, unit, (Vec3){0, 0.5F, 0}), 10);
    scene_box(world, BODY_DYNAMIC, unit, (Vec3){0.05F, 1.5F, 0.03F});
    check_stands(world, 0.01F, 0.025F);
}

TEST(every_form_comes_to_rest_on_every_flat_top)
{
    uint64_t seed = 5;
    for (int i = 0; i < 5 * FORM_COUNT * 4; i++) {
        int form = i % FORM_COUNT, base = i / FORM_COUNT % 5;
        World* world = dynamics_create(NULL);
        scene_add(world, BODY_STATIC,
                  base < 2 ? scene_sheet(20, base ? 50 : 1) : scene_form(base, 20),
                  (Vec3){0, base < 2 ? 0 : -10, 0});
        uint32_t id = scene_add_turned(world, BODY_DYNAMIC, scene_form(form, 1),
                                       (Vec3){0.3F, 2, 0.2F}, random_vector(&seed, 180));
        dynamics_body(world, id)->angular_damping =
            form <= FORM_CYLINDER ? 3 : 0; // Or it rolls on.
        scene_run(world, 480);
        float height = scene_position(world, id).y, least = form == FORM_CAPSULE ? 0.25F : 0.5F;
        bool on_bevel = form == FORM_HULL && fabs(height - 0.75 * sqrt(0.5)) < 0.002;
        if (scene_is_awake(world, id) || !(fabsf(height - least) < 0.002F || on_bevel))
            fail_msg("case %d: form %d on %d is at height %g, and %s", i, form, base, height,
                     scene_is_awake(world, id) ? "awake" : "asleep");
        dynamics_destroy(world);
    }
}

TEST(a_plate_carries_more_boxes_than_there_are_colours)
{
    World* world = dynamics_create(NULL);
    scene_floor(world);
    scene_box(world, BODY_DYNAMIC, (Vec3){14, 1, 14}, (Vec3){0, 0.5F, 0});
    for (int x = -4; x <= 4; x++)
        for (int z = -4; z <= 4; z++)
            scene_box(world, BODY_DYNAMIC, unit, (Vec3){1.5F * (float)x, 1.7F, 1.5F * (float)z});
    scene_run(world, 90);
    for (uint32_t i = 3; i < 84; i++)
        assert_near(scene_position(world, i).y, 1.5, 0.003);
    assert_int_equal(world->state.awake.count, 0);
    dynamics_destroy(world);
}

TEST(losing_a_support_wakes_what_slept_on_it)
{
    for (int way = 0; way < 8; way++) {
        World* world = dynamics_create(NULL);
        uint32_t support = scene_box(world, way % 2 ? BODY_KINEMATIC : BODY_STATIC, (Vec3){4, 1, 4},
                                     (Vec3){0, -0.5F, 0});
        scene_box(world, BODY_DYNAMIC, unit, (Vec3){0, 0.5F, 0});
        uint32_t top = scene_box(world, BODY_DYNAMIC, unit, (Vec3){0, 1.5F, 0});
        scene_run(world, 60);
        assert_false(scene_is_awake(world, top));
        if (way / 2 == 0)
            dynamics_remove_body(world, support);
        else if (way / 2 == 1)
            dynamics_set_pose(world, support, (Pose){{0, -9, 0}, QUAT_IDENTITY});
        else if (way / 2 == 2)
            dynamics_set_filter(world, support, 0, 0);
        else
            dynamics_set_sensor(world, support, true);
        scene_run(world, 1);
        assert_near(dynamics_body(world, top)->velocity.y, -GRAVITY / 60, 0.02);
        dynamics_destroy(world);
    }
}

TEST(a_kinematic_body_that_is_put_somewhere_pushes_and_carries)
{
    World* world = dynamics_create(NULL);
    scene_floor(world);
    uint32_t pusher = scene_box(world, BODY_KINEMATIC, (Vec3){2, 1, 2}, (Vec3){-2, 0.5F, 0});
    uint32_t pushed = scene_box(world, BODY_DYNAMIC, unit, (Vec3){0, 0.5F, 0});
    uint32_t rider = scene_box(world, BODY_DYNAMIC, unit, (Vec3){-2, 1.5F, 0});
    scene_run(world, 60);
    for (int i = 1; i <= 90; i++) {
        dynamics_set_pose(world, pusher, (Pose){{-2 + (float)i / 30, 0.5F, 0}, QUAT_IDENTITY});
        dynamics_plan_ticks(world, 2);
        scene_run(world, 2);
    }
    assert_true(scene_position(world, pusher).x == 1);
    assert_near(scene_position(world, pushed).x, 2.5, 0.01);
    assert_near(scene_position(world, rider).x, 1 - 1 / (2 * 0.6 * GRAVITY),
                0.02); // It skids first.
    dynamics_destroy(world);
}

static int count_events(const World* world, EventKind kind, bool is_sensor)
{
    int count = 0;
    for (size_t i = 0; i < world->events.count; i++)
        count +=
            world->events.items[i].kind == kind && world->events.items[i].is_sensor == is_sensor;
    return count;
}

TEST(a_sensor_reports_once_through_sleep_and_waking)
{
    World* world = dynamics_create(NULL);
    scene_floor(world);
    uint32_t sensor = scene_box(world, BODY_STATIC, (Vec3){4, 4, 4}, (Vec3){0, 1, 0});
    dynamics_set_sensor(world, sensor, true);
    uint32_t box = scene_box(world, BODY_DYNAMIC, unit, (Vec3){0, 5, 0});
    assert_true(
        dynamics_add_shape(world, box, geometry_box(unit), (Pose){{1, 0, 0}, QUAT_IDENTITY}));
    scene_run(world, 180);
    assert_false(scene_is_awake(world, box));
    assert_int_equal(world->events.items[0].users[0], dynamics_body(world, sensor)->user);
    for (int tick = 0; tick < 120; tick++) {
        float x = scene_position(world, box).x;
        scene_push(world, box, (Vec3){2, 0, 0});
        scene_run(world, 1);
        if (fabsf(x - 2.5F) > 0.01F)
            assert_int_equal(count_events(world, EVENT_END, true), x > 2.5F);
    }
    assert_int_equal(count_events(world, EVENT_BEGIN, true), 1);
    assert_int_equal(count_events(world, EVENT_END, true), 1);
    assert_int_equal(count_events(world, EVENT_BEGIN, false), 1);
    assert_int_equal(count_events(world, EVENT_END, false), 0);
    dynamics_destroy(world);
}

TEST(an_impact_reports_its_place_and_impulse)
{
    World* world = dynamics_create(NULL);
    dynamics_set_gravity(world, VEC3_NULL);
    scene_floor(world);
    uint32_t ball = scene_add(world, BODY_DYNAMIC, geometry_sphere(0.5F), (Vec3){3, 2.03F, 4});
    dynamics_body(world, ball)->restitution = 0.5F;
    scene_push(world, ball, (Vec3){0, -10, 0});
    scene_run(world, 30);
    assert_int_equal(world->events.count, 2);
    const DynamicsEvent* begin = &world->events.items[0];
    assert_int_equal(begin->users[1], dynamics_body(world, ball)->user);
    assert_near(vec3_length(vec3_sub(begin->point, (Vec3){3, 0, 4})), 0, 1e-3);
    assert_near(begin->normal.y, 1, 1e-5);
    assert_near(begin->impulse / dynamics_body(world, ball)->mass, 15, 0.01);
    assert_int_equal(begin[1].kind, EVENT_END);
    dynamics_destroy(world);
}

TEST(sleepers_are_in_no_list_that_a_tick_reads)
{
    World* world = dynamics_create(NULL);
    scene_floor(world);
    for (int x = 0; x < 30; x++)
        for (int z = 0; z < 30; z++)
            scene_box(world, BODY_DYNAMIC, unit, (Vec3){2.0F * (float)x, 0.5F, 2.0F * (float)z});
    scene_run(world, 40);
    scene_push(world, 2, (Vec3){0, 1, 0});
    scene_run(world, 1);
    assert_int_equal(world->moved.count, 1);
    assert_int_equal(world->state.active.count, 1);
    dynamics_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pyramid_stands),
        cmocka_unit_test(towers_stand),
        cmocka_unit_test(a_box_rests_on_one_a_hundredth_of_its_mass),
        cmocka_unit_test(every_form_comes_to_rest_on_every_flat_top),
        cmocka_unit_test(a_plate_carries_more_boxes_than_there_are_colours),
        cmocka_unit_test(losing_a_support_wakes_what_slept_on_it),
        cmocka_unit_test(a_kinematic_body_that_is_put_somewhere_pushes_and_carries),
        cmocka_unit_test(a_sensor_reports_once_through_sleep_and_waking),
        cmocka_unit_test(an_impact_reports_its_place_and_impulse),
        cmocka_unit_test(sleepers_are_in_no_list_that_a_tick_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
