// Passes scenes from the director to the renderer, and renders them block by block.
#include "mixer/mixer.h"

#include "base/memory.h"
#include "mixer/voice.h"

#include <stdatomic.h>
#include <string.h>

enum { FRESH = 4 }; // Added to the index of a scene that the renderer has not seen.

/// A report packs the low bits of a cue, whether the voice has ended, and its frame.
enum { REPORT_ENDED_BIT = 39, REPORT_CUE_SHIFT = 40 };

typedef struct {
    uint64_t number;
    Scene scene;
} Commit;

struct Mixer {
    // The director's.
    Scene scene;
    uint64_t commits;
    int writing;
    Shared *first_retired, *last_retired;

    // Both threads'.
    Commit buffers[3];
    atomic_int waiting;
    _Atomic uint64_t heard; ///< The number of a commit. Nothing older is read any more.
    _Atomic uint64_t reports[MIXER_VOICES];

    // The renderer's.
    int reading;
    float gain;
    Voice voices[MIXER_VOICES];
    Studio studio;
    float block[2 * LONGEST_BLOCK];
    int block_size, block_used;
};

Mixer* mixer_create(void)
{
    Mixer* mixer = memory_zeroed(1, sizeof *mixer);
    if (!mixer || !resampler_init(&mixer->studio.resampler)) {
        memory_free(mixer);
        return NULL;
    }
    mixer->studio.loops = loops_get_wide() ? loops_get_wide() : &loops_narrow;
    mixer->scene.gain = 1;
    mixer->scene.hrtf = true;
    mixer->scene.room = (Room){1.5F, 0.5F};
    mixer->waiting = 1;
    mixer->reading = 2;
    return mixer;
}

static void free_retired(Mixer* mixer, uint64_t heard)
{
    while (mixer->first_retired && mixer->first_retired->scene <= heard) {
        Shared* shared = mixer->first_retired;
        mixer->first_retired = shared->next;
        shared->free(shared);
    }
}

void mixer_destroy(Mixer* mixer)
{
    free_retired(mixer, UINT64_MAX);
    resampler_free(&mixer->studio.resampler);
    memory_free(mixer);
}

// ---- Directing

Scene* mixer_get_scene(Mixer* mixer)
{
    return &mixer->scene;
}

void mixer_commit(Mixer* mixer)
{
    Commit* commit = &mixer->buffers[mixer->writing];
    commit->number = ++mixer->commits;
    memcpy(&commit->scene, &mixer->scene,
           offsetof(Scene, orders) + mixer->scene.count * sizeof(Order));
    mixer->writing = atomic_exchange(&mixer->waiting, mixer->writing + FRESH) % FRESH;
    free_retired(mixer, mixer->heard);
}

void mixer_retire(Mixer* mixer, Shared* shared)
{
    shared->scene = mixer->commits + 1;
    shared->next = NULL;
    *(mixer->first_retired ? &mixer->last_retired->next : &mixer->first_retired) = shared;
    mixer->last_retired = shared;
}

Progress mixer_get_progress(const Mixer* mixer, int voice)
{
    const Order* order = &mixer->scene.orders[voice];
    uint64_t report = mixer->reports[voice], ended = (uint64_t)1 << REPORT_ENDED_BIT;
    if ((report ^ (uint64_t)order->cue << REPORT_CUE_SHIFT) >> REPORT_CUE_SHIFT)
        return (Progress){order->cue_frame};
    return (Progress){(int64_t)(report % ended), (report & ended) != 0};
}

// ---- Rendering

static void report(Mixer* mixer, int index)
{
    const Voice* voice = &mixer->voices[index];
    uint64_t packed = (uint64_t)voice->order.cue << REPORT_CUE_SHIFT |
                      (uint64_t)voice->ended << REPORT_ENDED_BIT | (uint64_t)voice->frame;
    atomic_store_explicit(&mixer->reports[index], packed, memory_order_relaxed);
}

static void finish_block(Mixer* mixer, const Scene* scene, int count)
{
    Studio* studio = &mixer->studio;
    binaural_decode(&studio->binaural, studio->loops, count, studio->stereo);
    reverb_run(&studio->reverb, scene->room, count, studio->stereo);

    float slope = (scene->gain - mixer->gain) / (float)count;
    for (int i = 0; i < 2 * count; i++) {
        int frame = i / 2;
        float sample = studio->stereo[i % 2][frame] * (mixer->gain + slope * (float)(frame + 1));
        mixer->block[i] = CLAMP(sample, -1, 1);
    }
    memset(studio->stereo, 0, sizeof studio->stereo);
    mixer->gain = scene->gain;
    mixer->block_size = count;
    mixer->block_used = 0;
}

static void render_block(Mixer* mixer, int count)
{
    bool fresh = mixer->waiting >= FRESH;
    if (fresh)
        mixer->reading = atomic_exchange(&mixer->waiting, mixer->reading) % FRESH;
    const Commit* commit = &mixer->buffers[mixer->reading];
    const Scene* scene = &commit->scene;
    if (mixer->heard == 0)
        mixer->gain = scene->gain;

    mixer->studio.count = count;
    for (int i = 0; i < scene->count; i++) {
        if (fresh)
            voice_obey(&mixer->voices[i], &scene->orders[i], scene->hrtf, &mixer->studio);
        voice_play(&mixer->voices[i], &mixer->studio);
        report(mixer, i);
    }
    mixer->heard = commit->number;
    finish_block(mixer, scene, count);
}

/// Shares frames out evenly, so that a call mostly ends with a block, and the next commit is heard
/// from the next call's first frame.
static int choose_block(size_t frames)
{
    size_t blocks = (frames + LONGEST_BLOCK - 1) / LONGEST_BLOCK;
    size_t size = align_up((frames + blocks - 1) / blocks, BLOCK_MULTIPLE);
    return (int)MAX(size, SHORTEST_BLOCK);
}

void mixer_render(Mixer* mixer, float* output, size_t frames, bool decode)
{
    mixer->studio.decode = decode;
    while (frames > 0) {
        if (mixer->block_used == mixer->block_size)
            render_block(mixer, choose_block(frames));
        size_t count = MIN(frames, (size_t)(mixer->block_size - mixer->block_used));
        memcpy(output, mixer->block + 2 * mixer->block_used, 2 * count * sizeof *output);
        mixer->block_used += (int)count;
        output += 2 * count;
        frames -= count;
    }
}
