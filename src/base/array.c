// Growth of arrays, by doubling.
#include "base/array.h"

#include <string.h>

enum { SMALLEST_CAPACITY = 8 };

bool array_grow(void* items, size_t* capacity, size_t count, size_t extra, size_t item_size)
{
    size_t most = SIZE_MAX / 2 / item_size;
    if (extra > most || count > most - extra)
        return false;

    size_t wanted = MAX(count + extra, MAX(*capacity * 2, SMALLEST_CAPACITY));
    void* block;
    memcpy((void*)&block, items, sizeof block); // The caller's pointer has another type.
    block = memory_resize(block, wanted * item_size);
    if (!block)
        return false;

    memcpy(items, (void*)&block, sizeof block);
    *capacity = wanted;
    return true;
}
