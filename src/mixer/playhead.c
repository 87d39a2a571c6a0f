// A voice's place in its sound. The resampler is given the loop unrolled, so the join is as smooth
// as any other pair of samples.
#include "mixer/voice.h"

#include <string.h>

_Static_assert(RESAMPLER_MOST_TAPS / 2 <= STREAM_HISTORY, "a stream must keep what a kernel reads");

/// A stretch of the sound, or of silence if `first` is negative.
typedef struct {
    int64_t first, count;
} Run;

/// Where the voice turns back or ends. One that is past its loop plays to the end of the sound.
static int64_t limit_of(const Voice* voice)
{
    const Order* order = &voice->order;
    return voice->frame < order->loop.end ? order->loop.end : order->sound->format.frames;
}

/// Finds what lies at `frame`, counted from the voice's position as if nothing repeated.
static Run find_run(const Voice* voice, int64_t frame)
{
    Loop loop = voice->order.loop;
    int64_t limit = limit_of(voice), length = loop.end - loop.start;
    int64_t first = frame;
    if (frame >= limit) {
        if (loop.end == 0)
            return (Run){-1, INT64_MAX};
        first = loop.start + (frame - limit) % length;
    } else if (voice->wrapped && frame < loop.start) {
        first = loop.end - 1 - (loop.start - 1 - frame) % length;
    } else {
        return frame < 0 ? (Run){-1, -frame} : (Run){frame, limit - frame};
    }
    return (Run){first, loop.end - first};
}

static void copy_frames(const Order* order, const float* samples, int count, float* left,
                        float* right)
{
    if (format_width(&order->sound->format) == 1) {
        memcpy(left, samples, count * sizeof *left);
    } else if (order->spatial) {
        for (int i = 0; i < count; i++)
            left[i] = (samples[2 * i] + samples[2 * i + 1]) / 2;
    } else {
        for (int i = 0; i < count; i++) {
            left[i] = samples[2 * i];
            right[i] = samples[2 * i + 1];
        }
    }
}

bool playhead_gather(const Voice* voice, int history, int count, Studio* studio)
{
    const Order* order = &voice->order;
    for (int done = 0; done < count;) {
        float *left = studio->input[0] + done, *right = studio->input[1] + done;
        Run run = find_run(voice, voice->frame - history + done);
        run.count = MIN(run.count, count - done);
        if (run.first < 0) {
            memset(left, 0, (size_t)run.count * sizeof *left);
            memset(right, 0, (size_t)run.count * sizeof *right);
        } else if (order->stream) {
            const float* page = stream_hold(order->stream, run.first, &run.count, studio->decode);
            if (!page)
                return false;
            copy_frames(order, page, (int)run.count, left, right);
            stream_release(order->stream);
        } else {
            const Sound* sound = order->sound;
            copy_frames(order, sound->samples + run.first * format_width(&sound->format),
                        (int)run.count, left, right);
        }
        done += (int)run.count;
    }
    return true;
}

void playhead_advance(Voice* voice, uint64_t distance)
{
    Loop loop = voice->order.loop;
    int64_t limit = limit_of(voice);
    distance += voice->fraction;
    voice->fraction = (uint32_t)distance;
    voice->frame += (int64_t)(distance >> 32);
    if (voice->frame < limit)
        return;

    voice->wrapped = loop.end > 0;
    voice->ended = !voice->wrapped;
    if (voice->wrapped)
        voice->frame = loop.start + (voice->frame - limit) % (loop.end - loop.start);
}
