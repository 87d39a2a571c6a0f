// Where the mix goes, and who drives it.
//
// Normally the device's thread renders as much as it needs. With no device, a fixed dt or a file to
// write, the main thread renders dt seconds after each frame. It does so too in a run that is
// recorded or replayed, where each sound must end on the same frame.
#include "audio/audio.h"

#include "base/hooks.h"
#include "base/log.h"
#include "platform/journal.h"
#include "platform/sound.h"
#include "platform/sound_file.h"

#include <string.h>

_Static_assert((int)SOUND_RATE == (int)MIXER_RATE, "the device plays the mix as it is");
_Static_assert(NATINY_AUDIO_MAX_SOURCES == MIXER_VOICES, "each source has a voice");

Audio audio;

// ---- The frame

static void render_by_frame(float dt)
{
    enum { CHUNK_FRAMES = 2048 };
    const Session* session = &audio.session;
    audio.frames_owed += (double)dt * MIXER_RATE;
    size_t frames = (size_t)(audio.frames_owed + 0.5);
    audio.frames_owed -= (double)frames;

    for (size_t count; frames > 0; frames -= count) {
        float samples[2 * CHUNK_FRAMES] = {0};
        count = MIN(frames, CHUNK_FRAMES);
        if (session->mixer)
            mixer_render(session->mixer, samples, count, !session->threaded);
        sound_file_append(samples, count);
        sound_push(samples, count);
    }
}

static void commit(float dt)
{
    if (!audio.session.mixer)
        return;
    space_place_sources(dt);
    mixer_commit(audio.session.mixer);
}

static void before_frame(float dt)
{
    (void)dt;
    audio.in_frame = true;
}

static void after_frame(float dt)
{
    sources_advance(dt);
    audio.in_frame = false;
    commit(dt);
    sound_update();
    if (audio.session.threaded)
        streamer_update();
    if (!audio.session.threaded || !sound_is_live())
        render_by_frame(dt);
}

void audio_publish(void)
{
    if (!audio.in_frame)
        commit(0);
}

void audio_retire(Shared* shared)
{
    if (audio.session.mixer)
        mixer_retire(audio.session.mixer, shared);
    else
        shared->free(shared);
}

// ---- Starting and stopping

static void shut_down(void)
{
    natiny_audio_shutdown();
    clip_release_all();
    sound_file_close();
    memset(&audio, 0, sizeof audio);
}

void audio_wake(void)
{
    if (audio.awake)
        return;
    audio.awake = true;
    hooks_set(HOOK_AUDIO, (Hooks){before_frame, shut_down, after_frame});

    Error error;
    settings_read(&audio.settings, &error); // The backend reports a bad one.
    sound_file_open(audio.settings.audio_out);
}

bool audio_prepare(const char* function)
{
    Session* session = &audio.session;
    if (session->mixer)
        return true;
    audio_wake();
    session->mixer = mixer_create();
    if (!session->mixer)
        return log_error(function, "out of memory");

    session->scene = mixer_get_scene(session->mixer);
    session->speed_of_sound = 343;
    for (int group = 0; group < NATINY_AUDIO_MAX_GROUPS; group++)
        session->group_volumes[group] = 1;
    return true;
}

static void fill_device(float* samples, size_t frames, void* mixer)
{
    if (!sound_has_thread())
        streamer_update();
    mixer_render(mixer, samples, frames, false);
}

int natiny_audio_init(void)
{
    Session* session = &audio.session;
    if (!audio_prepare(__func__))
        return 0;
    session->asked = true;
    if (session->open)
        return 1;

    bool own_clock = !sound_file_is_open() && audio.settings.fixed_dt == 0 && !journal_is_active();
    Error error = {"there was no sound device when this run was recorded"};
    bool opened = audio.settings.headless ||
                  sound_open(own_clock ? fill_device : NULL, session->mixer, &error);
    if (!journal_observe_success(NOTE_SOUND_DEVICE, opened || sound_file_is_open()))
        return log_error(__func__, "%s; going on in silence", error.message);
    session->threaded = own_clock && !audio.settings.headless;
    if (session->threaded)
        streamer_start();
    session->open = true;
    audio_publish();
    return 1;
}

void natiny_audio_shutdown(void)
{
    if (!audio.session.mixer)
        return;
    sound_close();
    sources_dismiss();
    streamer_stop();
    mixer_destroy(audio.session.mixer);
    memset(&audio.session, 0, sizeof audio.session);
    audio.sessions_ended++;
}

// ---- Settings of the whole mix

bool audio_check_number(double value, const char* function, int argument)
{
    return !isnan(value) || log_error(function, "argument %d is not a number", argument);
}

bool audio_check_group(uint32_t group, const char* function)
{
    return group < NATINY_AUDIO_MAX_GROUPS ||
           log_error(function, "there is no group %u; they are 0 to %d", group,
                     NATINY_AUDIO_MAX_GROUPS - 1);
}

void natiny_audio_set_master_volume(float volume)
{
    if (!audio_check_number(volume, __func__, 1) || !audio_prepare(__func__))
        return;
    audio.session.scene->gain = audio_limit_gain(volume);
    audio_publish();
}

void natiny_audio_set_group_volume(uint32_t group, float volume)
{
    if (!audio_check_group(group, __func__) || !audio_check_number(volume, __func__, 2) ||
        !audio_prepare(__func__))
        return;
    audio.session.group_volumes[group] = audio_limit_gain(volume);
    audio_publish();
}

void natiny_audio_set_hrtf(bool enabled)
{
    if (!audio_prepare(__func__))
        return;
    audio.session.scene->hrtf = enabled;
    audio_publish();
}

void natiny_audio_set_reverb(float decay, float damping)
{
    if (!audio_check_number(decay, __func__, 1) || !audio_check_number(damping, __func__, 2) ||
        !audio_prepare(__func__))
        return;
    audio.session.scene->room = (Room){CLAMP(decay, 0.1F, 30), CLAMP(damping, 0, 1)};
    audio_publish();
}

void natiny_audio_set_speed_of_sound(float speed)
{
    if (!(speed > 0 && isfinite(speed)))
        log_error(__func__, "the speed is %g; it must be finite and above 0", speed);
    else if (audio_prepare(__func__))
        audio.session.speed_of_sound = speed;
}
