// Joints, against the laws of mechanics.
#include "scene.h"

#define PI 3.14159265358979

static const Vec3 unit = {1, 1, 1}, x_axis = {1, 0, 0}, y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

static JointSettings* settings_of(World* world, uint32_t joint)
{
    return &dynamics_edit_joint(world, joint)->settings;
}

/// The time between upward crossings of zero by one coordinate, over five swings.
static double measure_period(World* world, uint32_t body, int axis)
{
    double first = 0, time = 0;
    dynamics_body(world, body)->is_sleepless = true;
    for (int crossings = 0; crossings <= 5;) {
        float before = vec3_component(scene_position(world, body), axis);
        scene_run(world, 1);
        float after = vec3_component(scene_position(world, body), axis);
        assert_true(world->state.tick < 2000);
        if (before < 0 && after >= 0) {
            time = ((double)world->state.tick - after / (after - before)) / 60;
            first = crossings++ ? first : time;
        }
    }
    return (time - first) / 5;
}

TEST(a_pendulum_has_its_period)
{
    const JointKind kinds[] = {JOINT_BALL, JOINT_HINGE, JOINT_DISTANCE};
    const double length = 2, swing = 0.2, radius = 0.4;
    for (int i = 0; i < 3; i++) {
        World* world = dynamics_create(NULL);
        Vec3 place = {(float)(length * sin(swing)), (float)(-length * cos(swing)), 0};
        uint32_t bob = scene_add(world, BODY_DYNAMIC, geometry_sphere((float)radius), place);
        bool is_rod = kinds[i] == JOINT_DISTANCE; // On a rod, the bob does not turn.
        dynamics_add_joint(world, kinds[i], (uint32_t[]){DYNAMICS_GROUND, bob},
                           (Vec3[]){VEC3_NULL, is_rod ? place : VEC3_NULL}, z_axis, 1);
        double reduced = length + (is_rod ? 0 : 0.4 * radius * radius / length);
        double period = 2 * PI * sqrt(reduced / GRAVITY) * (1 + swing * swing / 16);
        assert_near(measure_period(world, bob, 0), period, 0.002 * period);
        assert_near(vec3_length(scene_position(world, bob)), length, 1e-3);
        dynamics_destroy(world);
    }
}

TEST(a_spring_has_its_period_and_its_sag)
{
    World* world = dynamics_create(NULL);
    uint32_t box = scene_box(world, BODY_DYNAMIC, unit, VEC3_NULL);
    uint32_t joint = scene_join(world, JOINT_SLIDER, DYNAMICS_GROUND, box, VEC3_NULL, x_axis);
    settings_of(world, joint)->stiffness = 25000;
    scene_push(world, box, x_axis);
    assert_near(measure_period(world, box, 0), 2 * PI / 5, 0.005);

    settings_of(world, joint)->damping = 10000;
    dynamics_set_gravity(world, (Vec3){5, -GRAVITY, 0});
    scene_run(world, 240);
    assert_near(dynamics_get_joint_coordinate(world, joint), 1000 * 5 / 25000.0, 1e-3);
    assert_near(scene_position(world, box).y, 0, 1e-3);
    dynamics_destroy(world);
}

TEST(a_motor_has_its_strength_and_speed_and_stops_at_a_limit)
{
    for (int sliding = 0; sliding < 2; sliding++) {
        World* world = dynamics_create(NULL);
        uint32_t box = scene_box(world, BODY_DYNAMIC, unit, VEC3_NULL);
        uint32_t joint = scene_join(world, sliding ? JOINT_SLIDER : JOINT_HINGE, DYNAMICS_GROUND,
                                    box, VEC3_NULL, z_axis);
        const Body* body = dynamics_body(world, box);
        const float* speed = sliding ? &body->velocity.z : &body->spin.z;
        JointSettings* settings = settings_of(world, joint);
        settings->motor_speed = 1;
        settings->motor_strength = sliding ? 1000 : 1000 / 6.0F;
        settings->lower = -1;
        settings->upper = 2;
        scene_run(world, 30);
        assert_near(*speed, 0.5, 1e-3);
        scene_run(world, 60);
        assert_near(*speed, 1, 1e-3);
        scene_run(world, 120);
        assert_near(dynamics_get_joint_coordinate(world, joint), 2, 2e-3);
        settings_of(world, joint)->motor_speed = -5;
        scene_run(world, 240);
        assert_near(dynamics_get_joint_coordinate(world, joint), -1, 2e-3);
        dynamics_destroy(world);
    }
}

TEST(a_ball_joint_keeps_within_its_cone_and_twist)
{
    World* world = dynamics_create(NULL);
    uint32_t arm = scene_box(world, BODY_DYNAMIC, (Vec3){2, 0.3F, 0.3F}, x_axis);
    uint32_t joint = scene_join(world, JOINT_BALL, DYNAMICS_GROUND, arm, VEC3_NULL, x_axis);
    JointSettings* settings = settings_of(world, joint);
    settings->cone = 0.5F;
    settings->lower = -0.2F;
    settings->upper = 0.3F;
    dynamics_body(world, arm)->linear_damping = 3;
    for (int i = 0; i < 240; i++) {
        dynamics_apply_force(world, arm, VEC3_NULL, (Vec3){20, 0, 0});
        scene_run(world, 1);
    }
    assert_near(scene_position(world, arm).x, cos(0.5), 2e-3);
    assert_near(dynamics_get_joint_coordinate(world, joint), 0.3, 5e-3);
    dynamics_destroy(world);
}

