// Kernels for band-limited interpolation: a Kaiser-windowed sinc (Smith and Gossett, "A Flexible
// Sampling-Rate Conversion Method", 1984).
#pragma once

#include "base/base.h"

enum {
    RESAMPLER_LONGEST_STEP = 64, ///< Input frames for each output frame: 192 kHz at pitch 16.
    RESAMPLER_MOST_TAPS = 16 * RESAMPLER_LONGEST_STEP,
    RESAMPLER_KERNELS = 25,
};

/// Positions and steps count frames in 32.32 fixed point.
#define RESAMPLER_ONE ((uint64_t)1 << 32)

typedef struct {
    int width;   ///< In input frames.
    int taps;    ///< The same, padded with zeros to fill whole vectors.
    int history; ///< How many of them lie before the position.
    int phase_bits;
    float* rows; ///< For each phase, its taps, and then how they differ from the next phase's.
} Kernel;

/// Reading faster needs a lower cut-off and so a wider kernel. There are four to the octave.
typedef struct {
    Kernel kernels[RESAMPLER_KERNELS];
    float* table;
} Resampler;

bool resampler_init(Resampler* resampler);
void resampler_free(Resampler* resampler);

const Kernel* resampler_choose(const Resampler* resampler, uint64_t step);
