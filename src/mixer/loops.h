// The inner loops, where nearly all of the mixer's time goes. They are written once, in
// loops_body.h, and compiled for two widths of vector. A count is a multiple of BLOCK_MULTIPLE.
#pragma once

#include "mixer/resampler.h"

#include <kemar/harmonics.h>

/// A block is also the time in which a voice fades in or out: from 2.7 to 5.3 ms.
enum { SHORTEST_BLOCK = 128, LONGEST_BLOCK = 256, BLOCK_MULTIPLE = 16 };

/// The past that a filter needs, and then a block.
typedef float BusChannel[KEMAR_TAPS + LONGEST_BLOCK];

/// A delay by interpolation: the weights of four samples in a row.
typedef struct {
    const float* oldest;
    float weights[4];
} Delay;

/// A signal for one ear, and the gain that it has in each channel at the start and the end.
typedef struct {
    float signal[LONGEST_BLOCK];
    float from[KEMAR_CHANNELS], to[KEMAR_CHANNELS];
} Arrival;

typedef struct {
    /// The first output lies `fraction` past input[kernel->history].
    void (*resample)(const Kernel* kernel, const float* input, uint32_t fraction, uint64_t step,
                     int count, float* output);

    /// Adds a signal to a channel, with a gain that moves in a line.
    void (*add)(const float* signal, float from, float to, int count, float* channel);

    /// Fades from one delay to another.
    void (*delay)(const Delay* from, const Delay* to, int count, float* output);

    /// Adds arrivals to the blocks of all of an ear's channels.
    void (*spread)(const Arrival* arrivals, int arrival_count, int count, BusChannel* channels);

    /// Adds a channel's block to `output`, through a filter of KEMAR_TAPS.
    void (*convolve)(const BusChannel channel, const float* filter, int count, float* output);
} Loops;

/// Four floats at a time, which every processor can do.
extern const Loops loops_narrow;

/// Eight at a time, with AVX2 and FMA; NULL if this processor cannot. The last bits differ.
const Loops* loops_get_wide(void);
