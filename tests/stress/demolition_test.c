// Objects are destroyed in mid-frame: while bound, while batched, within callbacks, and between
// their draws and the submit.
#include "support/test.h"

#include "base/log.h"
#include "base/memory.h"
#include "tour.h"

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

        log_set_muted(true); // The visit goes on with the dead handles.
        for (size_t place = 0; place <= EVERYTHING; place++)
            demolitions += demolish_at_each_moment(part, place);
        log_set_muted(false);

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
    };
    return cmocka_run_group_tests(tests, start, stop);
}
