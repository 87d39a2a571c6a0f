// Helpers for plain numbers. They and the vectors, matrices and shapes work without a running
// engine. Arithmetic on NaN gives NaN, and a test of it is false.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/// Returns `a` at a `t` of 0 and `b` at 1, and goes on beyond them.
float natiny_math_lerp(float a, float b, float t);

/// Keeps a number from `low` to `high`. NaN becomes `low`, which also wins if the two are crossed.
float natiny_math_clamp(float value, float low, float high);

/// Turns degrees into radians.
float natiny_math_radians(float degrees);

/// Turns radians into degrees.
float natiny_math_degrees(float radians);

#ifdef __cplusplus
}
#endif
