// The work that both sides of the benchmark do: 256 looping voices of 44.1 kHz noise, each at its
// own pitch and on its own orbit, moved 60 times a second for 10 seconds.
#pragma once

#include "../settings.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

enum { VOICES = 256, FRAMES = 600, FRAME_SIZE = 800, CLIP_RATE = 44100, CLIP_SIZE = 4 * CLIP_RATE };

static const float voice_volume = 0.1F;

static inline void make_noise(float samples[CLIP_SIZE])
{
    uint32_t state = 1;
    float smooth = 0;
    for (int i = 0; i < CLIP_SIZE; i++) {
        state = state * 1664525 + 1013904223;
        smooth += 0.3F * ((float)(state >> 8) / (1 << 23) - 1 - smooth);
        samples[i] = smooth;
    }
}

static inline float pitch_of(int voice, int count)
{
    return 0.8F + 0.4F * (float)voice / (float)count;
}

/// In seconds. Voices that played the same samples at once would share the processor's cache.
static inline float start_of(int voice)
{
    return (float)(voice * 97 % VOICES) / VOICES * CLIP_SIZE / CLIP_RATE;
}

static inline void place(int voice, int frame, float position[3])
{
    float angle = (float)voice + (float)frame / 60 * (0.5F + (float)(voice % 7) / 4);
    float radius = 2 + (float)(voice % 5);
    position[0] = radius * cosf(angle);
    position[1] = 2 * sinf(angle / 3);
    position[2] = radius * sinf(angle);
}

/// Processor time, in milliseconds.
static inline double time_used(void)
{
    return (double)clock() * 1000 / CLOCKS_PER_SEC;
}

/// Prints the time taken, and the level of the output, which shows that the work was done.
static inline void report(double milliseconds, const int16_t* output, size_t count)
{
    double power = 0;
    for (size_t i = 0; i < count; i++)
        power += (double)output[i] * output[i];
    printf("%.1f %.4f\n", milliseconds, sqrt(power / (double)count) / 32768);
}
