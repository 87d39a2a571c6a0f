// Leads the tour. Its parts are in parts.c.
#include "tour.h"

#include <malloc.h>
#include <string.h>

bool tour_has_driver(void)
{
    return strcmp(natiny_backend_get_name(NATINY_BACKEND_AUTO), "None") != 0;
}

NatinyWindow tour_start(void)
{
    natiny_resource_mount(SAMPLES, NULL);
    natiny_physics_init();
    return natiny_window_create("tour", TOUR_WIDTH, TOUR_HEIGHT);
}

typedef struct {
    int number, count;
    void (*frame)(int number, void* userdata);
    void* userdata;
} Run;

static void draw(void* userdata)
{
    Run* run = userdata;
    natiny_render_clear(0, 0, 0, 1);
    run->frame(run->number, run->userdata);
    if (++run->number == run->count)
        natiny_backend_quit();
}

void tour_run(NatinyWindow window, int count, void (*frame)(int number, void* userdata),
              void* userdata)
{
    Run run = {0, count, frame, userdata};
    natiny_state_run(window, &(NatinyState){.draw = draw, .userdata = &run});
}

void tour_destroy_object(Visit* visit, size_t place)
{
    void (*destroy)(uint64_t) = visit->destroyers[place];
    visit->destroyers[place] = NULL;
    if (destroy)
        destroy(visit->objects[place]);
}

void tour_destroy(Visit* visit)
{
    for (size_t place = TOUR_MOST_OBJECTS; place-- > 0;)
        tour_destroy_object(visit, place);
}

void tour_play(int number, void* userdata)
{
    Visit* visit = userdata;
    if (number == 0)
        visit->part->create(visit);
    visit->part->use(visit);
}

void tour_visit(NatinyWindow window, const Part* part)
{
    Visit visit = {.part = part};
    tour_run(window, 2, tour_play, &visit);
    tour_destroy(&visit);
}

uint64_t tour_look(NatinyWindow window)
{
    NatinyImage image = natiny_window_read_pixels(window);
    uint64_t hash = hash_bytes(natiny_image_get_data(image), natiny_image_get_data_size(image));
    natiny_image_destroy(image);
    return hash;
}

size_t tour_measure_heap(void)
{
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}
