// Shelf packing with best height fit (Jylänki, "A Thousand Ways to Pack the Bin", 2010).
#include "text/packer.h"

enum {
    GAP = 1,        // Keeps linear filtering from reading a neighbour.
    SHELF_STEP = 4, // Heights are multiples of this, so that similar glyphs share a shelf.
};

bool packer_start(Packer* packer, uint32_t side)
{
    *packer = (Packer){.side = side, .used = GAP};
    return array_reserve(&packer->shelves, side / SHELF_STEP);
}

bool packer_place(Packer* packer, uint32_t width, uint32_t height, uint32_t* x, uint32_t* y)
{
    width += GAP;
    height = (uint32_t)align_up(height + GAP, SHELF_STEP);

    Shelf* best = NULL;
    for (size_t i = 0; i < packer->shelves.count; i++) {
        Shelf* shelf = &packer->shelves.items[i];
        if (shelf->height >= height && shelf->used + width <= packer->side &&
            (!best || shelf->height < best->height))
            best = shelf;
    }

    bool wasteful = !best || best->height > height + height / 2;
    if (wasteful && packer->used + height <= packer->side && GAP + width <= packer->side) {
        best = &packer->shelves.items[packer->shelves.count++];
        *best = (Shelf){packer->used, height, GAP};
        packer->used += height;
    }
    if (!best)
        return false;

    *x = best->used;
    *y = best->top;
    best->used += width;
    return true;
}

void packer_free(Packer* packer)
{
    array_free(&packer->shelves);
}
