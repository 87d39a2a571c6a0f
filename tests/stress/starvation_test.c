// Each allocation of the tour fails in turn: alone, and with all that follow it. Nothing crashes or
// leaks, and once there is memory again the engine draws what it would have, with no new start.
#include "support/test.h"

#include "base/log.h"
#include "base/memory.h"
#include "famine.h"
#include "tour.h"

#include <stdlib.h>

typedef struct {
    uint64_t picture;
    uint32_t draw_calls;
} Outcome;

static Outcome visit(NatinyWindow window, const Part* part)
{
    natiny_clear_error();
    tour_visit(window, part);
    return (Outcome){tour_look(window), natiny_window_get_render_calls(window)};
}

/// Returns false if the visit takes too few allocations to reach this round's.
static bool starve(NatinyWindow window, const Part* part, Outcome usual, size_t round)
{
    famine_begin(round);
    tour_visit(window, part);
    bool starved = famine_end();

    Outcome later = visit(window, part);
    if (*natiny_get_error())
        fail_msg("%s fails after round %zu: %s", part->name, round, natiny_get_error());
    if (later.picture != usual.picture || later.draw_calls != usual.draw_calls)
        fail_msg("%s draws something else after round %zu", part->name, round);
    return starved;
}

static NatinyWindow start(void)
{
    assert_true(natiny_backend_init(NATINY_BACKEND_AUTO));
    return tour_start();
}

/// A new engine each time, so that what is made on first use gets to fail too.
TEST(any_allocation_may_fail)
{
    for (const Part* part = tour_parts; part < tour_parts + tour_part_count; part++) {
        Outcome usual = visit(start(), part);
        assert_string_equal(natiny_get_error(), "");
        natiny_backend_shutdown();
        bool starved = true;
        for (size_t round = 0; starved; round = famine_next(round)) {
            starved = starve(start(), part, usual, round);
            natiny_backend_shutdown();
            if (memory_get_stats().live_blocks)
                fail_msg("%s leaks in round %zu", part->name, round);
        }
    }
}

TEST(starting_and_stopping_may_run_out)
{
    bool starved = true;
    for (size_t round = 0; starved; round++) {
        famine_begin(round);
        if (natiny_backend_init(NATINY_BACKEND_AUTO))
            tour_visit(tour_start(), &tour_parts[0]);
        natiny_backend_shutdown();
        starved = famine_end();
        assert_int_equal(memory_get_stats().live_blocks, 0);
    }
}

/// For the real backends, whose drivers are too slow to start for each round.
TEST(a_running_device_outlives_every_failure)
{
    NatinyWindow window = start();
    for (const Part* part = tour_parts; part < tour_parts + tour_part_count; part++) {
        Outcome usual = visit(window, part);
        for (size_t round = 0; starve(window, part, usual, round);)
            round = famine_next(round) + (getenv("STRESS_EVERY") ? 0 : 10);
    }
    natiny_backend_shutdown();
    assert_int_equal(memory_get_stats().live_blocks, 0);
}

static int recover(void** state)
{
    (void)state;
    famine_end();
    natiny_backend_shutdown();
    return 0;
}

int main(void)
{
    log_set_muted(true);
    const struct CMUnitTest without_a_driver[] = {
        cmocka_unit_test_teardown(any_allocation_may_fail, recover),
        cmocka_unit_test_teardown(starting_and_stopping_may_run_out, recover),
    };
    const struct CMUnitTest with_one[] = {
        cmocka_unit_test_teardown(a_running_device_outlives_every_failure, recover),
    };
    return tour_has_driver() ? cmocka_run_group_tests(with_one, NULL, NULL)
                             : cmocka_run_group_tests(without_a_driver, NULL, NULL);
}
