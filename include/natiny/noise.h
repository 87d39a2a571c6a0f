// Smooth randomness, for terrain, clouds and wobbles. The same arguments give the same number on
// every platform, and each seed is another pattern. Features are about 1 across, so scale
// coordinates down. One that is not finite counts as 0. No backend is needed.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Returns Perlin's gradient noise, from -1 to 1. It is 0 where all coordinates are whole.
/// @default y=0 z=0 seed=0
double natiny_noise_perlin(double x, double y, double z, int64_t seed);

/// Returns simplex noise, from -1 to 1, which shows less of its grid than Perlin's.
/// @default y=0 z=0 seed=0
double natiny_noise_simplex(double x, double y, double z, int64_t seed);

/// Adds up from 1 to 16 octaves of simplex noise, each twice as fine as the last and `gain` times
/// as strong, where `gain` is kept from 0 to 1. The result is from -1 to 1.
/// @default y=0 z=0 seed=0 octaves=4 gain=0.5
double natiny_noise_fractal(double x, double y, double z, int64_t seed, int octaves, double gain);

/// Returns the distance, up to 1, to the nearest of some scattered points: stones, scales, cells.
/// @default y=0 z=0 seed=0
double natiny_noise_cellular(double x, double y, double z, int64_t seed);

/// Returns Perlin's noise that repeats every `period_x` and `period_y`, for a seamless texture. A
/// period of 0 does not repeat.
/// @default period_y=period_x seed=0
double natiny_noise_tiling(double x, double y, uint32_t period_x, uint32_t period_y, int64_t seed);

#ifdef __cplusplus
}
#endif
