// Move-and-slide in 2D: an upright box moves until it meets a solid tile or another box, and goes
// on along it. It never passes through anything, however fast. Nothing is remembered between calls.
#pragma once

#include "tilemap.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A box, with y downward. In Lua any table with these fields will do, such as a game's own actor.
typedef struct NatinySlideBox {
    float x, y; ///< Its top left corner.
    float w, h;
    bool one_way; ///< As an obstacle, it stops only what lands on its top.
    bool drop;    ///< As the mover, it falls through whatever is one-way.
} NatinySlideBox;

/// Where a move ended, and what stopped it along each axis.
typedef struct NatinySlide {
    float x, y;
    int normal_x, normal_y; ///< The way that faces: a floor gives a `normal_y` of -1. 0 for none.
    int box_x, box_y;       ///< Its place among the boxes; -1 for a tile, or for none.
} NatinySlide;

/// Works out a move of `box` by (`dx`, `dy`) among the solid layers of a map, which may be 0, and
/// some boxes, which may include `box` itself. A box that starts within something is first pushed
/// out. Lua gets the fields in order, with the tables that were met, or nil, as the last two.
/// @manual box: table, dx: number, dy: number, map?: NatinyTilemap, boxes?: table[] -> x: number, y: number, normal_x: integer, normal_y: integer, box_x: table?, box_y: table?
NatinySlide natiny_slide_move(const NatinySlideBox* box, float dx, float dy, NatinyTilemap map,
                              const NatinySlideBox* boxes, uint32_t count);

/// Tells whether a box is within anything solid; to touch it is not enough. What is one-way counts
/// unless the box has `drop`.
/// @manual box: table, map?: NatinyTilemap, boxes?: table[] -> boolean
bool natiny_slide_overlaps(const NatinySlideBox* box, NatinyTilemap map,
                           const NatinySlideBox* boxes, uint32_t count);

#ifdef __cplusplus
}
#endif
