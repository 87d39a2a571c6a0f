// Listeners, and how a source's place and motion change what they hear.
#include "audio/audio.h"

#include "base/log.h"

/// Nearer than this a sound spreads out, so that it does not flip sides as it passes through.
static const float head_size = 0.05F;

/// Evens out the steps of things that move on another clock, such as bodies. In seconds.
static const float velocity_smoothing = 0.05F;

// ---- Listeners

static void destroy_listener(void* part)
{
    if (audio.session.listener == part)
        audio.session.listener = NULL;
    memory_free(part);
}

static const EntityClass listener_class = {"an audio listener", destroy_listener};

NatinyAudioListener natiny_audio_create_listener(void)
{
    if (!audio_prepare(__func__))
        return 0;
    Listener* listener = memory_alloc(sizeof *listener);
    if (!listener)
        return log_error(__func__, "out of memory");
    Handle handle = entity_create(&listener_class, listener, __func__);
    if (!handle) {
        memory_free(listener);
        return 0;
    }
    *listener = (Listener){handle, audio.sessions_ended};
    audio.session.listener = listener;
    audio_publish();
    return handle;
}

void natiny_audio_listener_destroy(NatinyAudioListener listener)
{
    if (!entity_get_part(listener, &listener_class, __func__, 1))
        return;
    entity_destroy(entity_index(listener));
    audio_publish();
}

void natiny_audio_listener_set_active(NatinyAudioListener listener, bool active)
{
    Listener* item = entity_get_part(listener, &listener_class, __func__, 1);
    if (!item || active == (audio.session.listener == item))
        return;
    if (item->session != audio.sessions_ended) {
        log_error(__func__, "argument 1 was a listener until audio was shut down; create another");
        return;
    }
    item->motion = (Motion){0};
    audio.session.listener = active ? item : NULL;
    audio_publish();
}

// ---- Sources

/// Whatever outruns sound is taken to have been teleported.
static void track(Motion* motion, Vec3 position, float dt)
{
    if (dt <= 0)
        return;
    Vec3 velocity = vec3_scale(vec3_sub(position, motion->position), 1 / dt);
    if (motion->known && vec3_length(velocity) < audio.session.speed_of_sound) {
        Vec3 change = vec3_sub(velocity, motion->velocity);
        motion->velocity =
            vec3_add_scaled(motion->velocity, change, dt / (dt + velocity_smoothing));
    }
    motion->position = position;
    motion->known = true;
}

static float limit_shift(float ratio)
{
    static const float widest_shift = 2; // For each of the source and the listener.
    return fminf(fmaxf(ratio, 1 / widest_shift), widest_shift);
}

/// `toward` leads from the listener to the source. The shift is kept within two octaves.
static float find_doppler(const Source* source, const Listener* listener, Vec3 toward)
{
    float scale = source->doppler / audio.session.speed_of_sound;
    float closing = vec3_dot(listener->motion.velocity, toward) * scale;
    float fleeing = vec3_dot(source->motion.velocity, toward) * scale;
    return limit_shift(1 + closing) / limit_shift(1 + fleeing);
}

static double attenuate(Attenuation attenuation, float distance)
{
    double least = attenuation.min_distance, most = attenuation.max_distance;
    double beyond = CLAMP(distance, least, most) - least, rolloff = attenuation.rolloff;
    switch (attenuation.model) {
    case NATINY_AUDIO_ATTENUATION_INVERSE:
        return least / (least + rolloff * beyond);
    case NATINY_AUDIO_ATTENUATION_LINEAR:
        return beyond > 0 ? fmax(1 - rolloff * beyond / (most - least), 0) : 1;
    case NATINY_AUDIO_ATTENUATION_EXPONENTIAL:
        return pow(1 + beyond / least, -rolloff);
    default:
        return 1;
    }
}

/// Sets a spatial source's direction and pitch, and returns the gain that its distance leaves.
static float locate(Source* source, const Listener* listener, const Placement* head, float dt)
{
    Vec3 position = entity_get_world(entity_index(source->handle))->matrix.origin;
    Vec3 offset = vec3_sub(position, head->matrix.origin);
    float distance = vec3_length(offset);
    track(&source->motion, position, dt);
    if (!isfinite(distance))
        return 0;

    Vec3 toward = vec3_scale(offset, 1 / MAX(distance, head_size));
    source->order->direction = quat_rotate(quat_conjugate(head->rotation), toward);
    source->order->pitch =
        audio_limit_pitch(source->pitch * find_doppler(source, listener, toward));
    return (float)attenuate(source->attenuation, distance);
}

void space_place_sources(float dt)
{
    const Session* session = &audio.session;
    Listener* listener = session->listener;
    const Placement* head = listener ? entity_get_world(entity_index(listener->handle)) : NULL;
    if (listener)
        track(&listener->motion, head->matrix.origin, dt);

    Source* source;
    for (int voice = 0; (source = sources_next(&voice));) {
        Order* order = source->order;
        float gain = source->volume.value * source->farewell.value;
        gain *= session->group_volumes[source->group];
        order->pitch = source->pitch;
        if (order->playing && order->spatial && listener) {
            gain *= locate(source, listener, head, dt);
        } else {
            gain = order->spatial ? 0 : gain;
            source->motion = (Motion){0};
        }
        // The mixer only counts the time of a silent voice.
        order->gain = session->open && gain > 1e-9F ? audio_limit_gain(gain) : 0;
    }
}
