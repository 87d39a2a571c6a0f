// The few definitions that every file of the engine needs.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)

#if defined(__GNUC__)
#if defined(__MINGW32__) && !defined(__clang__) // Plain printf would mean Microsoft's old one.
#define PRINTF_LIKE(pattern, first) __attribute__((format(gnu_printf, pattern, first)))
#else
#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))
#endif
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define COLD __attribute__((cold, noinline))
#else
#define PRINTF_LIKE(pattern, first)
#define LIKELY(condition) (condition)
#define UNLIKELY(condition) (condition)
#define COLD
#endif

/// Rounds up to a multiple of `alignment`, which is a power of two.
static inline size_t align_up(size_t value, size_t alignment)
{
    return (value + alignment - 1) & ~(alignment - 1);
}

/// Turns 0..1 into the nearest byte, so that 0.5 is 128. What lies outside is clamped; NaN is 0.
static inline uint8_t unit_to_byte(float value)
{
    return (uint8_t)(int)(CLAMP(value, 0.0F, 1.0F) * 255 + 0.5F);
}

/// Hashes bytes with 64-bit FNV-1a (Fowler, Noll and Vo).
static inline uint64_t hash_bytes(const void* bytes, size_t size)
{
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t*)bytes)[i]) * 0x100000001b3;
    return hash;
}