TEST(a_rope_is_slack_until_it_is_taut)
{
    World* world = dynamics_create(NULL);
    uint32_t ball = scene_add(world, BODY_DYNAMIC, geometry_sphere(0.2F), VEC3_NULL);
    JointSettings* settings = settings_of(
        world, scene_join(world, JOINT_DISTANCE, DYNAMICS_GROUND, ball, VEC3_NULL, y_axis));
    settings->lower = 0;
    settings->upper = 3;
    scene_run(world, 30);
    assert_near(dynamics_body(world, ball)->velocity.y, -GRAVITY / 2, 1e-3);
    scene_run(world, 60);
    assert_near(scene_position(world, ball).y, -3, 2e-3);
    dynamics_destroy(world);
}

TEST(a_weld_bears_its_load_and_breaks_under_more)
{
    World* world = dynamics_create(NULL);
    uint32_t wall = scene_box(world, BODY_STATIC, (Vec3){1, 9, 1}, VEC3_NULL);
    uint32_t beam = scene_box(world, BODY_DYNAMIC, (Vec3){4, 0.5F, 0.5F}, (Vec3){2, 0, 0});
    uint32_t id = scene_join(world, JOINT_WELD, wall, beam, VEC3_NULL, x_axis);
    const Joint* joint = &world->state.joints.items[id];
    settings_of(world, id)->break_force = 1010 * GRAVITY * 1.3F;
    scene_run(world, 60);
    assert_near(joint->force.y, 1000 * GRAVITY, 10);
    assert_near(joint->torque.z, 2000 * GRAVITY, 20);
    assert_near(scene_position(world, beam).y, 0, 1e-3);
    assert_int_equal(world->events.count, 0); // They overlap, but do not collide.

    dynamics_set_density(world, beam, 1400);
    scene_run(world, 30);
    assert_true(joint->is_broken);
    assert_int_equal(world->events.items[0].kind, EVENT_BREAK);
    assert_int_equal(world->events.items[1].kind, EVENT_BEGIN);
    assert_true(scene_position(world, beam).y < -0.1F);
    dynamics_destroy(world);
}

TEST(a_chain_holds_together_and_sleeps_as_one)
{
    World* world = dynamics_create(NULL);
    uint32_t last = DYNAMICS_GROUND;
    for (int i = 0; i < 20; i++) {
        uint32_t link = scene_box(world, BODY_DYNAMIC, (Vec3){0.5F, 0.1F, 0.4F},
                                  (Vec3){0.25F + 0.5F * (float)i, 0, 0});
        dynamics_body(world, link)->linear_damping = 1;
        scene_join(world, JOINT_HINGE, last, link, (Vec3){0.5F * (float)i, 0, 0}, z_axis);
        last = link;
    }
    for (int tick = 0; tick < 1200; tick++) {
        scene_run(world, 1);
        assert_true(vec3_length(scene_position(world, last)) < 9.75F * 1.01F);
    }
    assert_near(scene_position(world, last).y, -9.75, 0.05);
    assert_int_equal(world->state.awake.count, 0);
    dynamics_remove_body(world, 10);
    scene_run(world, 30);
    assert_true(scene_position(world, last).y < -10.5F);
    assert_int_equal(world->state.live_joints.count, 18);
    dynamics_destroy(world);
}

TEST(a_grab_brings_a_body_to_its_target)
{
    World* world = dynamics_create(NULL);
    uint32_t box = scene_box(world, BODY_DYNAMIC, unit, VEC3_NULL);
    uint32_t joint =
        scene_join(world, JOINT_GRAB, DYNAMICS_GROUND, box, (Vec3){0.5F, 0.5F, 0}, x_axis);
    dynamics_edit_joint(world, joint)->frames[0].position = (Vec3){3, 4, 5};
    scene_run(world, 300);
    assert_near(dynamics_get_joint_coordinate(world, joint), GRAVITY / 900, 1e-3);
    assert_near(vec3_length(vec3_sub(scene_position(world, box), (Vec3){3, 4, 5})), sqrt(0.5),
                0.02);
    dynamics_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_has_its_period),
        cmocka_unit_test(a_spring_has_its_period_and_its_sag),
        cmocka_unit_test(a_motor_has_its_strength_and_speed_and_stops_at_a_limit),
        cmocka_unit_test(a_ball_joint_keeps_within_its_cone_and_twist),
        cmocka_unit_test(a_rope_is_slack_until_it_is_taut),
        cmocka_unit_test(a_weld_bears_its_load_and_breaks_under_more),
        cmocka_unit_test(a_chain_holds_together_and_sleeps_as_one),
        cmocka_unit_test(a_grab_brings_a_body_to_its_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
