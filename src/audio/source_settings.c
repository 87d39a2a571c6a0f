// The settings of a source. Each is checked and brought into range here, so the mixer trusts them.
#include "audio/audio.h"

#include "base/log.h"

#include <float.h>

/// For the functions whose second argument is a number.
static Source* get_with_number(Handle handle, double value, const char* function)
{
    Source* source = source_get(handle, function);
    return source && audio_check_number(value, function, 2) ? source : NULL;
}

void natiny_audio_source_set_loop(NatinyAudioSource source, bool loop)
{
    Source* item = source_get(source, __func__);
    if (!item)
        return;
    item->looping = loop;
    source_update_loop(item);
    audio_publish();
}

void natiny_audio_source_set_loop_points(NatinyAudioSource source, double start_time,
                                         double end_time)
{
    Source* item = source_get(source, __func__);
    if (!item)
        return;
    SoundFormat format = item->clip ? item->clip->sound->format : (SoundFormat){.rate = 1};
    double duration = (double)format.frames / format.rate;
    if (!(start_time >= 0 && start_time < duration && (end_time == 0 || end_time > start_time))) {
        log_error(__func__, "%g to %g seconds is not a part of the clip, which lasts %g",
                  start_time, end_time, duration);
        return;
    }
    item->loop_start = start_time;
    item->loop_end = end_time;
    source_update_loop(item);
    audio_publish();
}

void natiny_audio_source_set_volume(NatinyAudioSource source, float volume)
{
    Source* item = get_with_number(source, volume, __func__);
    if (!item)
        return;
    item->volume = (Slide){audio_limit_gain(volume), audio_limit_gain(volume)};
    item->farewell = (Slide){1, 1};
    audio_publish();
}

float natiny_audio_source_get_volume(NatinyAudioSource source)
{
    const Source* item = source_get(source, __func__);
    return item ? item->volume.value : 0;
}

void natiny_audio_source_fade(NatinyAudioSource source, float volume, float seconds)
{
    Source* item = get_with_number(source, volume, __func__);
    if (item && audio_check_number(seconds, __func__, 3))
        item->volume = (Slide){item->volume.value, audio_limit_gain(volume), seconds};
}

void natiny_audio_source_fade_out(NatinyAudioSource source, float seconds)
{
    Source* item = get_with_number(source, seconds, __func__);
    if (item && item->order->playing)
        item->farewell = (Slide){item->farewell.value, 0, seconds};
}

void natiny_audio_source_set_group(NatinyAudioSource source, uint32_t group)
{
    Source* item = source_get(source, __func__);
    if (!item || !audio_check_group(group, __func__))
        return;
    item->group = group;
    audio_publish();
}

void natiny_audio_source_set_pitch(NatinyAudioSource source, float pitch)
{
    Source* item = get_with_number(source, pitch, __func__);
    if (!item)
        return;
    item->pitch = audio_limit_pitch(pitch);
    audio_publish();
}

void natiny_audio_source_set_spatial(NatinyAudioSource source, bool spatial)
{
    Source* item = source_get(source, __func__);
    if (!item)
        return;
    item->order->spatial = spatial;
    audio_publish();
}

void natiny_audio_source_set_pan(NatinyAudioSource source, float pan)
{
    Source* item = get_with_number(source, pan, __func__);
    if (!item)
        return;
    item->order->pan = CLAMP(pan, -1, 1);
    audio_publish();
}

void natiny_audio_source_set_attenuation(NatinyAudioSource source, uint32_t model,
                                         float min_distance, float max_distance, float rolloff)
{
    Source* item = source_get(source, __func__);
    if (!item || !audio_check_number(min_distance, __func__, 3) ||
        !audio_check_number(max_distance, __func__, 4) || !audio_check_number(rolloff, __func__, 5))
        return;
    if (model > NATINY_AUDIO_ATTENUATION_EXPONENTIAL) {
        log_error(__func__, "%u is not an attenuation model", model);
        return;
    }
    min_distance = CLAMP(min_distance, 0.0001F, FLT_MAX);
    item->attenuation =
        (Attenuation){model, min_distance, CLAMP(max_distance, min_distance, FLT_MAX),
                      CLAMP(rolloff, 0, FLT_MAX)};
    audio_publish();
}

void natiny_audio_source_set_doppler(NatinyAudioSource source, float amount)
{
    Source* item = get_with_number(source, amount, __func__);
    if (item)
        item->doppler = CLAMP(amount, 0, 1000);
}

void natiny_audio_source_set_low_pass(NatinyAudioSource source, float cutoff)
{
    Source* item = get_with_number(source, cutoff, __func__);
    if (!item)
        return;
    item->order->cutoff = cutoff > 0 ? CLAMP(cutoff, 20, 20000) : 0;
    audio_publish();
}

void natiny_audio_source_set_reverb(NatinyAudioSource source, float amount)
{
    Source* item = get_with_number(source, amount, __func__);
    if (!item)
        return;
    item->order->reverb = CLAMP(amount, 0, 1);
    audio_publish();
}
