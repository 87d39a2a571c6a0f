// Radix sort, least significant byte first, passing over the bytes in which no keys differ.
#include "base/sort.h"

#include <string.h>

static void distribute(const SortItem* from, SortItem* to, size_t count, int shift)
{
    size_t starts[256] = {0};
    for (size_t i = 0; i < count; i++)
        starts[from[i].key >> shift & 255]++;
    for (size_t digit = 0, start = 0; digit < 256; digit++) {
        size_t size = starts[digit];
        starts[digit] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++)
        to[starts[from[i].key >> shift & 255]++] = from[i];
}

SortItem* sort_items(SortItem* items, SortItem* spare, size_t count)
{
    uint64_t differing = 0;
    bool sorted = true;
    for (size_t i = 1; i < count; i++) {
        differing |= items[i].key ^ items[0].key;
        sorted &= items[i - 1].key <= items[i].key;
    }

    for (int shift = 0; !sorted && shift < 64; shift += 8) {
        if (differing >> shift & 255) {
            SortItem* result = spare;
            distribute(items, result, count, shift);
            spare = items;
            items = result;
        }
    }
    return items;
}

uint64_t sort_key_from_float(float number)
{
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits >> 31 ? ~bits : bits | 1U << 31;
}
