// The engine is started, taken on the whole tour and shut down, over and over, with nothing left.
//
// Usage: stress_cycles_test CYCLES
#include "support/scratch.h"

#include "base/memory.h"
#include "tour.h"

#include <dirent.h>
#include <stdlib.h>
#include <unistd.h>

enum { HEAP_SLACK = 16384 };

static long cycles;

static size_t count_entries(const char* folder)
{
    DIR* entries = opendir(folder);
    assert_non_null(entries);
    size_t count = 0;
    while (readdir(entries))
        count++;
    closedir(entries);
    return count;
}

/// A thread is listed for a moment after it was joined, so this waits for there to be just `most`.
static size_t count_threads(size_t most)
{
    for (int tries = 0; tries < 3000 && count_entries("/proc/self/task") > most; tries++)
        usleep(10000);
    return count_entries("/proc/self/task");
}

/// The objects are left for the shutdown to destroy, with their work under way.
static void frame(int number, void* userdata)
{
    (void)number;
    Visit* visits = userdata;
    for (size_t i = 0; i < tour_part_count; i++) {
        if (!visits[i].part) {
            visits[i] = (Visit){.part = &tour_parts[i]};
            tour_parts[i].create(&visits[i]);
        }
        tour_parts[i].use(&visits[i]);
    }
}

static void shut_down(Visit* visit)
{
    (void)visit;
    natiny_backend_shutdown();
}

static void run_cycle(long number)
{
    Visit* visits = calloc(tour_part_count, sizeof *visits);
    assert_true(natiny_backend_init(NATINY_BACKEND_AUTO));
    NatinyWindow window = tour_start();
    tour_run(window, 2, frame, visits);
    if (number % 2) { // From within a timer, a tick or the like.
        for (size_t i = 0; i < tour_part_count; i++)
            visits[i].interrupt = shut_down;
        tour_run(window, 2, frame, visits);
        assert_int_equal(natiny_backend_get_current(), NATINY_BACKEND_AUTO);
    }
    natiny_backend_shutdown();
    free(visits);
    assert_string_equal(natiny_get_error(), "");
    assert_int_equal(memory_get_stats().live_bytes, 0);
}

TEST(nothing_is_left_after_any_shutdown)
{
    run_cycle(0); // Libraries and drivers keep some things for good.
    run_cycle(1);
    size_t files = count_entries("/proc/self/fd");
    size_t threads = count_threads(SIZE_MAX);
    size_t heap = tour_measure_heap();
    for (long i = 2; i < cycles; i++)
        run_cycle(i);
    assert_int_equal(count_entries("/proc/self/fd"), files);
    assert_in_range(count_threads(threads), 0, threads);
    if (!tour_has_driver())
        assert_in_range(tour_measure_heap(), 0, heap + HEAP_SLACK);
}

/// The engine looks for one in every second after it has lost its device.
TEST(looking_for_a_sound_device_over_and_over_keeps_nothing)
{
    FILE* settings = fopen("alsa.conf", "w");
    assert_non_null(settings);
    for (int i = 0; i < 100; i++)
        fprintf(settings, "pcm.unused%d { type null }\n", i);
    fclose(settings);
    setenv("ALSA_CONFIG_PATH", "alsa.conf", 1);
    setenv("SDL_AUDIO_DRIVER", "alsa", 1);
    setenv("NATINY_HEADLESS", "0", 1);

    assert_true(natiny_backend_init(NATINY_BACKEND_NONE));
    size_t heap = 0;
    for (int i = 0; i < 20; i++) {
        assert_false(natiny_audio_init());
        heap = i == 3 ? tour_measure_heap() : heap;
    }
    assert_in_range(tour_measure_heap(), 0, heap + HEAP_SLACK);
    natiny_backend_shutdown();
}

int main(int count, char** words)
{
    cycles = count > 1 ? strtol(words[1], NULL, 10) : 100;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_left_after_any_shutdown),
        SCRATCH_TEST(looking_for_a_sound_device_over_and_over_keeps_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
