// What every C test includes: cmocka, and a seeded random number generator for property tests.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#if defined(__GNUC__)
#define TEST(name) static void name(__attribute__((unused)) void** state)
#else
#define TEST(name) static void name(void** state)
#endif

#include <string.h>

#define assert_contains(text, part)                                                \
    do {                                                                           \
        const char* whole = (text);                                                \
        if (!strstr(whole, part))                                                  \
            fail_msg("expected \"%s\" within \"%s\"", (const char*)(part), whole); \
    } while (0)

/// SplitMix64 (Steele, Lea and Flood, 2014).
static inline uint64_t random_next(uint64_t* seed)
{
    uint64_t z = (*seed += 0x9e3779b97f4a7c15);
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9;
    z = (z ^ (z >> 27)) * 0x94d049bb133111eb;
    return z ^ (z >> 31);
}

static inline uint32_t random_below(uint64_t* seed, uint32_t limit)
{
    return (uint32_t)(random_next(seed) % limit);
}
