// The rig.
#include "rig.h"

#include "base/hooks.h"
#include "base/memory.h"
#include "support/scratch.h"

enum { MOST_SAMPLES = 40 * 48000, WAV_HEADER_SIZE = 44 };

static float channels[2][MOST_SAMPLES];
static size_t recorded;

int rig_start(void** state)
{
    recorded = 0;
    natiny_clear_error();
    return scratch_enter(state) || setenv("NATINY_HEADLESS", "1", 1) ||
           setenv("NATINY_AUDIO_OUT", "mix é.wav", 1) || !natiny_audio_init();
}

int rig_stop(void** state)
{
    hooks_run_shutdown();
    assert_string_equal(natiny_get_error(), "");
    assert_int_equal(memory_get_stats().live_blocks, 0);
    return scratch_leave(state);
}

static Take take_from(size_t first)
{
    return (Take){{channels[0] + first, recorded - first}, {channels[1] + first, recorded - first}};
}

Take rig_run(int frames)
{
    for (int frame = 0; frame < frames; frame++) {
        hooks_run_before_frame(1.0F / 60);
        hooks_run_after_frame(1.0F / 60);
    }
    size_t first = recorded;
    FILE* file = fopen("mix é.wav", "rb");
    assert_non_null(file);
    assert_int_equal(fseek(file, (long)(WAV_HEADER_SIZE + 4 * first), SEEK_SET), 0);
    for (int16_t pair[2]; recorded < MOST_SAMPLES && fread(pair, sizeof pair, 1, file); recorded++)
        for (int side = 0; side < 2; side++)
            channels[side][recorded] = (float)pair[side] / 32768;
    fclose(file);
    assert_int_equal(recorded - first, frames * FRAME);
    return take_from(first);
}

Take rig_listen(int frames)
{
    rig_run(2);
    return rig_run(frames);
}

Take rig_all(void)
{
    return take_from(0);
}

void rig_expect_error(const char* part)
{
    assert_contains(natiny_get_error(), part);
    natiny_clear_error();
}

NatinyClip rig_tone(double hertz, uint32_t rate)
{
    static float samples[192000];
    for (uint32_t i = 0; i < rate; i++)
        samples[i] = (float)cos(2 * M_PI * hertz * i / rate) / 2;
    return natiny_clip_from_samples(samples, rate, 1, rate);
}

NatinyClip rig_noise(void)
{
    static float samples[48000];
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        samples[i] = ((float)random_below(&seed, 2001) - 1000) / 8000;
    return natiny_clip_from_samples(samples, COUNT_OF(samples), 1, 48000);
}

NatinyResource rig_file(const char* command)
{
    assert_int_equal(system(command), 0);
    return natiny_resource_load("out");
}

static NatinyAudioSource loop(NatinyClip clip, bool spatial)
{
    NatinyAudioSource source = natiny_audio_create_source(clip);
    natiny_audio_source_set_spatial(source, spatial);
    natiny_audio_source_set_loop(source, true);
    natiny_audio_source_play(source);
    return source;
}

NatinyAudioSource rig_loop(NatinyClip clip)
{
    return loop(clip, false);
}

NatinyAudioSource rig_loop_at(NatinyClip clip, float x, float y, float z)
{
    NatinyAudioSource source = loop(clip, true);
    rig_move(source, x, y, z);
    return source;
}

void rig_move(NatinyEntity entity, float x, float y, float z)
{
    natiny_entity_set_position(entity, NATINY_SPACE_LOCAL, x, y, z);
}
