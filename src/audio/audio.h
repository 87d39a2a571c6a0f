// Clips, sources and listeners, as the main thread sees them. Each source edits the order of one
// voice in the mixer's scene, and the scene is committed after the frame's callback.
#pragma once

#include "entity/entity.h"
#include "mixer/mixer.h"
#include "natiny/audio.h"
#include "platform/settings.h"

typedef struct {
    Handle handle;
    Sound* sound;
    bool played; ///< Whether the mixer may ever have read it.
} Clip;

/// A velocity, worked out from the places at which an entity was seen.
typedef struct {
    Vec3 position, velocity;
    bool known;
} Motion;

typedef struct {
    uint32_t model;
    float min_distance, max_distance, rolloff;
} Attenuation;

/// A number on its way to another.
typedef struct {
    float value, target, seconds_left;
} Slide;

typedef struct {
    Handle handle;
    Order* order; ///< NULL once audio was shut down, which leaves only the entity.
    Clip* clip;
    Slide volume;
    Slide farewell; ///< A gain that is 1 unless the source is fading out, to stop at 0.
    uint32_t group;
    float pitch, doppler;
    bool looping, paused, damage_reported;
    double loop_start, loop_end; ///< In seconds.
    Attenuation attenuation;
    Motion motion;
    uint64_t shot; ///< For one that destroys itself, its number among those, from 1.
} Source;

typedef struct {
    Handle handle;
    uint64_t session; ///< The one in which it was made, and can listen.
    Motion motion;
} Listener;

/// What natiny_audio_shutdown clears.
typedef struct {
    Mixer* mixer; ///< NULL until something needs it.
    Scene* scene;
    bool asked;    ///< Whether natiny_audio_init was called, or its lack reported.
    bool open;     ///< Whether natiny_audio_init has succeeded.
    bool threaded; ///< Whether the device's thread renders, by its own clock.
    Source* sources[MIXER_VOICES];
    Listener* listener;
    float group_volumes[NATINY_AUDIO_MAX_GROUPS];
    float speed_of_sound;
    uint64_t shots;
    bool warned_of_listener;
} Session;

typedef struct {
    bool awake; ///< Whether the hooks are set.
    bool in_frame;
    Settings settings;
    double frames_owed; ///< The fraction of a frame that the last dt left over.
    uint64_t sessions_ended;
    Session session;
} Audio;

extern Audio audio;

// ---- output.c

/// Joins the frame loop and the engine's shutdown, if that was not done yet.
void audio_wake(void);

/// Makes sure of a mixer. Logs a failure.
bool audio_prepare(const char* function);

/// Call it after any change. Outside a frame, the change is heard at once.
void audio_publish(void);

/// Frees something that the mixer may be reading.
void audio_retire(Shared* shared);

/// Logs and returns false if an argument is not a number.
bool audio_check_number(double value, const char* function, int argument);

/// A gain for the mixer: from 0 to so much that it only distorts.
static inline float audio_limit_gain(float gain)
{
    return CLAMP(gain, 0, 1e6F);
}

static inline float audio_limit_pitch(float pitch)
{
    return CLAMP(pitch, 0.05F, 16);
}

bool audio_check_group(uint32_t group, const char* function);

// ---- clip.c

Clip* clip_get(Handle handle, const char* function, int argument);

/// Takes over `sound`, which is NULL after a failure that was logged. Logs a failure of its own.
Handle clip_adopt(Sound* sound, const char* function);

void clip_release_all(void);

// ---- source.c

/// Returns the next source from `*voice` on, and steps past it; NULL after the last.
Source* sources_next(int* voice);

/// Returns a source that can play, or logs why not and returns NULL.
Source* source_get(Handle handle, const char* function);

/// Brings the order's loop into line with the source and its clip.
void source_update_loop(Source* source);

/// Moves a clip's sources to its new sound, or takes it from them if that is NULL.
void sources_follow_clip(Clip* clip, const char* function);

/// Advances fades, and deals with sources that have ended.
void sources_advance(float dt);

/// Takes the voices from all sources.
void sources_dismiss(void);

// ---- space.c

/// Works out the gain, pitch and direction of each playing source. `dt` is 0 between frames.
void space_place_sources(float dt);

// ---- streamer.c

/// Returns a stream that is ready to play from `frame`, and is kept filled; or NULL.
Stream* streamer_open(const Sound* sound, int64_t frame, Loop loop, Error* error);

void streamer_close(Stream* stream);

/// Starts the thread that fills streams. Without one, streamer_update does that.
void streamer_start(void);

void streamer_update(void);
void streamer_stop(void);
