// Puts voices into the ears' ambisonic buses, and filters those through the measured head.
#include "mixer/bus.h"

#include <math.h>
#include <string.h>

/// One ear's; the head is symmetrical.
static const float filters[KEMAR_CHANNELS][KEMAR_TAPS] = {
#include <kemar/filters.inc>
};

/// The samples that sound takes to cross a head's radius of 8.75 cm.
static const float head_radius = 0.0875F / 343 * KEMAR_RATE;

_Static_assert((int)KEMAR_TAPS <= (int)SHORTEST_BLOCK, "a filter must ring out within one block");

void binaural_find_paths(float right, float up, float ahead, float gain, EarPath paths[2])
{
    for (int ear = 0; ear < 2; ear++) {
        float outward = ear ? right : -right;
        kemar_encode(ahead, outward, up, paths[ear].gains);
        for (int channel = 0; channel < KEMAR_CHANNELS; channel++)
            paths[ear].gains[channel] *= gain;
        // The way round a sphere to the far ear (Woodworth, 1938).
        float away = CLAMP(-outward, 0, 1);
        paths[ear].delay = head_radius * (asinf(away) + away);
    }
}

/// Cubic Lagrange interpolation, which costs one sample more.
static Delay make_delay(const float* signal, float samples)
{
    int whole = (int)samples;
    float t = samples - (float)whole;
    return (Delay){signal - whole - 3,
                   {(t + 1) * t * (t - 1) / 6, (t + 1) * t * (2 - t) / 2,
                    (t + 1) * (t - 1) * (t - 2) / 2, t * (t - 1) * (2 - t) / 6}};
}

static void spread_batch(Binaural* binaural, const Loops* loops, int count)
{
    for (int ear = 0; ear < 2 && binaural->batched > 0; ear++)
        loops->spread(binaural->batches[ear], binaural->batched, count, binaural->channels[ear]);
    binaural->batched = 0;
}

void binaural_add(Binaural* binaural, const Loops* loops, const float* signal, const EarPath* from,
                  const EarPath* to, int count)
{
    if (from[0].gains[0] == 0 && to[0].gains[0] == 0)
        return;
    for (int ear = 0; ear < 2; ear++) {
        Arrival* arrival = &binaural->batches[ear][binaural->batched];
        memcpy(arrival->from, from[ear].gains, sizeof arrival->from);
        memcpy(arrival->to, to[ear].gains, sizeof arrival->to);
        if (from[ear].delay == 0 && to[ear].delay == 0) {
            memcpy(arrival->signal, signal - 1, count * sizeof *signal);
        } else {
            Delay old = make_delay(signal, from[ear].delay),
                  new = make_delay(signal, to[ear].delay);
            loops->delay(&old, &new, count, arrival->signal);
        }
    }
    binaural->blocks_left = 2;
    if (++binaural->batched == BATCH_SIZE)
        spread_batch(binaural, loops, count);
}

void binaural_decode(Binaural* binaural, const Loops* loops, int count,
                     float stereo[2][LONGEST_BLOCK])
{
    if (binaural->blocks_left == 0)
        return;
    binaural->blocks_left--;
    spread_batch(binaural, loops, count);
    for (int ear = 0; ear < 2; ear++) {
        for (int channel = 0; channel < KEMAR_CHANNELS; channel++) {
            float* past = binaural->channels[ear][channel];
            loops->convolve(past, filters[channel], count, stereo[ear]);
            memcpy(past, past + count, KEMAR_TAPS * sizeof *past);
            memset(past + KEMAR_TAPS, 0, count * sizeof *past);
        }
    }
}
