// Makes up the workload's files. Noise stands for what is already compressed.
#include "tree.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>

enum { WORDS = 20000 };

/// SplitMix64 (Steele, Lea and Flood, 2014).
static uint64_t next(uint64_t* seed)
{
    uint64_t z = (*seed += 0x9e3779b97f4a7c15);
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
}

/// Words come as often as Zipf's law has them in prose, and the common ones are short.
static void fill_text(uint64_t* seed, unsigned char* bytes, size_t size)
{
    static const char letters[] = "eeeeeetttttaaaaooooiiinnnssshhhrrrddllcumwfgypbvk";
    for (size_t at = 0; at < size;) {
        uint64_t rank = (uint64_t)pow(WORDS, (double)(next(seed) >> 11) * 0x1p-53);
        for (int left = 2 + (int)log((double)rank) * 2 / 3; left > 0 && at < size; left--)
            bytes[at++] = (unsigned char)letters[next(&rank) % (sizeof letters - 1)];
        if (at < size)
            bytes[at++] = next(seed) % 12 ? ' ' : '\n';
    }
}

void tree_name(int index, char name[TREE_NAME_SIZE])
{
    snprintf(name, TREE_NAME_SIZE, "%03d/%05d.%s", index / 100, index, index % 2 ? "png" : "txt");
}

size_t tree_fill(int index, unsigned char bytes[TREE_LARGEST_FILE])
{
    uint64_t seed = (uint64_t)index << 32;
    size_t size = 1000 + next(&seed) % (TREE_LARGEST_FILE - 999);
    if (index % 2 == 0)
        fill_text(&seed, bytes, size);
    for (size_t i = 0; index % 2 && i < size; i++)
        bytes[i] = (unsigned char)next(&seed);
    return size;
}
