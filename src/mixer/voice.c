// Resamples, filters and places a voice, and keeps every change to it from clicking.
#include "mixer/voice.h"

#include <string.h>

/// A change takes one frame of a game at 60 Hz, so that a run of changes makes an unbroken line.
enum { GLIDE_FRAMES = MIXER_RATE / 60 };

/// A sound that begins below this level needs no fade, and keeps its attack.
static const float quiet_start = 0.002F;

static const float pi = 3.14159265F;

typedef enum { FADE_NONE, FADE_IN, FADE_OUT } Fade;

_Static_assert(offsetof(Controls, pitch) == (CONTROL_COUNT - 1) * sizeof(float), "`all` is all");

// ---- Controls

static Controls find_controls(const Order* order, bool hrtf)
{
    Controls controls = {.all = {0}};
    controls.pitch = order->pitch;
    controls.reverb = order->gain * order->reverb;
    controls.filtered = order->cutoff > 0;
    controls.tuning = logf(order->cutoff > 0 ? order->cutoff : MIXER_RATE / 2.4F);

    Vec3 way = order->direction;
    if (order->spatial && hrtf) {
        binaural_find_paths(way.x, way.y, -way.z, order->gain, controls.ears);
        return controls;
    }
    for (int side = 0; side < 2; side++) {
        // A place keeps the power the same. A pan only turns the far side down.
        float away = (side ? -1.0F : 1.0F) * (order->spatial ? way.x : order->pan);
        float turn = order->spatial ? (1 + away) / 2 : MAX(away, 0);
        controls.stereo[side] = order->gain * sinf((1 - MIN(turn, 1)) * pi / 2);
    }
    return controls;
}

static void glide(Voice* voice, int count)
{
    if (voice->glide <= count) {
        voice->controls = voice->target;
        voice->glide = 0;
        return;
    }
    float share = (float)count / (float)voice->glide;
    for (int i = 0; i < CONTROL_COUNT; i++)
        voice->controls.all[i] += share * (voice->target.all[i] - voice->controls.all[i]);
    voice->glide -= count;
}

static bool is_silent(const Controls* controls)
{
    return controls->ears[0].gains[0] == 0 && controls->stereo[0] == 0 && controls->stereo[1] == 0;
}

static uint64_t step_of(const Voice* voice)
{
    double step = (double)voice->controls.pitch * voice->order.sound->format.rate / MIXER_RATE;
    return (uint64_t)(MIN(step, RESAMPLER_LONGEST_STEP) * (double)RESAMPLER_ONE + 0.5);
}

// ---- The signal

/// Two poles, Butterworth, as a trapezoidal state-variable filter, which stays calm while it is
/// tuned (Zavalishin, "The Art of VA Filter Design").
static void low_pass(float state[2], const Controls* from, const Controls* to, int count,
                     float* signal)
{
    float band = state[0], low = state[1];
    float first_tuning = tanf(pi * expf(from->tuning) / MIXER_RATE);
    float last_tuning = tanf(pi * expf(to->tuning) / MIXER_RATE);
    for (int i = 0; i < count; i++) {
        float progress = (float)(i + 1) / (float)count;
        float tuning = first_tuning + progress * (last_tuning - first_tuning);
        float scale = 1 / (1 + tuning * (tuning + 1.4142136F));
        float band_now = (band + tuning * (signal[i] - low)) * scale;
        float low_now = low + tuning * band_now;
        band = 2 * band_now - band;
        low = 2 * low_now - low;
        float share = from->filtered + progress * (to->filtered - from->filtered);
        signal[i] += share * (low_now - signal[i]);
    }
    // Subnormal numbers are slow.
    bool rests = to->filtered == 0 || fabsf(band) + fabsf(low) < 1e-12F;
    state[0] = rests ? 0 : band;
    state[1] = rests ? 0 : low;
}

/// A fade out ends early, so that the far ear hears all of it too.
static void apply_fade(Fade fade, int count, float* signal)
{
    float length = (float)(count - EAR_HISTORY);
    for (int i = 0; i < count; i++) {
        float t = MIN((float)i / length, 1), eased = t * t * (3 - 2 * t);
        signal[i] *= fade == FADE_IN ? eased : 1 - eased;
    }
}

