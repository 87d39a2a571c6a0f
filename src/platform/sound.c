// Sound output on SDL.
//
// SDL moves a stream to a new default device by itself, but it cannot get over the loss of the last
// device or of the sound server. So after any loss its audio is shut down and started afresh.
#include "platform/sound.h"

#include "platform/clock.h"

#include <SDL3/SDL.h>

#include <stdatomic.h>

enum {
    FRAME_BYTES = 2 * sizeof(float),
    CHUNK_FRAMES = 1024,
    MOST_QUEUED_FRAMES = SOUND_RATE / 5,
    CUSHION_FRAMES = 2 * CHUNK_FRAMES, ///< Of silence, for pushed sound to ride out a late frame.
};

static const double retry_seconds = 1;

/// A device that asks for nothing for this long is taken to be lost. Some take a second to wake.
static const double stall_seconds = 3;

static struct {
    bool wanted;
    SoundFill fill;
    void* userdata;
    char driver[32]; ///< The one that worked at first. Trying the others again would be slow.
    SDL_AudioStream* stream;
    double next_try, last_heard;
    atomic_bool removed, asked;
} sound;

static void SDLCALL feed(void* userdata, SDL_AudioStream* stream, int lacking, int total)
{
    (void)userdata, (void)total;
    sound.asked = true;
    for (int frames = lacking / FRAME_BYTES; sound.fill && frames > 0; frames -= CHUNK_FRAMES) {
        float samples[2 * CHUNK_FRAMES];
        int count = MIN(frames, CHUNK_FRAMES);
        sound.fill(samples, (size_t)count, sound.userdata);
        SDL_PutAudioStreamData(stream, samples, count * FRAME_BYTES);
    }
}

static bool SDLCALL watch(void* userdata, SDL_Event* event)
{
    (void)userdata;
    if (event->type == SDL_EVENT_AUDIO_DEVICE_REMOVED && !event->adevice.recording)
        sound.removed = true;
    return true;
}

static void stop_device(void)
{
    // A backend that failed to start has shut all of SDL down, and the stream with it.
    if (sound.stream && SDL_WasInit(SDL_INIT_AUDIO)) {
        SDL_RemoveEventWatch(watch, NULL);
        SDL_DestroyAudioStream(sound.stream);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    sound.stream = NULL;
}

static SDL_AudioStream* open_stream(void)
{
    // Half of SDL's usual latency. If the hint stayed set, the sound server's thread would read it
    // too, and SDL would leak the copy that it makes there.
    SDL_SetHint(SDL_HINT_AUDIO_DEVICE_SAMPLE_FRAMES, "512");
    SDL_AudioSpec format = {SDL_AUDIO_F32, 2, SOUND_RATE};
    SDL_AudioStream* stream =
        SDL_OpenAudioDeviceStream(SDL_AUDIO_DEVICE_DEFAULT_PLAYBACK, &format, feed, NULL);
    SDL_ResetHint(SDL_HINT_AUDIO_DEVICE_SAMPLE_FRAMES);
    return stream;
}

/// Each time that SDL unloads ALSA, the 150 KB of settings that it has parsed are lost. So from the
/// second start on, it is kept loaded.
static void keep_alsa(void)
{
#if defined(SDL_PLATFORM_LINUX)
    static unsigned starts;
    if (++starts == 2)
        SDL_LoadObject("libasound.so.2");
#endif
}

static bool start_device(Error* error)
{
    keep_alsa();
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (*sound.driver)
        SDL_SetHint(SDL_HINT_AUDIO_DRIVER, sound.driver);
    bool started = SDL_InitSubSystem(SDL_INIT_AUDIO);
    if (*sound.driver)
        SDL_ResetHint(SDL_HINT_AUDIO_DRIVER);

    if (started)
        sound.stream = open_stream();
    if (!sound.stream) {
        error_set(error, "no sound device could be opened (%s)", SDL_GetError());
        if (started)
            SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return false;
    }

    SDL_strlcpy(sound.driver, SDL_GetCurrentAudioDriver(), sizeof sound.driver);
    sound.removed = false;
    sound.last_heard = clock_now();
    SDL_AddEventWatch(watch, NULL);
    SDL_ResumeAudioStreamDevice(sound.stream);
    return true;
}

bool sound_open(SoundFill fill, void* userdata, Error* error)
{
    sound.fill = fill;
    sound.userdata = userdata;
    *sound.driver = '\0';
    sound.wanted = start_device(error);
    return sound.wanted;
}

void sound_close(void)
{
    stop_device();
    sound.wanted = false;
}

static bool is_lost(double now)
{
    if (!SDL_WasInit(SDL_INIT_AUDIO))
        return true;
    SDL_PumpEvents(); // Without a display, nothing else does this, or empties the queue.
    SDL_FlushEvents(SDL_EVENT_AUDIO_DEVICE_ADDED, SDL_EVENT_AUDIO_DEVICE_FORMAT_CHANGED);
    if (atomic_exchange(&sound.asked, false))
        sound.last_heard = now;
    return sound.removed || now - sound.last_heard > stall_seconds;
}

void sound_update(void)
{
    if (!sound.wanted)
        return;
    double now = clock_now();
    if (sound.stream && is_lost(now))
        stop_device();
    if (!sound.stream && now >= sound.next_try) {
        sound.next_try = now + retry_seconds;
        start_device(&(Error){0});
    }
}

bool sound_is_live(void)
{
    return sound.stream != NULL;
}

bool sound_has_thread(void)
{
    return true;
}

void sound_push(const float* samples, size_t frames)
{
    int queued = sound.stream ? SDL_GetAudioStreamQueued(sound.stream) / FRAME_BYTES : -1;
    if (queued < 0 || queued > MOST_QUEUED_FRAMES)
        return;
    if (queued == 0) {
        float silence[2 * CUSHION_FRAMES] = {0};
        SDL_PutAudioStreamData(sound.stream, silence, sizeof silence);
    }
    SDL_PutAudioStreamData(sound.stream, samples, (int)frames * FRAME_BYTES);
}
