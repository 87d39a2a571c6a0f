// Floats in lanes: SSE2, NEON or WebAssembly SIMD, and AVX2 in a file that defines SIMD_WIDE before
// it includes anything. Such a file's code may run only if simd_has_wide says so.
//
// `Lanes` takes + - * / and comparisons, which give a `LaneMask`. Every operation rounds as IEEE
// 754 says, so a lane's result depends on neither the width nor the instruction set.
#pragma once

#include "base/base.h"

#include <math.h>
#include <string.h>

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

// GCC for Windows spills 32-byte registers to a stack that is aligned to only 16.
#if defined(__x86_64__) && (defined(__clang__) || !defined(_WIN32))
#define SIMD_CAN_BE_WIDE 1
#else
#define SIMD_CAN_BE_WIDE 0
#endif

#if defined(SIMD_WIDE) && SIMD_CAN_BE_WIDE
#define SIMD_WIDTH 8
#define SIMD_TARGET __attribute__((target("avx2")))
#else
#define SIMD_WIDTH 4
#define SIMD_TARGET
#endif

/// Goes before every small function that takes or returns lanes; SIMD_TARGET before the others.
#define SIMD_INLINE SIMD_TARGET __attribute__((always_inline)) static inline

typedef float Lanes __attribute__((vector_size(SIMD_WIDTH * 4)));
typedef int32_t LaneMask __attribute__((vector_size(SIMD_WIDTH * 4)));

/// Four floats that lie together in memory, from each of SIMD_WIDTH places.
typedef struct {
    Lanes x, y, z, w;
} LaneQuad;

static inline bool simd_has_wide(void)
{
#if SIMD_CAN_BE_WIDE
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}

/// Tells the processor that this is a loop which waits for another thread.
static inline void simd_pause(void)
{
#if defined(__SSE2__)
    _mm_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

SIMD_INLINE Lanes lanes_all(float value)
{
    return value - (Lanes){0};
}

SIMD_INLINE Lanes lanes_select(LaneMask mask, Lanes yes, Lanes no)
{
#if SIMD_WIDTH == 8
    return _mm256_blendv_ps(no, yes, (Lanes)mask);
#else
    return (Lanes)((mask & (LaneMask)yes) | (~mask & (LaneMask)no));
#endif
}

/// Like MAX, it gives `b` for a NaN or for two zeros.
SIMD_INLINE Lanes lanes_max(Lanes a, Lanes b)
{
#if SIMD_WIDTH == 8
    return _mm256_max_ps(a, b);
#elif defined(__SSE2__)
    return _mm_max_ps(a, b);
#else
    return lanes_select(a > b, a, b);
#endif
}

SIMD_INLINE Lanes lanes_min(Lanes a, Lanes b)
{
#if SIMD_WIDTH == 8
    return _mm256_min_ps(a, b);
#elif defined(__SSE2__)
    return _mm_min_ps(a, b);
#else
    return lanes_select(a < b, a, b);
#endif
}

SIMD_INLINE Lanes lanes_sqrt(Lanes a)
{
#if SIMD_WIDTH == 8
    return _mm256_sqrt_ps(a);
#elif defined(__SSE2__)
    return _mm_sqrt_ps(a);
#elif defined(__aarch64__)
    return (Lanes)vsqrtq_f32((float32x4_t)a);
#elif defined(__wasm_simd128__)
    return (Lanes)wasm_f32x4_sqrt((v128_t)a);
#else
    return (Lanes){sqrtf(a[0]), sqrtf(a[1]), sqrtf(a[2]), sqrtf(a[3])};
#endif
}

#if SIMD_WIDTH == 8
#define SIMD_SHUFFLE(a, b, i, j, k, l) \
    __builtin_shufflevector(a, b, i, j, (k) + 8, (l) + 8, (i) + 4, (j) + 4, (k) + 12, (l) + 12)
#else
#define SIMD_SHUFFLE(a, b, i, j, k, l) __builtin_shufflevector(a, b, i, j, (k) + 4, (l) + 4)
#endif

/// Swaps rows and columns within each run of four lanes.
SIMD_INLINE LaneQuad lanes_transpose(LaneQuad q)
{
    Lanes front_xy = SIMD_SHUFFLE(q.x, q.y, 0, 1, 0, 1);
    Lanes back_xy = SIMD_SHUFFLE(q.x, q.y, 2, 3, 2, 3);
    Lanes front_zw = SIMD_SHUFFLE(q.z, q.w, 0, 1, 0, 1);
    Lanes back_zw = SIMD_SHUFFLE(q.z, q.w, 2, 3, 2, 3);
    return (LaneQuad){
        SIMD_SHUFFLE(front_xy, front_zw, 0, 2, 0, 2), SIMD_SHUFFLE(front_xy, front_zw, 1, 3, 1, 3),
        SIMD_SHUFFLE(back_xy, back_zw, 0, 2, 0, 2), SIMD_SHUFFLE(back_xy, back_zw, 1, 3, 1, 3)};
}

SIMD_INLINE Lanes lanes_load_row(void* const* places, size_t offset)
{
#if SIMD_WIDTH == 8
    return _mm256_loadu2_m128((const float*)((char*)places[4] + offset),
                              (const float*)((char*)places[0] + offset));
#else
    Lanes row;
    memcpy(&row, (char*)places[0] + offset, sizeof row);
    return row;
#endif
}

SIMD_INLINE void lanes_store_row(void* const* places, size_t offset, Lanes row)
{
#if SIMD_WIDTH == 8
    _mm256_storeu2_m128((float*)((char*)places[4] + offset), (float*)((char*)places[0] + offset),
                        row);
#else
    memcpy((char*)places[0] + offset, &row, sizeof row);
#endif
}

/// Reads four floats at `offset` bytes into each of SIMD_WIDTH places.
SIMD_INLINE LaneQuad lanes_gather(void* const* places, size_t offset)
{
    return lanes_transpose(
        (LaneQuad){lanes_load_row(places, offset), lanes_load_row(places + 1, offset),
                   lanes_load_row(places + 2, offset), lanes_load_row(places + 3, offset)});
}

SIMD_INLINE void lanes_scatter(void* const* places, size_t offset, LaneQuad quad)
{
    LaneQuad rows = lanes_transpose(quad);
    lanes_store_row(places, offset, rows.x);
    lanes_store_row(places + 1, offset, rows.y);
    lanes_store_row(places + 2, offset, rows.z);
    lanes_store_row(places + 3, offset, rows.w);
}
