// Where voices add their sound during one block, and the effects that turn it into stereo.
#pragma once

#include "mixer/loops.h"

/// Voices are spread over the channels this many at a time, which saves passes through memory.
enum { BATCH_SIZE = 8 };

/// An ambisonic bus for each ear. A voice goes into each with that ear's own delay, which keeps the
/// difference in time exact at every frequency (Ben-Hur, Alon, Mehra and Rafaely, "Binaural
/// Reproduction Based on Bilateral Ambisonics and Ear-Aligned HRTFs", 2021).
typedef struct {
    BusChannel channels[2][KEMAR_CHANNELS];
    Arrival batches[2][BATCH_SIZE];
    int batched;
    int blocks_left; ///< Until it is silent, and need not be decoded.
} Binaural;

/// The longest delay between the ears, in samples, with room to interpolate.
enum { EAR_HISTORY = 36 };

/// How a voice reaches one ear.
typedef struct {
    float gains[KEMAR_CHANNELS];
    float delay; ///< In samples.
} EarPath;

/// `right`, `up` and `ahead` make a vector no longer than 1.
void binaural_find_paths(float right, float up, float ahead, float gain, EarPath paths[2]);

/// Adds `count` samples, going from one pair of paths to the other. EAR_HISTORY samples lie before
/// `signal`.
void binaural_add(Binaural* binaural, const Loops* loops, const float* signal, const EarPath* from,
                  const EarPath* to, int count);

/// Adds the block to `stereo`, and starts the next.
void binaural_decode(Binaural* binaural, const Loops* loops, int count,
                     float stereo[2][LONGEST_BLOCK]);

enum { REVERB_LINES = 8, REVERB_DIFFUSERS = 4, REVERB_LINE_SIZE = 4096 };

typedef struct {
    float decay;   ///< Seconds in which the bass falls by 60 dB.
    float damping; ///< From 0 to 1: how much sooner the treble does.
} Room;

typedef struct {
    float input[LONGEST_BLOCK];
    bool fed;          ///< Whether anything was added to `input`.
    float decays_left; ///< Until it has died away.
    uint32_t time;
    float lines[REVERB_LINE_SIZE][REVERB_LINES];
    float diffusers[REVERB_LINE_SIZE][REVERB_DIFFUSERS];
    float smoothed[REVERB_LINES];
} Reverb;

/// Adds the block's reverberation to `stereo`, and starts the next.
void reverb_run(Reverb* reverb, Room room, int count, float stereo[2][LONGEST_BLOCK]);
