// The main thread changes everything that it can, as fast as it can, while a device's thread mixes
// and another decodes. This is also built with ThreadSanitizer.
#include "rig.h"

#include "base/hooks.h"
#include "base/memory.h"
#include "platform/clock.h"
#include "support/scratch.h"

enum { SOURCES = 10, CLIPS = 4 };

static NatinyResource files[2];
static NatinyClip clips[CLIPS];
static NatinyAudioSource sources[SOURCES];

static NatinyClip load(int index)
{
    return (index % 2 ? natiny_clip_load : natiny_clip_load_streamed)(files[index / 2]);
}

static void meddle(uint64_t* seed)
{
    NatinyAudioSource* source = &sources[random_below(seed, SOURCES)];
    int clip = (int)random_below(seed, CLIPS);
    float amount = (float)random_below(seed, 1000) / 1000;
    uint32_t change = random_below(seed, 100);
    if (change == 0) {
        assert_true(natiny_clip_reload(clips[clip], files[amount > 0.5F]));
    } else if (change == 1) {
        natiny_clip_destroy(clips[clip]);
        clips[clip] = load(clip);
    } else if (change < 10) {
        natiny_audio_source_destroy(*source);
        *source = rig_loop_at(clips[clip], amount, 1, 0);
    } else if (change < 15) {
        natiny_audio_play(clips[clip], 0.1F, 8, 0);
    } else if (change < 35) {
        natiny_audio_source_seek(*source, 3 * amount);
    } else if (change < 40) {
        natiny_audio_source_pause(*source);
    } else {
        natiny_audio_source_set_pitch(*source, 4 * amount);
        natiny_audio_source_set_spatial(*source, amount > 0.2F);
        natiny_audio_source_play(*source);
    }
    assert_between(natiny_audio_source_get_time(*source), 0, 3);
}

TEST(nothing_is_shared_carelessly)
{
    setenv("SDL_AUDIO_DRIVER", "dummy", 1);
    unsetenv("NATINY_HEADLESS");
    files[0] = rig_file("sox -r 44100 -n -b 16 -c 2 -t flac out synth 3 sine 300");
    files[1] = rig_file("sox -r 8000 -n -t ogg out synth 0.5 sine 300 vol 0.5");
    assert_true(natiny_audio_init());
    natiny_audio_create_listener();
    for (int i = 0; i < CLIPS; i++)
        clips[i] = load(i);
    for (int i = 0; i < SOURCES; i++)
        sources[i] = rig_loop(clips[i % CLIPS]);

    // It goes on until the other two threads have got through a second of this.
    NatinyAudioSource clock = rig_loop(natiny_clip_load_streamed(files[0]));
    uint64_t seed = 1;
    while (natiny_audio_source_get_time(clock) < 1) {
        meddle(&seed);
        hooks_run_before_frame(0.001F);
        meddle(&seed);
        hooks_run_after_frame(0.001F);
        clock_sleep(0.001);
    }
    hooks_run_shutdown();
    assert_string_equal(natiny_get_error(), "");
    assert_int_equal(memory_get_stats().live_blocks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {SCRATCH_TEST(nothing_is_shared_carelessly)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
