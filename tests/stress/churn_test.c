// In every frame one part of the tour is made and another destroyed, and memory stays flat.
//
// Usage: stress_churn_test [FRAMES]. With 0, only the graphics library is looked at.
#include "support/test.h"

#include "base/memory.h"
#include "tour.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LIFE = 3,          ///< In frames.
    HEAVY_RARITY = 20, ///< A heavy part gets one turn in so many.
    LAPS = 10,
    SLACK = 4096,          ///< In bytes: less than ten for each visit to a heavy part.
    DRIVER_SLACK = 500000, ///< Less than a hundred for each object.
};

static int frames;

static struct {
    Visit visits[LIFE];
    NatinyFont font;
    size_t turn;
    unsigned serial;
    size_t most_bytes;
} churn;

static const Part* take_part(void)
{
    for (;; churn.turn++) {
        const Part* part = &tour_parts[churn.turn % tour_part_count];
        if (!part->heavy || churn.turn / tour_part_count % HEAVY_RARITY == 0) {
            churn.turn++;
            return part;
        }
    }
}

/// A font that lasts has caches of words, glyphs and sizes, and this never repeats itself.
static void write_something_new(void)
{
    char words[32];
    snprintf(words, sizeof words, "w%u", churn.serial);
    if (churn.serial % 100 == 0)
        natiny_font_set_size(churn.font, 8 + (float)(churn.serial % 9973) / 9973);
    natiny_render_text(churn.font, 0, 0, words);
}

static void frame(int number, void* userdata)
{
    (void)userdata;
    Visit* visit = &churn.visits[number % LIFE];
    tour_destroy(visit);
    *visit = (Visit){take_part(), churn.serial++};
    visit->part->create(visit);
    visit->part->use(visit);
    write_something_new();
    churn.most_bytes = MAX(churn.most_bytes, memory_get_stats().live_bytes);
}

typedef struct {
    size_t most_bytes, bytes, heap;
} Usage;

/// Each lap takes the parts in the same order, so their figures can be compared.
static Usage run_lap(NatinyWindow window)
{
    churn.most_bytes = churn.turn = 0;
    tour_run(window, frames / LAPS, frame, NULL);
    for (int i = 0; i < LIFE; i++)
        tour_destroy(&churn.visits[i]);
    Usage usage = {churn.most_bytes, memory_get_stats().live_bytes, tour_measure_heap()};
    print_message("%zu bytes, at most %zu; %zu on the heap\n", usage.bytes, usage.most_bytes,
                  usage.heap);
    return usage;
}

TEST(memory_stays_flat)
{
    assert_true(natiny_backend_init(NATINY_BACKEND_AUTO));
    NatinyWindow window = tour_start();
    churn.font = natiny_font_create_builtin(8);
    run_lap(window);
    Usage early = run_lap(window);
    Usage late = early;
    for (int lap = 2; lap < LAPS; lap++)
        late = run_lap(window);
    assert_string_equal(natiny_get_error(), "");
    natiny_backend_shutdown();

    assert_in_range(late.bytes, 0, early.bytes + SLACK);
    assert_in_range(late.most_bytes, 0, early.most_bytes + SLACK);
    if (!tour_has_driver()) // Its pools and compiled code take longer to settle.
        assert_in_range(late.heap, 0, early.heap + 4 * SLACK);
}

static void make_and_destroy(int number, void* image)
{
    (void)number;
    for (int i = 0; i < 10; i++) {
        natiny_texture_destroy(natiny_texture_from_image(*(NatinyImage*)image));
        natiny_surface_destroy(natiny_surface_create(4, 4, NATINY_FORMAT_COLOR, true));
        natiny_mesh_destroy(natiny_mesh_plane(1, 1, 1, 1));
    }
}

TEST(the_graphics_library_keeps_nothing_of_what_is_destroyed)
{
    assert_true(natiny_backend_init(NATINY_BACKEND_AUTO));
    NatinyWindow window = tour_start();
    NatinyImage image = natiny_image_create(1, 1);
    size_t heaps[2];
    for (int i = 0; i < 2; i++) {
        tour_run(window, 200, make_and_destroy, &image);
        for (int look = 0; look < 4; look++) // Each waits for the GPU, and frees what it had.
            tour_look(window);
        heaps[i] = tour_measure_heap();
    }
    natiny_backend_shutdown();
    assert_in_range(heaps[1], 0, heaps[0] + DRIVER_SLACK);
}

int main(int count, char** words)
{
    frames = count > 1 ? (int)strtol(words[1], NULL, 10) : 100000;
    if (frames == 0)
        cmocka_set_skip_filter("memory_stays_flat");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_graphics_library_keeps_nothing_of_what_is_destroyed),
        cmocka_unit_test(memory_stays_flat),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
