// Arrays that grow. A zeroed one is empty, and setting `count` to 0 keeps its memory for reuse.
#pragma once

#include "base/memory.h"

#define ARRAY(Type)      \
    struct {             \
        Type* items;     \
        size_t count;    \
        size_t capacity; \
    }

/// Makes room for `extra` more items. False if memory ran out; the array is then as it was.
#define array_reserve(array, extra)                                                  \
    ((size_t)(extra) <= (array)->capacity - (array)->count ||                        \
     array_grow((void*)&(array)->items, &(array)->capacity, (array)->count, (extra), \
                sizeof *(array)->items))

/// Appends an item. False if memory ran out.
#define array_push(array, ...) \
    (array_reserve(array, 1) && ((array)->items[(array)->count] = (__VA_ARGS__), ++(array)->count))

#define array_last(array) (&(array)->items[(array)->count - 1])

#define array_free(array)                                       \
    (memory_free((void*)(array)->items), (array)->items = NULL, \
     (array)->count = (array)->capacity = 0)

/// The slow half of array_reserve. `items` is the address of the array's pointer.
bool array_grow(void* items, size_t* capacity, size_t count, size_t extra, size_t item_size);
