// The voices on Natiny. Run it with NATINY_HEADLESS=1, NATINY_FIXED_DT=0.0166667 and
// NATINY_AUDIO_OUT set; the time includes the whole frame loop, and writing that file.
#include "scene.h"

#include "natiny.h"

#include <stdlib.h>

enum { WAV_HEADER_SIZE = 44 };

static NatinyAudioSource sources[VOICES * MOST_SCALE];
static int voice_count;

static void start_voices(void)
{
    static float samples[CLIP_SIZE];
    make_noise(samples);
    NatinyClip clip = natiny_clip_from_samples(samples, CLIP_SIZE, 1, CLIP_RATE);
    natiny_audio_create_listener();
    for (int voice = 0; voice < voice_count; voice++) {
        sources[voice] = natiny_audio_create_source(clip);
        natiny_audio_source_set_loop(sources[voice], true);
        natiny_audio_source_set_volume(sources[voice], voice_volume / sqrtf((float)get_scale()));
        natiny_audio_source_set_pitch(sources[voice], pitch_of(voice, voice_count));
        natiny_audio_source_seek(sources[voice], start_of(voice));
        natiny_audio_source_play(sources[voice]);
    }
}

static void move_voices(float dt, void* userdata)
{
    (void)dt;
    int* frame = userdata;
    for (int voice = 0; voice < voice_count; voice++) {
        float at[3];
        place(voice, *frame, at);
        natiny_entity_set_position(sources[voice], NATINY_SPACE_LOCAL, at[0], at[1], at[2]);
    }
    if (++*frame == FRAMES)
        natiny_backend_quit();
}

int main(void)
{
    const char* path = getenv("NATINY_AUDIO_OUT");
    if (!path || !natiny_backend_init(NATINY_BACKEND_NONE) || !natiny_audio_init())
        return 1;
    voice_count = VOICES * get_scale();
    start_voices();

    double start = time_used();
    natiny_backend_loop(move_voices, &(int){0});
    double taken = time_used() - start;
    natiny_backend_shutdown();

    static int16_t output[FRAMES * 2 * FRAME_SIZE];
    FILE* file = fopen(path, "rb");
    if (!file)
        return 1;
    bool whole =
        fseek(file, WAV_HEADER_SIZE, SEEK_SET) == 0 && fread(output, sizeof output, 1, file);
    fclose(file);
    report(taken, output, sizeof output / sizeof *output);
    return !whole;
}
