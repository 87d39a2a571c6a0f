// Clips: handles to sounds, which may be replaced or destroyed while they play.
#include "audio/audio.h"

#include "base/log.h"
#include "natiny/clip.h"
#include "resource/origin.h"
#include "resource/resource.h"

static Pool clips = {.kind = HANDLE_CLIP};

Clip* clip_get(Handle handle, const char* function, int argument)
{
    return pool_get(&clips, handle, function, argument);
}

Handle clip_adopt(Sound* sound, const char* function)
{
    if (!sound)
        return 0;
    audio_wake();
    Handle handle;
    Clip* clip = pool_create(&clips, sizeof *clip, &handle);
    if (!clip) {
        sound_free(sound);
        return log_error(function, "out of memory");
    }
    *clip = (Clip){handle, sound};
    return handle;
}

static Sound* read_sound(NatinyResource handle, bool streamed, const char* function, int argument)
{
    const Resource* resource = resource_get(handle, function, argument);
    if (!resource)
        return NULL;
    Error error;
    Sound* sound =
        (streamed ? sound_keep_file : sound_decode)(resource->data, resource->size, &error);
    if (!sound)
        log_error(function, "cannot decode \"%s\": %s", resource_name(resource), error.message);
    return sound;
}

NatinyClip natiny_clip_load(NatinyResource ogg)
{
    return origin_note(clip_adopt(read_sound(ogg, false, __func__, 1), __func__), ogg);
}

NatinyClip natiny_clip_load_streamed(NatinyResource resource)
{
    return origin_note(clip_adopt(read_sound(resource, true, __func__, 1), __func__), resource);
}

NatinyClip natiny_clip_from_samples(const float* samples, uint32_t sample_count, uint32_t channels,
                                    uint32_t sample_rate)
{
    if (!samples && sample_count)
        return log_error(__func__, "the samples are NULL");
    if (channels && sample_count % channels)
        return log_error(__func__, "%u samples do not divide among %u channels", sample_count,
                         channels);
    Error error;
    SoundFormat format = {sample_rate, channels, sample_count / MAX(channels, 1)};
    Sound* sound = sound_from_samples(samples, format, &error);
    return sound ? clip_adopt(sound, __func__) : log_error(__func__, "%s", error.message);
}

static void replace_sound(Clip* clip, Sound* sound, const char* function)
{
    Sound* old = clip->sound;
    clip->sound = sound;
    sources_follow_clip(clip, function);
    if (clip->played)
        audio_retire(&old->shared);
    else
        sound_free(old);
    audio_publish();
}

int natiny_clip_reload(NatinyClip clip, NatinyResource ogg)
{
    Clip* item = clip_get(clip, __func__, 1);
    Sound* sound = item ? read_sound(ogg, !item->sound->samples, __func__, 2) : NULL;
    if (sound)
        replace_sound(item, sound, __func__);
    return sound && origin_note(clip, ogg);
}

void natiny_clip_destroy(NatinyClip clip)
{
    Clip* item = clip_get(clip, __func__, 1);
    if (!item)
        return;
    replace_sound(item, NULL, __func__);
    pool_remove(&clips, clip);
    memory_free(item);
}

void clip_release_all(void)
{
    POOL_EACH (Clip, clip, &clips)
        natiny_clip_destroy(clip->handle);
    pool_free(&clips);
}

static SoundFormat format_of(NatinyClip handle, const char* function)
{
    const Clip* clip = clip_get(handle, function, 1);
    return clip ? clip->sound->format : (SoundFormat){0};
}

float natiny_clip_get_duration(NatinyClip clip)
{
    SoundFormat format = format_of(clip, __func__);
    return format.rate ? (float)((double)format.frames / format.rate) : 0;
}

uint32_t natiny_clip_get_channels(NatinyClip clip)
{
    return format_of(clip, __func__).channels;
}

uint32_t natiny_clip_get_sample_rate(NatinyClip clip)
{
    return format_of(clip, __func__).rate;
}
