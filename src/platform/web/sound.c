// Sound output in a page, where the mixer runs on the one thread whenever sound.js asks.
#include "platform/sound.h"

#include "platform/web/script.h"

WEB_SCRIPT(sound) = {WEB_SCRIPT_START,
#embed "sound.js"
                     , 0};

WEB_FUNCTION(bool, page_sound_open, NatinySound.open, int rate, bool pulls, Error* error);
WEB_FUNCTION(void, page_sound_close, NatinySound.close, void);
WEB_FUNCTION(void, page_sound_top_up, NatinySound.topUp, void);
WEB_FUNCTION(bool, page_sound_is_live, NatinySound.isLive, void);
WEB_FUNCTION(void, page_sound_push, NatinySound.push, const float* samples, size_t frames);

enum { CHUNK_FRAMES = 1024 }; // sound.js knows this too.

static struct {
    SoundFill fill;
    void* userdata;
} sound;

/// Mixes a chunk and pushes it. It must not wait for anything, as the game may be suspended.
EMSCRIPTEN_KEEPALIVE void natiny__sound_mix(void);

void natiny__sound_mix(void)
{
    float samples[2 * CHUNK_FRAMES];
    sound.fill(samples, CHUNK_FRAMES, sound.userdata);
    page_sound_push(samples, CHUNK_FRAMES);
}

bool sound_open(SoundFill fill, void* userdata, Error* error)
{
    sound.fill = fill;
    sound.userdata = userdata;
    return page_sound_open(SOUND_RATE, fill != NULL, error) ||
           error_set(error, "no sound device could be opened (%s)", error->message);
}

void sound_close(void)
{
    page_sound_close();
}

void sound_update(void)
{
    page_sound_top_up();
}

bool sound_is_live(void)
{
    return page_sound_is_live();
}

bool sound_has_thread(void)
{
    return false;
}

void sound_push(const float* samples, size_t frames)
{
    page_sound_push(samples, frames);
}
