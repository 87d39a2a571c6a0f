// Cuts a polygon into triangles.
#pragma once

#include "render/transform.h"

typedef struct {
    uint32_t before, after;
} EarLink;

/// Gives `emit` the corners of `count - 2` triangles, wound as the polygon is. `links` is room for
/// `count`. If sides cross, it still ends, but the triangles may overlap or spill.
void ears_clip(const Point* points, uint32_t count, EarLink* links,
               void (*emit)(uint32_t a, uint32_t b, uint32_t c));