static bool starts_quietly(const Voice* voice, const Studio* studio, int channels, int history)
{
    float level =
        MAX(fabsf(studio->input[0][history]), fabsf(studio->input[channels - 1][history]));
    return voice->frame == 0 && level < quiet_start;
}

static void send(const Controls* from, const Controls* to, const float* left, const float* right,
                 Studio* studio)
{
    int count = studio->count;
    binaural_add(&studio->binaural, studio->loops, left, from->ears, to->ears, count);
    for (int side = 0; side < 2; side++) {
        const float* signal = side ? right : left;
        studio->loops->add(signal, from->stereo[side], to->stereo[side], count,
                           studio->stereo[side]);
        studio->loops->add(signal, from->reverb / 2, to->reverb / 2, count, studio->reverb.input);
    }
    studio->reverb.fed |= from->reverb > 0 || to->reverb > 0;
}

/// Makes a block from the position on, while the controls go from `from` to the voice's own. False
/// if its stream is not ready.
static bool render(Voice* voice, const Controls* from, Fade fade, Studio* studio)
{
    const Controls* to = &voice->controls;
    if (is_silent(from) && is_silent(to))
        return true;

    int count = studio->count;
    int channels = voice->order.spatial ? 1 : (int)format_width(&voice->order.sound->format);
    uint64_t step = step_of(voice);
    const Kernel* kernel = resampler_choose(&studio->resampler, step);
    int span = (int)((voice->fraction + (count - 1) * step) >> 32) + kernel->taps;
    if (!playhead_gather(voice, kernel->history, span, studio))
        return false;
    if (fade == FADE_IN && starts_quietly(voice, studio, channels, kernel->history))
        fade = FADE_NONE;

    float lines[2][EAR_HISTORY + LONGEST_BLOCK];
    for (int channel = 0; channel < channels; channel++) {
        float* signal = lines[channel] + EAR_HISTORY;
        studio->loops->resample(kernel, studio->input[channel], voice->fraction, step, count,
                                signal);
        if (from->filtered > 0 || to->filtered > 0)
            low_pass(voice->filter[channel], from, to, count, signal);
        if (fade != FADE_NONE)
            apply_fade(fade, count, signal);
    }
    memcpy(lines[0], voice->past, sizeof voice->past);
    memcpy(voice->past, lines[0] + count, sizeof voice->past);
    send(from, to, lines[0] + EAR_HISTORY, lines[channels - 1] + EAR_HISTORY, studio);
    return true;
}

// ---- Starting and stopping

/// The position stays where the fade begins, so nothing is lost to a pause.
static void fall_silent(Voice* voice, Studio* studio)
{
    if (voice->sounding)
        render(voice, &voice->controls, FADE_OUT, studio);
    voice->sounding = false;
    memset(voice->filter, 0, sizeof voice->filter);
    memset(voice->past, 0, sizeof voice->past);
}

void voice_obey(Voice* voice, const Order* order, bool hrtf, Studio* studio)
{
    const Order* old = &voice->order;
    bool jumps = order->cue != old->cue;
    if (voice->sounding && (jumps || !order->playing || order->spatial != old->spatial))
        fall_silent(voice, studio);
    if (jumps) {
        voice->frame = order->cue_frame;
        voice->fraction = 0;
        voice->ended = false;
    }
    if (jumps || order->loop.start != old->loop.start || order->loop.end != old->loop.end)
        voice->wrapped = false;
    voice->order = *order;

    if (order->playing) {
        voice->target = find_controls(order, hrtf);
        voice->glide = GLIDE_FRAMES;
    }
}

void voice_play(Voice* voice, Studio* studio)
{
    if (voice->ended && voice->sounding)
        fall_silent(voice, studio); // The filters still ring.

    if (voice->order.playing && !voice->ended) {
        if (!voice->sounding)
            voice->controls = voice->target;
        Controls from = voice->controls;
        glide(voice, studio->count);
        voice->sounding = render(voice, &from, voice->sounding ? FADE_NONE : FADE_IN, studio);
        if (voice->sounding)
            playhead_advance(voice, step_of(voice) * studio->count);
    }
    if (voice->order.stream)
        stream_aim(voice->order.stream, voice->frame, voice->order.loop);
}
