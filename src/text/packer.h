// Finds room for rectangles in a square, and never moves one.
#pragma once

#include "base/array.h"

typedef struct {
    uint32_t top, height;
    uint32_t used; ///< From the left edge.
} Shelf;

typedef struct {
    uint32_t side;
    uint32_t used; ///< From the top edge.
    ARRAY(Shelf) shelves;
} Packer;

/// False if memory ran out. The packer never allocates again.
bool packer_start(Packer* packer, uint32_t side);

/// Finds a place with a free pixel all around it. False if there is none.
bool packer_place(Packer* packer, uint32_t width, uint32_t height, uint32_t* x, uint32_t* y);

void packer_free(Packer* packer);
