// The random number generator: xoshiro256** (Blackman and Vigna, 2018), started by SplitMix64.
#pragma once

#include "base/base.h"

typedef struct {
    uint64_t words[4];
} Generator;

/// Takes NATINY_RANDOM_UNSEEDED as the next of the seeds that follow from the run's own.
Generator generator_from_seed(int64_t seed);

/// SplitMix64's finaliser (Steele, Lea and Flood, 2014): each bit in affects every bit out.
static inline uint64_t scramble_bits(uint64_t bits)
{
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

static inline uint64_t rotate_bits_left(uint64_t bits, int count)
{
    return bits << count | bits >> (64 - count);
}

static inline uint64_t generator_next(Generator* generator)
{
    uint64_t* words = generator->words;
    uint64_t result = rotate_bits_left(words[1] * 5, 7) * 9;
    uint64_t shifted = words[1] << 17;
    words[2] ^= words[0];
    words[3] ^= words[1];
    words[1] ^= words[2];
    words[0] ^= words[3];
    words[2] ^= shifted;
    words[3] = rotate_bits_left(words[3], 45);
    return result;
}

/// From 0 to under 1.
static inline double generator_unit(Generator* generator)
{
    return (double)(generator_next(generator) >> 11) * 0x1p-53;
}

/// From -1 to 1.
static inline float generator_signed(Generator* generator)
{
    return (float)(2 * generator_unit(generator) - 1);
}
