// Sources: their lifetimes, their clips, and playing, pausing and seeking.
#include "audio/audio.h"

#include "base/log.h"
#include "natiny/entity.h"

static int voice_of(const Source* source)
{
    return (int)(source->order - audio.session.scene->orders);
}

Source* sources_next(int* voice)
{
    const Session* session = &audio.session;
    Source* source = NULL;
    while (!source && session->scene && *voice < session->scene->count)
        source = session->sources[(*voice)++];
    return source;
}

static Progress progress_of(const Source* source)
{
    return mixer_get_progress(audio.session.mixer, voice_of(source));
}

/// The nearest frame of the source's sound, or its end.
static int64_t frame_at(const Source* source, double seconds)
{
    SoundFormat format = source->clip->sound->format;
    return (int64_t)CLAMP(seconds * format.rate + 0.5, 0, (double)format.frames);
}

static void cue(Source* source, int64_t frame)
{
    source->order->cue++;
    source->order->cue_frame = frame;
}

static void stop(Source* source)
{
    source->order->playing = false;
    source->farewell = (Slide){1, 1};
    source->paused = false;
    cue(source, 0);
}

/// Catches up with a voice that has reached its end.
static void settle(Source* source)
{
    if (progress_of(source).ended)
        stop(source);
}

static bool start(Source* source, const char* function)
{
    Order* order = source->order;
    if (!order->sound->samples && !order->stream) {
        Error error;
        order->stream = streamer_open(order->sound, progress_of(source).frame, order->loop, &error);
        if (!order->stream)
            return log_error(function, "%s", error.message);
    }
    source->clip->played = order->playing = true;
    source->paused = false;
    return true;
}

void source_update_loop(Source* source)
{
    Order* order = source->order;
    order->loop = (Loop){0};
    if (!source->looping || !source->clip)
        return;
    Loop part = {frame_at(source, source->loop_start),
                 frame_at(source, source->loop_end > 0 ? source->loop_end : INFINITY)};
    order->loop = part.start < part.end ? part : (Loop){0, order->sound->format.frames};
}

static void assign_clip(Source* source, Clip* clip)
{
    Order* order = source->order;
    stop(source);
    if (order->stream)
        streamer_close(order->stream);
    order->stream = NULL;
    order->sound = clip ? clip->sound : NULL;
    source->clip = clip;
    source->damage_reported = false;
    source_update_loop(source);
}

static void carry_over(Source* source, Clip* clip, const char* function)
{
    settle(source);
    Source before = *source;
    bool playing = source->order->playing;
    double seconds = (double)progress_of(source).frame / source->order->sound->format.rate;

    assign_clip(source, clip);
    cue(source, frame_at(source, seconds));
    source->paused = before.paused;
    if (playing && start(source, function))
        source->farewell = before.farewell;
}

void sources_follow_clip(Clip* clip, const char* function)
{
    Source* source;
    for (int voice = 0; (source = sources_next(&voice));) {
        if (source->clip == clip && clip->sound)
            carry_over(source, clip, function);
        else if (source->clip == clip)
            assign_clip(source, NULL);
    }
}

// ---- Lifetimes

static void give_up_voice(Source* source)
{
    assign_clip(source, NULL);
    audio.session.sources[voice_of(source)] = NULL;
    source->order = NULL;
}

static void destroy_source(void* part)
{
    Source* source = part;
    if (source->order) {
        give_up_voice(source);
        if (!audio.in_frame)
            mixer_commit(audio.session.mixer);
    }
    memory_free(source);
}

static const EntityClass source_class = {"an audio source", destroy_source};

Source* source_get(Handle handle, const char* function)
{
    Source* source = entity_get_part(handle, &source_class, function, 1);
    if (source && !source->order) {
        log_error(function, "argument 1 was a source until audio was shut down; create another");
        return NULL;
    }
    if (source)
        settle(source);
    return source;
}

/// Returns a free voice, or -1. A sound that was fired and forgotten gives way, the oldest first.
static int find_voice(void)
{
    Source* const* sources = audio.session.sources;
    int oldest = -1;
    for (int voice = 0; voice < MIXER_VOICES; voice++) {
        if (!sources[voice])
            return voice;
        if (sources[voice]->shot && (oldest < 0 || sources[voice]->shot < sources[oldest]->shot))
            oldest = voice;
    }
    if (oldest >= 0)
        natiny_entity_destroy(sources[oldest]->handle);
    return oldest;
}

static Source* create_source(Clip* clip, const char* function)
{
    if (!audio_prepare(function))
        return NULL;
    int voice = find_voice();
    if (voice < 0) {
        log_error(function, "there are %d sources already; destroy some", MIXER_VOICES);
        return NULL;
    }
    Source* source = memory_alloc(sizeof *source);
    if (!source)
        log_error(function, "out of memory");
    Handle handle = source ? entity_create(&source_class, source, function) : 0;
    if (!handle) {
        memory_free(source);
        return NULL;
    }

    Scene* scene = audio.session.scene;
    scene->count = MAX(scene->count, voice + 1);
    scene->orders[voice] = (Order){.cue = scene->orders[voice].cue, .spatial = true};
    *source = (Source){
        .handle = handle,
        .order = &scene->orders[voice],
        .volume = {1, 1},
        .pitch = 1,
        .attenuation = {NATINY_AUDIO_ATTENUATION_INVERSE, 1, 100, 1},
    };
    audio.session.sources[voice] = source;
    assign_clip(source, clip);
    return source;
}

