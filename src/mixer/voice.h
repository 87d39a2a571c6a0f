// One sound on its way to the buses. All of this belongs to the thread that renders.
#pragma once

#include "mixer/mixer.h"

/// What the voices share while they make a block.
typedef struct {
    int count;   ///< Frames in the block.
    bool decode; ///< As for mixer_render.
    const Loops* loops;
    Resampler resampler;
    float input[2][LONGEST_BLOCK * RESAMPLER_LONGEST_STEP + RESAMPLER_MOST_TAPS];
    float stereo[2][LONGEST_BLOCK];
    Binaural binaural;
    Reverb reverb;
} Studio;

enum { CONTROL_COUNT = 2 * (KEMAR_CHANNELS + 1) + 6 };

/// Everything about a voice that must change gradually.
typedef union {
    struct {
        EarPath ears[2];
        float stereo[2];
        float reverb;
        float filtered; ///< How much of the sound goes through the low-pass filter.
        float tuning;   ///< The logarithm of that filter's cut-off in Hz.
        float pitch;
    };
    float all[CONTROL_COUNT];
} Controls;

typedef struct {
    Order order;
    int64_t frame;
    uint32_t fraction;
    bool wrapped;  ///< Whether it has gone round the loop, whose end then lies before its start.
    bool ended;    ///< Since the latest cue.
    bool sounding; ///< Whether it played the last block, and so must fade to stop.
    Controls controls, target;
    int glide;          ///< Frames until `controls` reach `target`.
    float filter[2][2]; ///< For each channel.
    float past[EAR_HISTORY];
} Voice;

/// Takes a new order. If the sound must break off, its fade goes into this block, and the old
/// order's sound and stream are not read again.
void voice_obey(Voice* voice, const Order* order, bool hrtf, Studio* studio);

/// Adds a block of the voice to the buses.
void voice_play(Voice* voice, Studio* studio);

// ---- In playhead.c

/// Copies `count` frames to the studio's input, from `history` frames before the position on, as
/// the voice meets them: round the loop, and with silence outside the sound. A spatial voice gets
/// one channel. False if a stream does not have them ready.
bool playhead_gather(const Voice* voice, int history, int count, Studio* studio);

/// Moves on by a distance in 32.32 fixed point.
void playhead_advance(Voice* voice, uint64_t distance);
