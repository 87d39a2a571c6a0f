// What only C can check: long frames, failed allocations, and results that are NULL.
#include "support/test.h"

#include "base/hooks.h"
#include "base/log.h"
#include "base/memory.h"
#include "natiny/character.h"
#include "natiny/joint.h"
#include "natiny/physics.h"

static void count_tick(float dt, void* count)
{
    (void)dt;
    ++*(int*)count;
}

TEST(a_long_frame_is_capped_and_leaves_the_speed_alone)
{
    int ticks = 0;
    float speed;
    assert_true(natiny_physics_init());
    natiny_physics_set_tick_callback(count_tick, &ticks);
    NatinyBody ball = natiny_physics_sphere(1);
    natiny_physics_set_velocity(ball, 5, 0, 0);
    hooks_run_before_frame(3);
    assert_int_equal(ticks, 15);
    hooks_run_before_frame(0.016666F);
    assert_int_equal(ticks, 16);
    natiny_physics_get_velocity(ball, &speed, NULL, NULL);
    assert_true(speed == 5);
    hooks_run_shutdown();
}

TEST(results_may_be_null_or_short)
{
    assert_true(natiny_physics_init());
    NatinyBody bodies[2] = {0};
    natiny_physics_sphere(1);
    natiny_physics_sphere(1);
    assert_int_equal(natiny_physics_overlap_sphere(1, 0, 0, 0, 1, bodies, 1), 2);
    assert_true(bodies[0] && !bodies[1]);
    assert_true(natiny_physics_raycast(0, 5, 0, 0, -1, 0, 9, NULL));
    NatinyRaycastHit hit = {.body = 1, .distance = 1};
    assert_false(natiny_physics_raycast(0, 5, 0, 0, 1, 0, 9, &hit));
    assert_true(hit.body == 0 && hit.distance == 0);
    hooks_run_shutdown();
}

TEST(any_allocation_may_fail)
{
    size_t before = memory_get_stats().live_bytes;
    log_set_muted(true);
    for (size_t successes = 0, calls = 1; successes < calls; successes++) {
        calls = memory_get_stats().calls;
        memory_fail_after(successes);
        natiny_physics_init();
        natiny_physics_plane(9, 9);
        NatinyBody box = natiny_physics_cube(1, 1, 1);
        natiny_physics_add_sphere(box, 1, 1, 0, 0);
        natiny_joint_ball(natiny_character_create(0.3F, 2), box, 0, 0, 0, 0, 1, 0);
        NatinySnapshot snapshot = natiny_physics_save_snapshot(0);
        natiny_physics_step(2);
        natiny_physics_save_snapshot(snapshot);
        natiny_physics_restore_snapshot(snapshot);
        natiny_physics_step(2);
        memory_fail_after(SIZE_MAX);
        calls = memory_get_stats().calls - calls;
        hooks_run_shutdown();
        assert_int_equal(memory_get_stats().live_bytes, before);
    }
    log_set_muted(false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_frame_is_capped_and_leaves_the_speed_alone),
        cmocka_unit_test(results_may_be_null_or_short),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
