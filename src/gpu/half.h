// Conversion to and from IEEE 754 binary16.
#pragma once

#include <math.h>
#include <stdint.h>

/// Rounds to the nearest. Values too large become the largest finite one, and NaN becomes 0, since
/// one infinite texel would spread through every mipmap and blur that touches it.
static inline uint16_t half_from_float(float value)
{
    uint16_t sign = signbit(value) ? 0x8000 : 0;
    float size = isnan(value) ? 0 : fminf(fabsf(value), 65504);
    int exponent;
    frexpf(fmaxf(size, 0x1p-14F), &exponent); // Subnormals share the smallest normal's exponent.
    return (uint16_t)(sign | (((exponent + 13) << 10) + lrintf(ldexpf(size, 11 - exponent))));
}

static inline float half_to_float(uint16_t half)
{
    int exponent = half >> 10 & 31;
    int fraction = half & 1023;
    float size;
    if (exponent == 31)
        size = fraction ? NAN : INFINITY;
    else if (exponent == 0)
        size = ldexpf((float)fraction, -24);
    else
        size = ldexpf((float)(1024 + fraction), exponent - 25);
    return half & 0x8000 ? -size : size;
}
