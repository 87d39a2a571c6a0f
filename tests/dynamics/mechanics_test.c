// Single bodies and pairs, against the laws of mechanics.
#include "scene.h"

static const Vec3 unit = {1, 1, 1};

TEST(falls_freely)
{
    World* world = dynamics_create(NULL);
    uint32_t ball = scene_add(world, BODY_DYNAMIC, geometry_sphere(0.5F), VEC3_NULL);
    scene_run(world, 120);
    assert_near(dynamics_body(world, ball)->velocity.y, -2 * GRAVITY, 1e-3);
    assert_near(scene_position(world, ball).y, -2 * GRAVITY, 0.003 * 2 * GRAVITY);
    dynamics_destroy(world);
}

TEST(bounces_to_the_square_of_its_restitution)
{
    for (int i = 0; i < 12; i++) {
        float restitution = i % 2 ? 0.8F : 0.5F, height = 2 + 0.31F * (float)i, peak = 0;
        World* world = dynamics_create(NULL);
        scene_floor(world);
        uint32_t body =
            scene_add(world, BODY_DYNAMIC, scene_form(i < 8 ? FORM_SPHERE : FORM_BOX, 1),
                      (Vec3){0, height + 0.5F, 0});
        dynamics_body(world, body)->restitution = restitution;
        while (dynamics_body(world, body)->velocity.y <= 0 && world->state.tick < 200)
            scene_run(world, 1);
        for (; dynamics_body(world, body)->velocity.y > 0; scene_run(world, 1))
            peak = scene_position(world, body).y - 0.5F;
        float expected = height * restitution * restitution;
        assert_near(peak, expected, 0.03 * expected);
        dynamics_destroy(world);
    }
}

TEST(what_lands_flat_stays_where_it_lands)
{
    for (int i = 0; i < 48; i++) {
        World* world = dynamics_create(NULL);
        scene_add(world, BODY_STATIC, i % 2 ? scene_sheet(100, 1) : scene_sheet(10, 7), VEC3_NULL);
        uint32_t body = scene_add(world, BODY_DYNAMIC, scene_form(FORM_CYLINDER + i % 3, 1),
                                  (Vec3){0, 0.6F + 0.23F * (float)i, 0});
        scene_run(world, 150);
        Pose pose = dynamics_body(world, body)->pose;
        assert_near(vec3_length(vec3_sub(pose.position, (Vec3){0, 0.5F, 0})), 0, 0.002);
        assert_near(vec3_length(quat_to_turn(pose.rotation)), 0, 0.002);
        dynamics_destroy(world);
    }
}

/// Tilting gravity is the same as tilting the floor.
static World* make_slope(float degrees, bool of_triangles)
{
    World* world = dynamics_create(NULL);
    float sine, cosine;
    sine_cosine_degrees(degrees, &sine, &cosine);
    dynamics_set_gravity(world, (Vec3){GRAVITY * sine, -GRAVITY * cosine, 0});
    if (of_triangles)
        scene_add(world, BODY_STATIC, scene_sheet(40, 64), VEC3_NULL);
    else
        scene_floor(world);
    return world;
}

TEST(a_box_slides_from_the_angle_of_friction)
{
    const double degree = 3.14159265358979 / 180, critical = atan(0.6) / degree;
    for (int side = -1; side <= 1; side += 2) {
        double angle = critical + 0.5 * side;
        World* world = make_slope((float)angle, false);
        uint32_t box = scene_add_turned(world, BODY_DYNAMIC, geometry_box((Vec3){1, 0.4F, 1}),
                                        (Vec3){0, 0.2F, 0}, (Vec3){0, 25, 0});
        scene_run(world, 180);
        double speed = 3 * GRAVITY * MAX(sin(angle * degree) - 0.6 * cos(angle * degree), 0);
        assert_near(dynamics_body(world, box)->velocity.x, speed, 0.05 * speed + 1e-3);
        assert_near(scene_position(world, box).x, 1.5 * speed, 0.1 * speed + 2e-3);
        dynamics_destroy(world);
    }
}

TEST(round_things_roll_smoothly_down_a_slope)
{
    for (int i = 0; i < 4; i++) {
        bool is_ball = i % 2;
        World* world = make_slope(15, i / 2);
        uint32_t id = scene_add_turned(world, BODY_DYNAMIC,
                                       scene_form(is_ball ? FORM_SPHERE : FORM_CYLINDER, 1),
                                       (Vec3){-10, 0.5F, 0.1F}, (Vec3){90, 0, 0});
        const Body* body = dynamics_body(world, id);
        for (int tick = 0; tick < 240; tick++) {
            scene_run(world, 1);
            assert_near(body->pose.position.y, 0.5, 1e-3);
        }
        double speed = 4 * world->state.gravity.x / (is_ball ? 1.4 : 1.5);
        assert_near(body->velocity.x, speed, 0.005 * speed);
        assert_near(body->spin.z * -0.5, speed, 0.005 * speed);
        assert_near(body->pose.position.z, 0.1, 0.02);
        dynamics_destroy(world);
    }
}

