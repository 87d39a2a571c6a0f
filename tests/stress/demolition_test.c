// Objects are destroyed in mid-frame: while bound, while batched, within callbacks, and between
// their draws and the submit.
#include "support/test.h"

#include "base/log.h"
#include "base/memory.h"
#include "tour.h"

#include <stdlib.h>

enum { EVERYTHING = TOUR_MOST_OBJECTS };

static NatinyWindow window;

/// What is destroyed, and at which of a visit's interruptions.
static struct {
    size_t place;
    int moments_left;
    bool found; ///< Whether the visit had an object in that place.
} demolition;

static void demolish(Visit* visit)
{
    if (demolition.moments_left-- != 0)
        return;
    demolition.found = demolition.place == EVERYTHING || visit->destroyers[demolition.place];
    if (demolition.place == EVERYTHING)
        tour_destroy(visit);
    else
        tour_destroy_object(visit, demolition.place);
}

/// Returns how many moments there were to destroy it at.
static int demolish_at_each_moment(const Part* part, size_t place)
{
    for (int moment = 0;; moment++) {
        Visit visit = {.part = part, .interrupt = demolish};
        demolition.place = place;
        demolition.moments_left = moment;
        demolition.found = false;
        tour_run(window, 2, tour_play, &visit);
        tour_destroy(&visit);
        if (!demolition.found)
            return moment;
    }
}

TEST(any_object_may_go_at_any_moment)
{
    int demolitions = 0;
    for (const Part* part = tour_parts; part < tour_parts + tour_part_count; part++) {
        tour_visit(window, part);
        uint64_t usual = tour_look(window);

        for (size_t place = 0; place <= EVERYTHING; place++)
            demolitions += demolish_at_each_moment(part, place);

        natiny_clear_error();
        tour_visit(window, part);
        assert_string_equal(natiny_get_error(), "");
        if (tour_look(window) != usual)
            fail_msg("%s draws something else afterwards", part->name);
    }
    assert_in_range(demolitions, 300, INT32_MAX);
}

/// Others then take the memory and the driver's names that the objects had.
static void play_and_replace(int number, void* userdata)
{
    Visit* visits = userdata;
    tour_play(number, &visits[0]);
    if (number == 1) {
        tour_destroy(&visits[0]);
        visits[1].part->create(&visits[1]);
    }
}

TEST(what_was_drawn_outlives_what_it_was_drawn_with)
{
    for (const Part* part = tour_parts; part < tour_parts + tour_part_count; part++) {
        tour_visit(window, part);
        uint64_t usual = tour_look(window);
        Visit visits[] = {{part}, {part, 777}};
        tour_run(window, 2, play_and_replace, visits);
        tour_destroy(&visits[1]);
        if (tour_look(window) != usual)
            fail_msg("the picture of %s changed", part->name);
        assert_string_equal(natiny_get_error(), "");
    }
}

static void (*ending)(void);

static void end_at_moment(Visit* visit)
{
    (void)visit;
    if (demolition.moments_left-- == 0)
        ending();
}

static void close_window(void)
{
    natiny_window_destroy(window);
}

static void restart(void)
{
    natiny_reload_restart();
    natiny_reload_reset();
}

/// Returns false if a visit has no such moment.
static bool end_at(const Part* part, int moment, bool in_loop)
{
    assert_true(natiny_backend_init(NATINY_BACKEND_AUTO));
    window = tour_start();
    Visit visit = {.part = part, .interrupt = end_at_moment};
    demolition.moments_left = moment;
    if (in_loop) {
        tour_run(window, 2, tour_play, &visit);
    } else { // Here nothing waits for the end of a frame.
        natiny_window_bind(window);
        tour_play(0, &visit);
        natiny_window_unbind();
    }
    tour_destroy(&visit);
    natiny_backend_shutdown();
    if (memory_get_stats().live_blocks)
        fail_msg("%s leaks when it is ended at moment %d", part->name, moment);
    return demolition.moments_left < 0;
}

TEST(a_whole_module_or_the_engine_may_go_at_any_moment)
{
    static void (*const endings[])(void) = {
        natiny_backend_shutdown,
        natiny_physics_shutdown,
        natiny_audio_shutdown,
        natiny_resource_shutdown,
        close_window,
        restart,
    };
    natiny_backend_shutdown();
    log_set_muted(true);
    for (size_t i = 0; i < 2 * COUNT_OF(endings); i++) {
        ending = endings[i / 2];
        for (const Part* part = tour_parts; part < tour_parts + tour_part_count; part++)
            for (int moment = 0; end_at(part, moment, i % 2); moment++)
                continue;
    }
    log_set_muted(false);
}

static int start(void** state)
{
    (void)state;
    window = natiny_backend_init(NATINY_BACKEND_AUTO) ? tour_start() : 0;
    return !window;
}

static int stop(void** state)
{
    (void)state;
    natiny_backend_shutdown();
    return memory_get_stats().live_blocks != 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_was_drawn_outlives_what_it_was_drawn_with),
        cmocka_unit_test(any_object_may_go_at_any_moment),
        cmocka_unit_test(a_whole_module_or_the_engine_may_go_at_any_moment),
    };
    if (tour_has_driver() && !getenv("STRESS_EVERY")) // It starts the driver hundreds of times.
        cmocka_set_skip_filter("a_whole_*");
    return cmocka_run_group_tests(tests, start, stop);
}
