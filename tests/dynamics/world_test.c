// What holds of a whole world: determinism, saved states, its bookkeeping, and its use of memory.
#include "dynamics/world.h"
#include "scene.h"

static uint64_t run_jumble(uint32_t threads, bool wide)
{
    Jobs* jobs = jobs_create(threads);
    World* world = dynamics_create(jobs);
    world->is_wide &= wide;
    scene_jumble(world, 300);
    scene_run(world, 120);
    uint64_t hash = scene_hash(world) + world->events.count;
    dynamics_destroy(world);
    jobs_destroy(jobs);
    return hash;
}

TEST(results_are_the_same_on_any_threads_and_lanes)
{
    uint64_t expected = run_jumble(1, true);
    assert_int_equal(run_jumble(1, false), expected);
    assert_int_equal(run_jumble(2, true), expected);
    assert_int_equal(run_jumble(5, false), expected);
}

/// Towers of three stand apart on a floor, or on a lift, with a pendulum over each row's last.
static uint64_t run_towers(uint32_t threads, bool wide)
{
    enum { ROWS = 30, COLUMNS = 30 };
    Jobs* jobs = jobs_create(threads);
    World* world = dynamics_create(jobs);
    world->is_wide &= wide;
    scene_floor(world);
    uint32_t lift =
        scene_box(world, BODY_KINEMATIC, (Vec3){2, 1, 2 * ROWS}, (Vec3){0, -0.5F, ROWS - 1});
    scene_push(world, lift, (Vec3){0, 0.5F, 0});
    uint32_t tops[ROWS][COLUMNS], bobs[ROWS];
    for (int row = 0; row < ROWS; row++) {
        Vec3 at = {.z = 2 * (float)row};
        for (int i = 0; i < 3 * COLUMNS; i++) {
            int column = i / 3;
            at = (Vec3){2 * (float)column, 0.5F + (float)(i % 3), at.z};
            tops[row][column] = scene_box(world, BODY_DYNAMIC, (Vec3){1, 1, 1}, at);
        }
        bobs[row] =
            scene_add(world, BODY_DYNAMIC, geometry_sphere(0.5F), (Vec3){at.x + 2, 9, at.z});
        scene_join(world, JOINT_BALL, DYNAMICS_GROUND, bobs[row], (Vec3){at.x, 9, at.z},
                   (Vec3){0, 0, 1});
    }
    scene_run(world, 15);

    assert_true(world->scratch->groups.count >= 4);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++)
            assert_near(scene_position(world, tops[row][column]).y, column ? 2.5 : 2.625, 0.02);
        Vec3 pivot = {2 * (COLUMNS - 1), 9, 2 * (float)row};
        assert_near(vec3_length(vec3_sub(scene_position(world, bobs[row]), pivot)), 2, 0.01);
        assert_true(scene_position(world, bobs[row]).y < 8.8F);
    }
    uint64_t hash = scene_hash(world);
    dynamics_destroy(world);
    jobs_destroy(jobs);
    return hash;
}

TEST(a_world_that_is_solved_in_groups_is_right_and_the_same_on_any_threads_and_lanes)
{
    uint64_t expected = run_towers(1, true);
    assert_int_equal(run_towers(2, false), expected);
    assert_int_equal(run_towers(5, true), expected);
}

TEST(a_heap_stays_in_its_bowl_and_calms_down)
{
    World* world = dynamics_create(NULL);
    scene_jumble(world, 150);
    dynamics_remove_body(world, 2);
    dynamics_remove_body(world, 3);
    for (uint32_t i = 4; i < 154; i++)
        dynamics_body(world, i)->angular_damping = 2; // Or the balls roll on.
    scene_run(world, 600);
    for (uint32_t i = 4; i < 154; i++) {
        Probe ray = {geometry_sphere(0), {scene_position(world, i), QUAT_IDENTITY}, 2};
        Hit hit;
        dynamics_body(world, 1)->layers = 3;
        assert_true(dynamics_cast(world, &ray, (Vec3){0, -1, 0}, 99, &hit));
        assert_true(hit.distance > 0.19F);
        assert_near(vec3_length(dynamics_body(world, i)->velocity), 0, 0.5);
    }
    dynamics_destroy(world);
}

TEST(a_restored_world_runs_the_same_again)
{
    World* world = dynamics_create(NULL);
    WorldState saved = {0};
    scene_jumble(world, 60);
    scene_run(world, 50);
    assert_true(dynamics_save(world, &saved));
    scene_run(world, 60);
    uint64_t expected = scene_hash(world);

    uint32_t extra = scene_add(world, BODY_DYNAMIC, scene_form(FORM_HULL, 3), (Vec3){0, 2, 0});
    scene_run(world, 10);
    assert_false(dynamics_restore(world, &saved));
    dynamics_remove_body(world, extra);
    assert_true(dynamics_restore(world, &saved));
    scene_run(world, 60);
    assert_int_equal(scene_hash(world), expected);

    dynamics_remove_body(world, 9);
    scene_add(world, BODY_DYNAMIC, geometry_sphere(1), VEC3_NULL);
    assert_false(dynamics_restore(world, &saved));
    dynamics_free_state(&saved);
    dynamics_destroy(world);
}

