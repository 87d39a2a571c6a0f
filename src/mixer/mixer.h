// Mixes voices into 48 kHz stereo. One thread directs, and the same or another renders.
//
// The director edits a Scene, which says how everything should sound, and commits it. The renderer
// moves smoothly to the latest scene. Scenes pass through a triple buffer, so neither thread waits,
// nothing can overflow, and all of a commit is heard at once. Rendering never locks or allocates.
#pragma once

#include "base/vectors.h"
#include "mixer/bus.h"
#include "mixer/stream.h"

enum { MIXER_RATE = KEMAR_RATE, MIXER_VOICES = 1024 };

/// What one voice should do. A zeroed one is silent. Every number is finite.
typedef struct {
    const Sound* sound; ///< Changed only together with `cue`, like `stream`.
    Stream* stream;     ///< Needed to play a sound that has no samples.
    uint32_t cue;       ///< Adding 1 sends the voice to `cue_frame`.
    int64_t cue_frame;
    Loop loop; ///< Within the sound.
    bool playing;
    bool spatial;
    Vec3 direction; ///< In the listener's space. Its length is 1, or less to spread the sound.
    float pan;      ///< From -1 to 1, if not spatial.
    float gain;
    float pitch;
    float cutoff; ///< Of the low-pass filter in Hz, or 0 for none.
    float reverb; ///< The share that is also sent there.
} Order;

typedef struct {
    float gain;
    bool hrtf;
    Room room;
    int count; ///< How many orders were ever used. It never falls.
    Order orders[MIXER_VOICES];
} Scene;

typedef struct {
    int64_t frame;
    bool ended;
} Progress;

typedef struct Mixer Mixer;

/// Returns NULL if memory ran out.
Mixer* mixer_create(void);

/// Also frees what was retired. Nothing may be rendering.
void mixer_destroy(Mixer* mixer);

// ---- For the director

/// The scene to edit, which stays at one address and keeps its contents.
Scene* mixer_get_scene(Mixer* mixer);

/// Hands over a copy of the scene, and frees whatever retired things are no longer read.
void mixer_commit(Mixer* mixer);

/// Frees something once the renderer has let go of it. The scene must no longer refer to it. Things
/// are freed in the order in which they were retired.
void mixer_retire(Mixer* mixer, Shared* shared);

/// How far a voice has come since its order's latest cue.
Progress mixer_get_progress(const Mixer* mixer, int voice);

// ---- For the renderer

/// Writes `frames` pairs of samples from -1 to 1. With `decode`, streams are decoded here as they
/// are needed, and no other thread may fill them.
void mixer_render(Mixer* mixer, float* output, size_t frames, bool decode);