static Vec3 momentum_of(const World* world, uint32_t a, uint32_t b)
{
    const Body *first = dynamics_body(world, a), *second = dynamics_body(world, b);
    return vec3_add_scaled(vec3_scale(first->velocity, first->mass), second->velocity,
                           second->mass);
}

TEST(every_pair_collides_and_keeps_its_momentum)
{
    uint64_t seed = 1;
    for (int pair = 0; pair < FORM_COUNT * FORM_COUNT; pair++) {
        World* world = dynamics_create(NULL);
        dynamics_set_gravity(world, VEC3_NULL);
        uint32_t a = scene_add_turned(world, BODY_DYNAMIC, scene_form(pair / FORM_COUNT, 1),
                                      (Vec3){-2, 0, 0}, random_vector(&seed, 180));
        uint32_t b = scene_add_turned(world, BODY_DYNAMIC, scene_form(pair % FORM_COUNT, 1.3F),
                                      VEC3_NULL, random_vector(&seed, 180));
        scene_push(world, a, (Vec3){6, 0, 0});
        Vec3 before = momentum_of(world, a, b);
        scene_run(world, 40);
        assert_near(vec3_length(vec3_sub(momentum_of(world, a, b), before)), 0, 1e-5 * before.x);
        assert_true(dynamics_body(world, b)->velocity.x > 0.1F);
        assert_true(dynamics_body(world, a)->velocity.x > -1);
        dynamics_destroy(world);
    }
}

TEST(elastic_balls_share_speed_by_mass)
{
    World* world = dynamics_create(NULL);
    dynamics_set_gravity(world, VEC3_NULL);
    uint32_t a = scene_add(world, BODY_DYNAMIC, geometry_sphere(0.5F), (Vec3){-2, 0, 0});
    uint32_t b = scene_add(world, BODY_DYNAMIC, geometry_sphere(0.5F), VEC3_NULL);
    dynamics_set_density(world, b, 3000);
    dynamics_body(world, a)->restitution = 1;
    scene_push(world, a, (Vec3){4, 0, 0});
    scene_run(world, 40);
    assert_near(dynamics_body(world, a)->velocity.x, -2, 0.002);
    assert_near(dynamics_body(world, b)->velocity.x, 2, 0.002);
    dynamics_destroy(world);
}

TEST(forces_and_impulses_follow_mass_and_inertia)
{
    World* world = dynamics_create(NULL);
    dynamics_set_gravity(world, VEC3_NULL);
    uint32_t id = scene_box(world, BODY_DYNAMIC, unit, VEC3_NULL);
    assert_true(
        dynamics_add_shape(world, id, geometry_box(unit), (Pose){{1, 0, 0}, QUAT_IDENTITY}));
    Body* body = dynamics_body(world, id);
    const double inertia = 2000 * (4 + 1) / 12.0; // As one box, 2 by 1 by 1.
    assert_near(body->mass, 2000, 0.01);
    dynamics_apply_impulse(world, id, (Vec3){0, 500, 0}, (Vec3){0, 0, 100});
    for (int i = 0; i < 60; i++) {
        dynamics_apply_force(world, id, (Vec3){0, 1000, 0}, (Vec3){0, 0, 300});
        scene_run(world, 1);
    }
    assert_near(body->velocity.y, 1500 / 2000.0, 1e-4);
    assert_near(body->spin.z, 400 / inertia, 1e-4);
    assert_near(body->center.x, 0.5, 1e-4);
    assert_near(quat_to_turn(body->pose.rotation).z, 250 / inertia, 2e-3);

    body->linear_damping = 1;
    scene_run(world, 60);
    assert_near(body->velocity.y, 0.75 * exp(-1), 1e-3);
    dynamics_destroy(world);
}

TEST(locked_bodies_stay_in_their_plane)
{
    uint64_t seed = 2;
    World* world = dynamics_create(NULL);
    scene_add_turned(world, BODY_STATIC, geometry_box((Vec3){50, 1, 50}), VEC3_NULL,
                     (Vec3){20, 0, 0});
    for (int i = 0; i < 15; i++) {
        Vec3 place = {random_between(&seed, -1, 1), 2 + 1.5F * (float)i, 0};
        uint32_t body = scene_add(world, BODY_DYNAMIC, scene_form(i % FORM_COUNT, 1), place);
        dynamics_set_locks(world, body, LOCK_Z, LOCK_X | LOCK_Y);
    }
    scene_run(world, 240);
    for (uint32_t i = 2; i < 17; i++) {
        Pose pose = dynamics_body(world, i)->pose;
        assert_near(pose.position.z, 0, 1e-6);
        assert_true(pose.rotation.x == 0 && pose.rotation.y == 0 && pose.position.y > 0.5F);
    }
    dynamics_destroy(world);
}