/// Two shapes never have two contacts, and those of two solid bodies that are close have one.
static void check_pairs(const World* world)
{
    const IdSet* shapes = &world->state.live_shapes;
    for (uint32_t i = 0; i < shapes->count; i++) {
        for (uint32_t k = 0; k < i; k++) {
            uint32_t ids[2] = {shapes->ids.items[i], shapes->ids.items[k]};
            const Shape *first = world_shape(world, ids[0]), *second = world_shape(world, ids[1]);
            const Body *a = dynamics_body(world, first->body),
                       *b = dynamics_body(world, second->body);
            int count = 0;
            for (uint32_t link = a->first_contact; link != DYNAMICS_NONE;
                 link = world_next_link(world, link)) {
                const Contact* contact = world_contact(world, link / 2);
                count +=
                    contact->shapes[link % 2] == ids[0] && contact->shapes[!(link % 2)] == ids[1];
            }
            bool due = a != b && aabb_overlap(&first->paired, &second->paired) &&
                       bodies_may_meet(a, b) && !a->is_sensor && !b->is_sensor &&
                       (a->type == BODY_DYNAMIC || b->type == BODY_DYNAMIC) &&
                       !joint_connects(world, first->body, second->body);
            assert_in_range(count, due, 1);
        }
    }
}

static void meddle(World* world, uint64_t* seed)
{
    const IdSet* live = &world->state.live_bodies;
    uint32_t body = live->ids.items[1 + random_below(seed, live->count - 1)];
    uint32_t other = live->ids.items[random_below(seed, live->count)],
             choice = random_below(seed, 10);
    Vec3 v = random_vector(seed, 4);
    if (choice == 0) {
        dynamics_remove_body(world, body);
        scene_add(world, BODY_DYNAMIC, scene_form((int)random_below(seed, FORM_COUNT), 1), v);
    } else if (choice == 1) {
        dynamics_set_type(world, body, (BodyType)random_below(seed, 3));
    } else if (choice == 2) {
        dynamics_set_filter(world, body, 1 + random_below(seed, 3), 1 + random_below(seed, 3));
    } else if (choice == 3) {
        dynamics_set_sensor(world, body, v.x > 2);
    } else if (choice == 4) {
        dynamics_sleep(world, body);
    } else if (choice == 5 && other != body) {
        scene_join(world, (JointKind)random_below(seed, JOINT_GRAB), other, body, v,
                   vec3_normalize(v));
    } else if (choice == 6) {
        dynamics_set_locks(world, body, random_below(seed, 8), random_below(seed, 8));
    } else if (choice == 7) {
        dynamics_set_density(world, body, v.x > 0 ? 1e7F : 1e-3F);
        dynamics_apply_force(world, body, vec3_scale(v, 1e14F), vec3_scale(v, 1e14F));
    } else {
        dynamics_set_pose(world, body, scene_pose(v, vec3_scale(v, 40)));
    }
}

TEST(random_changes_leave_it_sound)
{
    for (uint64_t seed = 1, round = 0; round < 4; round++) {
        World* world = dynamics_create(NULL);
        scene_jumble(world, 30);
        for (int tick = 0; tick < 250; tick++) {
            meddle(world, &seed);
            meddle(world, &seed);
            scene_run(world, 1);
            check_pairs(world);
        }
        int balance = 0;
        while (world->state.live_bodies.count > 1) {
            uint32_t body = world->state.live_bodies.ids.items[1];
            assert_true(vec3_is_finite(scene_position(world, body)));
            dynamics_remove_body(world, body);
        }
        for (size_t i = 0; i < world->events.count; i++)
            balance += world->events.items[i].kind == EVENT_BEGIN ? 1 : -1;
        assert_int_equal(balance, 0);
        assert_int_equal(world->state.live_contacts.count + world->state.live_joints.count, 0);
        dynamics_destroy(world);
    }
}

TEST(a_tick_that_runs_out_of_memory_can_be_tried_again)
{
    size_t before = memory_get_stats().live_bytes;
    for (size_t successes = 0, failures = 1; failures; successes++) {
        World* world = dynamics_create(NULL);
        scene_jumble(world, 20);
        for (uint32_t body = 4; body < 24; body++)
            dynamics_set_pose(world, body, (Pose){{0.4F * (float)body - 5, 1, 0}, QUAT_IDENTITY});
        memory_fail_after(successes);
        failures = !dynamics_step(world);
        memory_fail_after(SIZE_MAX);
        scene_run(world, 1);
        check_pairs(world);
        dynamics_destroy(world);
        assert_int_equal(memory_get_stats().live_bytes, before);
    }
}

TEST(a_steady_tick_allocates_nothing)
{
    World* world = dynamics_create(NULL);
    WorldState saved = {0};
    scene_jumble(world, 40);
    assert_true(dynamics_save(world, &saved));
    size_t calls = 0;
    for (int round = 0; round < 2; round++) {
        calls = memory_get_stats().calls;
        for (int tick = 0; tick < 90; tick++, world->events.count = 0)
            scene_run(world, 1);
        assert_true(dynamics_restore(world, &saved));
    }
    assert_int_equal(memory_get_stats().calls, calls);
    dynamics_free_state(&saved);
    dynamics_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_are_the_same_on_any_threads_and_lanes),
        cmocka_unit_test(
            a_world_that_is_solved_in_groups_is_right_and_the_same_on_any_threads_and_lanes),
        cmocka_unit_test(a_heap_stays_in_its_bowl_and_calms_down),
        cmocka_unit_test(a_restored_world_runs_the_same_again),
        cmocka_unit_test(random_changes_leave_it_sound),
        cmocka_unit_test(a_tick_that_runs_out_of_memory_can_be_tried_again),
        cmocka_unit_test(a_steady_tick_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