NatinyAudioSource natiny_audio_create_source(NatinyClip clip)
{
    Clip* item = clip ? clip_get(clip, __func__, 1) : NULL;
    const Source* source = item || !clip ? create_source(item, __func__) : NULL;
    return source ? source->handle : 0;
}

void natiny_audio_source_destroy(NatinyAudioSource source)
{
    if (entity_get_part(source, &source_class, __func__, 1))
        entity_destroy(entity_index(source));
}

void sources_dismiss(void)
{
    Source* source;
    for (int voice = 0; (source = sources_next(&voice));) {
        if (source->shot)
            natiny_entity_destroy(source->handle);
        else
            give_up_voice(source);
    }
}

// ---- Time

static void advance_slide(Slide* slide, float dt)
{
    if (slide->seconds_left > dt)
        slide->value += (slide->target - slide->value) * dt / slide->seconds_left;
    else
        slide->value = slide->target;
    slide->seconds_left = MAX(slide->seconds_left - dt, 0);
}

void sources_advance(float dt)
{
    Source* source;
    for (int voice = 0; (source = sources_next(&voice));) {
        settle(source);
        if (source->farewell.value == 0)
            stop(source);
        advance_slide(&source->volume, dt);
        advance_slide(&source->farewell, dt);

        const Stream* stream = source->order->stream;
        if (stream && !source->damage_reported && stream_is_damaged(stream)) {
            log_warning("natiny_clip_load_streamed", "a clip is damaged; part of it is silent");
            source->damage_reported = true;
        }
        if (source->shot && !source->order->playing && !source->paused)
            natiny_entity_destroy(source->handle);
    }
}

// ---- Playing

static bool play(Source* source, const char* function)
{
    Session* session = &audio.session;
    if (!session->asked) {
        log_warning(function, "nothing is heard until natiny_audio_init is called");
        session->asked = true;
    }
    if (source->order->spatial && !session->listener && !session->warned_of_listener) {
        log_warning(function, "a spatial source is silent until there is an active listener; "
                              "create one, or make the source not spatial");
        session->warned_of_listener = true;
    }
    source->farewell = (Slide){1, 1};
    bool started = start(source, function);
    audio_publish();
    return started;
}

void natiny_audio_source_play(NatinyAudioSource source)
{
    Source* item = source_get(source, __func__);
    if (item && item->clip)
        play(item, __func__);
}

/// With a NULL `place`, it is not spatial.
static Handle fire(NatinyClip handle, const Vec3* place, float volume, float pitch, float pan,
                   const char* function)
{
    if (isnan(volume) || isnan(pitch) || isnan(pan) || (place && !vec3_is_finite(*place)))
        return log_error(function, "an argument is not a finite number");
    Clip* clip = clip_get(handle, function, 1);
    Source* source = clip ? create_source(clip, function) : NULL;
    if (!source)
        return 0;

    source->shot = ++audio.session.shots;
    source->order->spatial = place != NULL;
    if (place)
        natiny_entity_set_position(source->handle, NATINY_SPACE_LOCAL, place->x, place->y,
                                   place->z);
    natiny_audio_source_set_volume(source->handle, volume);
    natiny_audio_source_set_pitch(source->handle, pitch);
    natiny_audio_source_set_pan(source->handle, pan);
    if (play(source, function))
        return source->handle;
    natiny_entity_destroy(source->handle);
    return 0;
}

NatinyAudioSource natiny_audio_play(NatinyClip clip, float volume, float pitch, float pan)
{
    return fire(clip, NULL, volume, pitch, pan, __func__);
}

NatinyAudioSource natiny_audio_play_at(NatinyClip clip, float x, float y, float z, float volume,
                                       float pitch)
{
    return fire(clip, &(Vec3){x, y, z}, volume, pitch, 0, __func__);
}

void natiny_audio_source_pause(NatinyAudioSource source)
{
    Source* item = source_get(source, __func__);
    if (!item || !item->order->playing)
        return;
    item->order->playing = false;
    item->paused = true;
    audio_publish();
}

void natiny_audio_source_stop(NatinyAudioSource source)
{
    Source* item = source_get(source, __func__);
    if (!item)
        return;
    stop(item);
    audio_publish();
}

bool natiny_audio_source_get_playing(NatinyAudioSource source)
{
    const Source* item = source_get(source, __func__);
    return item && item->order->playing;
}

void natiny_audio_source_seek(NatinyAudioSource source, float seconds)
{
    Source* item = source_get(source, __func__);
    if (!item || !audio_check_number(seconds, __func__, 2) || !item->clip)
        return;
    cue(item, frame_at(item, seconds));
    audio_publish();
}

double natiny_audio_source_get_time(NatinyAudioSource source)
{
    const Source* item = source_get(source, __func__);
    if (!item || !item->clip)
        return 0;
    SoundFormat format = item->clip->sound->format;
    int64_t frame = progress_of(item).frame;
    return (double)MIN(frame, format.frames) / format.rate;
}

void natiny_audio_source_set_clip(NatinyAudioSource source, NatinyClip clip)
{
    Source* item = source_get(source, __func__);
    Clip* chosen = item && clip ? clip_get(clip, __func__, 2) : NULL;
    if (!item || (clip && !chosen))
        return;
    item->loop_start = item->loop_end = 0;
    assign_clip(item, chosen);
    audio_publish();
}

NatinyClip natiny_audio_source_get_clip(NatinyAudioSource source)
{
    const Source* item = source_get(source, __func__);
    return item && item->clip ? item->clip->handle : 0;
}
