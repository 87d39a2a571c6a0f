// Reverberation: all-pass diffusers (Schroeder, 1962) into a feedback delay network (Jot and
// Chaigne, "Digital Delay Networks for Designing Artificial Reverberators", 1991).
#include "mixer/bus.h"

#include <math.h>
#include <string.h>

/// In samples. Primes, so that echoes seldom meet.
static const uint16_t line_lengths[REVERB_LINES] = {1087, 1283, 1511, 1777, 2053, 2357, 2663, 2999};
static const uint16_t diffuser_lengths[REVERB_DIFFUSERS] = {149, 211, 379, 521};

static const float diffusion = 0.6F;

/// Makes the tail of the default room about as strong as the sound that was sent to it.
static const float output_gain = 0.3F;

/// Keeps the dying tail out of the subnormal numbers, which are slow.
static const float floor_level = 1e-18F;

static uint32_t slot_at(uint32_t time)
{
    return time % REVERB_LINE_SIZE;
}

static float diffuse(Reverb* reverb, float sample)
{
    for (int i = 0; i < REVERB_DIFFUSERS; i++) {
        float delayed = reverb->diffusers[slot_at(reverb->time - diffuser_lengths[i])][i];
        float stored = sample + diffusion * delayed;
        reverb->diffusers[slot_at(reverb->time)][i] = stored;
        sample = delayed - diffusion * stored;
    }
    return sample;
}

/// Multiplies by a Hadamard matrix, which makes the values sqrt(REVERB_LINES) times as strong.
static void scatter(float values[REVERB_LINES])
{
    for (int span = 1; span < REVERB_LINES; span *= 2) {
        for (int i = 0; i < REVERB_LINES; i++) {
            if (i & span)
                continue;
            float first = values[i], second = values[i + span];
            values[i] = first + second;
            values[i + span] = first - second;
        }
    }
}

void reverb_run(Reverb* reverb, Room room, int count, float stereo[2][LONGEST_BLOCK])
{
    if (reverb->fed)
        reverb->decays_left = 2.5F; // 150 dB.
    if (reverb->decays_left <= 0)
        return;

    float gains[REVERB_LINES];
    for (int line = 0; line < REVERB_LINES; line++)
        gains[line] = powf(0.001F, (float)line_lengths[line] / (room.decay * KEMAR_RATE)) /
                      sqrtf(REVERB_LINES);
    float follow = 1 - 0.8F * room.damping;

    for (int i = 0; i < count; i++, reverb->time++) {
        float input = diffuse(reverb, reverb->input[i] + floor_level);
        float* values = reverb->lines[slot_at(reverb->time)];
        for (int line = 0; line < REVERB_LINES; line++) {
            float delayed = reverb->lines[slot_at(reverb->time - line_lengths[line])][line];
            reverb->smoothed[line] += follow * (delayed - reverb->smoothed[line]);
            stereo[line % 2][i] += (line & 2 ? -output_gain : output_gain) * reverb->smoothed[line];
            values[line] = gains[line] * reverb->smoothed[line];
        }
        scatter(values);
        for (int line = 0; line < REVERB_LINES; line++)
            values[line] += input;
    }

    memset(reverb->input, 0, sizeof reverb->input);
    reverb->fed = false;
    reverb->decays_left -= (float)count / (room.decay * KEMAR_RATE);
}