TEST(a_bullet_passes_through_nothing)
{
    uint64_t seed = 3;
    for (int i = 0; i < 400; i++) {
        World* world = dynamics_create(NULL);
        int wall = i % 4;
        scene_add(world, wall == 3 ? BODY_DYNAMIC : BODY_STATIC,
                  wall < 2 ? scene_sheet(30, wall ? 20 : 1) : geometry_box((Vec3){30, 0.01F, 30}),
                  VEC3_NULL);
        dynamics_set_gravity(world, VEC3_NULL);
        Vec3 aim = random_vector(&seed, 1);
        aim = vec3_normalize((Vec3){aim.x, -1, aim.z});
        uint32_t bullet = scene_add_turned(
            world, BODY_DYNAMIC, scene_form(i % 8 < 4 ? FORM_SPHERE : i / 8 % FORM_COUNT, 0.1F),
            vec3_scale(aim, random_between(&seed, -9, -1)), random_vector(&seed, 180));
        scene_push(world, bullet, vec3_scale(aim, 200));
        for (int tick = 0; tick < 5; tick++) {
            scene_run(world, 1);
            Vec3 p = pose_local_point(dynamics_body(world, 1)->pose, scene_position(world, bullet));
            if (p.y < 0 && fabsf(p.x) < 15 && fabsf(p.z) < 15)
                fail_msg("bullet %d is at height %g after tick %d", i, p.y, tick);
        }
        dynamics_destroy(world);
    }
}

static void slide_over(int floor, int form, Vec3 velocity, Vec3 euler)
{
    World* world = dynamics_create(NULL);
    if (floor == 0)
        scene_add(world, BODY_STATIC, scene_sheet(24, 96), VEC3_NULL);
    for (int side = -1; side <= 1 && floor; side += 2)
        scene_add(world, BODY_STATIC,
                  floor == 1 ? geometry_box((Vec3){12, 1, 24}) : scene_sheet(12, 1),
                  (Vec3){6.0F * (float)side, floor == 1 ? -0.5F : 0, 0});
    float height = form == FORM_CAPSULE && euler.x ? 0.25F : 0.5F;
    uint32_t id = scene_add_turned(world, BODY_DYNAMIC, scene_form(form, 1),
                                   (Vec3){-0.6F - velocity.x / 3, height, 0}, euler);
    Body* body = dynamics_body(world, id);
    body->friction = 0;
    scene_push(world, id, velocity);
    for (int tick = 0; body->pose.position.x < 0.7F; tick++) {
        scene_run(world, 1);
        float error =
            vec3_length(vec3_sub((Vec3){body->velocity.x, 0, body->velocity.z}, velocity));
        if (fabsf(body->pose.position.y - height) > 0.002F || error > 0.01F * vec3_length(velocity))
            fail_msg(
                "form %d on floor %d at %g m/s, turned %g, tick %d: height %g, speed off by %g",
                form, floor, velocity.x, euler.x + euler.y, tick, body->pose.position.y, error);
    }
    dynamics_destroy(world);
}

TEST(nothing_catches_on_a_seam)
{
    const Vec3 velocities[] = {{0.5F, 0, 0}, {3, 0, 2}, {7, 0, 0}, {20, 0, -3}};
    const Vec3 turns[] = {{0, 0, 0}, {0, 30, 0}, {90, 0, 0}};
    for (int floor = 0; floor < 3; floor++)
        for (int form = 0; form < FORM_COUNT; form++)
            for (size_t i = 0; i < COUNT_OF(velocities) * COUNT_OF(turns); i++)
                slide_over(floor, form, velocities[i / COUNT_OF(turns)],
                           turns[i % COUNT_OF(turns)]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(falls_freely),
        cmocka_unit_test(bounces_to_the_square_of_its_restitution),
        cmocka_unit_test(what_lands_flat_stays_where_it_lands),
        cmocka_unit_test(a_box_slides_from_the_angle_of_friction),
        cmocka_unit_test(round_things_roll_smoothly_down_a_slope),
        cmocka_unit_test(every_pair_collides_and_keeps_its_momentum),
        cmocka_unit_test(elastic_balls_share_speed_by_mass),
        cmocka_unit_test(forces_and_impulses_follow_mass_and_inertia),
        cmocka_unit_test(locked_bodies_stay_in_their_plane),
        cmocka_unit_test(a_bullet_passes_through_nothing),
        cmocka_unit_test(nothing_catches_on_a_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
