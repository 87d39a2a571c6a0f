// A set of small numbers that can be listed, tested and changed in constant time, with no
// allocation once it is reserved (Briggs and Torczon, "An efficient representation for sparse
// sets", 1993).
#pragma once

#include "base/array.h"

/// A zeroed IdSet is empty.
typedef struct {
    ARRAY(uint32_t) ids;    ///< Every reserved number: the `count` members, and then the others.
    ARRAY(uint32_t) places; ///< Where each number is in `ids`.
    uint32_t count;
} IdSet;

/// Allows the numbers under `limit`. False if memory ran out.
static inline bool idset_reserve(IdSet* set, size_t limit)
{
    size_t extra = limit > set->ids.count ? limit - set->ids.count : 0;
    if (!array_reserve(&set->ids, extra) || !array_reserve(&set->places, extra))
        return false;
    for (size_t id = set->ids.count; id < limit; id++)
        set->ids.items[id] = set->places.items[id] = (uint32_t)id;
    set->places.count = set->ids.count += extra;
    return true;
}

static inline bool idset_has(const IdSet* set, uint32_t id)
{
    return set->places.items[id] < set->count;
}

static inline void idset_move(IdSet* set, uint32_t id, uint32_t place)
{
    uint32_t other = set->ids.items[place], from = set->places.items[id];
    set->ids.items[from] = other;
    set->places.items[other] = from;
    set->ids.items[place] = id;
    set->places.items[id] = place;
}

static inline void idset_add(IdSet* set, uint32_t id)
{
    if (!idset_has(set, id))
        idset_move(set, id, set->count++);
}

/// The last member takes its place.
static inline void idset_remove(IdSet* set, uint32_t id)
{
    if (idset_has(set, id))
        idset_move(set, id, --set->count);
}

/// Adds some number that is reserved and is not a member, and returns it.
static inline uint32_t idset_take(IdSet* set)
{
    return set->ids.items[set->count++];
}

/// Puts the members in rising order, in time proportional to all that is reserved.
static inline void idset_sort(IdSet* set)
{
    for (uint32_t id = 0, place = 0; place < set->count; id++)
        if (idset_has(set, id))
            idset_move(set, id, place++);
}

static inline void idset_free(IdSet* set)
{
    array_free(&set->ids);
    array_free(&set->places);
    set->count = 0;
}
