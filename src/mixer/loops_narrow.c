// The inner loops for SSE2, NEON and WebAssembly.
#include "mixer/loops.h"

#include <string.h>

#define TARGET

enum { LANES = 4 };

typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));

static inline Lanes multiply_add(Lanes a, Lanes b, Lanes c)
{
    return a * b + c;
}

static inline Lanes add_pairs(Lanes a, Lanes b)
{
    return __builtin_shufflevector(a, b, 0, 2, 4, 6) + __builtin_shufflevector(a, b, 1, 3, 5, 7);
}

static inline void store_sums(float* sums, Lanes a, Lanes b, Lanes c, Lanes d)
{
    Lanes all = add_pairs(add_pairs(a, b), add_pairs(c, d));
    memcpy(sums, &all, sizeof all);
}

#include "mixer/loops_body.h"

const Loops loops_narrow = {resample, add, delay, spread, convolve};
