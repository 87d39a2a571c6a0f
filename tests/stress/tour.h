// A tour of the whole engine in parts, each of which makes, uses and destroys a module's objects.
// It carries on past any failure, as a careless game would.
#pragma once

#include "base/base.h"
#include "natiny.h"

enum { TOUR_MOST_OBJECTS = 24, TOUR_WIDTH = 64, TOUR_HEIGHT = 48 };

typedef struct Visit Visit;

typedef struct {
    const char* name;
    void (*create)(Visit* visit);
    void (*use)(Visit* visit); ///< In each frame, with the window bound.
    bool heavy;                ///< It takes ten times as long as the others.
} Part;

/// One set of a part's objects. Callbacks point to it, so it stays where it is until it has ended.
struct Visit {
    const Part* part;
    unsigned serial; ///< It goes into names and sizes, so that no two visits need share any.
    uint64_t objects[TOUR_MOST_OBJECTS];
    void (*destroyers[TOUR_MOST_OBJECTS])(uint64_t object);
    float tweened;

    /// If not NULL, it is called at each awkward moment: within binds, and within callbacks.
    void (*interrupt)(Visit* visit);
};

extern const Part tour_parts[];
extern const size_t tour_part_count;

/// Tells whether $NATINY_BACKEND is one that draws.
bool tour_has_driver(void);

/// Mounts the samples and starts physics in a running engine. Returns a new window.
NatinyWindow tour_start(void);

/// Runs `count` frames of `frame`, numbered from 0, with the window bound.
void tour_run(NatinyWindow window, int count, void (*frame)(int number, void* userdata),
              void* userdata);

/// Destroys one of a visit's objects, if it has one in that place. Its handle stays in use.
void tour_destroy_object(Visit* visit, size_t place);

/// Destroys the rest of them, the latest first.
void tour_destroy(Visit* visit);

/// A frame for tour_run, whose `userdata` is a Visit. It makes the objects first, in frame 0.
void tour_play(int number, void* userdata);

/// Makes a part's objects, uses them for two frames and destroys them.
void tour_visit(NatinyWindow window, const Part* part);

/// Returns a hash of a window's pixels.
uint64_t tour_look(NatinyWindow window);

/// Returns the bytes in use on the C library's heap, which the drivers and libraries share; or 0
/// under a sanitizer.
size_t tour_measure_heap(void);
