// The inner loops for x86 processors that have AVX2 and FMA.
#include "mixer/loops.h"

// GCC for Windows does not align the stack for vectors of this size.
#if defined(__x86_64__) && (defined(__clang__) || defined(__ELF__))

#include <immintrin.h>
#include <string.h>

#define TARGET __attribute__((target("avx2,fma")))

enum { LANES = 8 };

typedef __m256 Lanes;

TARGET static inline Lanes multiply_add(Lanes a, Lanes b, Lanes c)
{
    return _mm256_fmadd_ps(a, b, c);
}

/// Within each half.
TARGET static inline Lanes add_pairs(Lanes a, Lanes b)
{
    return _mm256_shuffle_ps(a, b, _MM_SHUFFLE(2, 0, 2, 0)) +
           _mm256_shuffle_ps(a, b, _MM_SHUFFLE(3, 1, 3, 1));
}

TARGET static inline void store_sums(float* sums, Lanes a, Lanes b, Lanes c, Lanes d)
{
    Lanes halves = add_pairs(add_pairs(a, b), add_pairs(c, d));
    _mm_storeu_ps(sums, _mm256_castps256_ps128(halves) + _mm256_extractf128_ps(halves, 1));
}

#include "mixer/loops_body.h"

const Loops* loops_get_wide(void)
{
    static const Loops loops = {resample, add, delay, spread, convolve};
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? &loops : NULL;
}

#else

const Loops* loops_get_wide(void)
{
    return NULL;
}

#endif
