// A stable sort by whole-number keys, in linear time.
#pragma once

#include "base/base.h"

typedef struct {
    uint64_t key;
    void* item;
} SortItem;

/// Sorts by rising key, using `spare` of the same length. Returns whichever of the two has the
/// result.
SortItem* sort_items(SortItem* items, SortItem* spare, size_t count);

/// Returns a key that is in the same order as the number.
uint64_t sort_key_from_float(float number);
