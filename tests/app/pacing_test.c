// The loop's pace where presenting does not wait, on a clock that only work and sleep advance.
#include "support/test.h"

#include "natiny.h"

#include <stdlib.h>

enum { FRAMES = 200, STALLED_FRAME = 100 };

static const double oversleep = 0.0002, tolerance = 1e-5;

static double now = 1000, slept;
static float dts[FRAMES];

// NOLINTBEGIN(bugprone-reserved-identifier,cert-*,misc-use-internal-linkage,readability-identifier-naming)
double __wrap_clock_now(void);
void __wrap_clock_sleep(double seconds);

double __wrap_clock_now(void)
{
    return now;
}

void __wrap_clock_sleep(double seconds)
{
    if (seconds > 0) {
        now += seconds + oversleep;
        slept += seconds;
    }
}
// NOLINTEND(bugprone-reserved-identifier,cert-*,misc-use-internal-linkage,readability-identifier-naming)

static void work_unevenly(float dt, void* userdata)
{
    int* frame = userdata;
    dts[*frame] = dt;
    now += *frame == STALLED_FRAME ? 0.1 : 0.001 * (*frame % 3);
    if (++*frame == FRAMES)
        natiny_backend_quit();
}

/// The frames are evenly spaced and mostly asleep, and those after a stall do not catch up.
static void check_pace(double period)
{
    double start = now;
    slept = 0;
    natiny_backend_loop(work_unevenly, &(int){0});
    for (int frame = 3; frame < FRAMES; frame++)
        if (frame != STALLED_FRAME + 1)
            assert_float_equal(dts[frame], period + (frame == STALLED_FRAME + 2) * oversleep,
                               tolerance);
    assert_true(slept > 0.8 * (now - start));
    natiny_backend_shutdown();
}

static NatinyWindow start_with_window(void)
{
    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    return natiny_window_create("pace", 8, 8);
}

TEST(a_loop_with_no_window_sleeps)
{
    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    check_pace(0.015);
}

TEST(a_window_that_nobody_sees_sleeps)
{
    start_with_window();
    check_pace(0.015);
}

TEST(a_minimised_window_sleeps_even_without_vsync)
{
    NatinyWindow window = start_with_window();
    natiny_window_set_vsync(window, false);
    natiny_window_set_state(window, NATINY_WINDOW_STATE_MINIMIZED);
    check_pace(0.015);
}

TEST(a_cap_is_kept_exactly)
{
    natiny_window_set_vsync(start_with_window(), false);
    natiny_backend_set_frame_cap(100);
    check_pace(0.01);
}

int main(void)
{
    unsetenv("NATINY_HEADLESS");
    unsetenv("NATINY_VSYNC");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_with_no_window_sleeps),
        cmocka_unit_test(a_window_that_nobody_sees_sleeps),
        cmocka_unit_test(a_minimised_window_sleeps_even_without_vsync),
        cmocka_unit_test(a_cap_is_kept_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
