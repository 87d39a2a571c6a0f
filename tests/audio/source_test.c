// The states and lifetimes of clips and sources, and calls that make no sense.
#include "rig.h"

#include "base/hooks.h"
#include "base/memory.h"

#include <stdlib.h>

#define TONE_FILE(hertz, options) "sox -n -b 16 " options " out synth 1 sine " #hertz " vol 0.5"

TEST(playing_pausing_seeking_and_stopping_move_the_time)
{
    NatinyAudioSource source = natiny_audio_create_source(rig_tone(100, 44100));
    natiny_audio_source_set_spatial(source, false);
    assert_true(signal_rms(rig_run(2).left) == 0);
    natiny_audio_source_play(source);
    assert_true(natiny_audio_source_get_playing(source));
    rig_run(6);
    natiny_audio_source_play(source);
    rig_run(6);
    natiny_audio_source_pause(source);
    assert_false(natiny_audio_source_get_playing(source));
    assert_true(signal_rms(rig_listen(5).left) == 0);
    assert_near(natiny_audio_source_get_time(source), 0.2, 1e-4);

    natiny_audio_source_play(source);
    natiny_audio_source_set_pitch(source, 2);
    rig_run(6);
    assert_near(natiny_audio_source_get_time(source), 0.4, 1e-4);
    natiny_audio_source_seek(source, 0.75F);
    assert_near(natiny_audio_source_get_time(source), 0.75, 1e-4);
    rig_run(7);
    assert_true(natiny_audio_source_get_playing(source));
    rig_run(1);
    assert_false(natiny_audio_source_get_playing(source));

    natiny_audio_source_play(source);
    rig_run(3);
    assert_near(natiny_audio_source_get_time(source), 0.1, 1e-4);
    natiny_audio_source_stop(source);
    assert_true(natiny_audio_source_get_time(source) == 0);
    natiny_audio_source_seek(source, INFINITY);
    assert_true(natiny_audio_source_get_time(source) == 1);
    natiny_audio_source_seek(source, -3);
    assert_true(natiny_audio_source_get_time(source) == 0);
}

TEST(a_new_clip_stops_a_source_and_no_clip_cannot_play)
{
    NatinyClip other = rig_tone(200, 48000);
    NatinyAudioSource source = rig_loop(rig_tone(100, 48000));
    rig_run(2);
    natiny_audio_source_set_clip(source, other);
    assert_false(natiny_audio_source_get_playing(source));
    assert_int_equal(natiny_audio_source_get_clip(source), other);
    natiny_audio_source_play(source);
    assert_between(signal_tone(rig_listen(6).left, 200).clarity, 70, INFINITY);

    natiny_audio_source_set_clip(source, 0);
    natiny_audio_source_play(source);
    natiny_audio_source_seek(source, 1);
    assert_false(natiny_audio_source_get_playing(source));
    assert_int_equal(natiny_audio_source_get_clip(natiny_audio_create_source(0)), 0);
}

TEST(a_clip_may_be_reloaded_or_destroyed_while_it_plays)
{
    NatinyResource first = rig_file(TONE_FILE(300, "-r 44100 -t flac"));
    NatinyResource second = rig_file(TONE_FILE(500, "-r 22050 -c 2 -t wav"));
    NatinyResource broken = rig_file("head -c 9000 out >cut && mv cut out");
    for (int streamed = 0; streamed < 2; streamed++) {
        size_t bytes = memory_get_stats().live_bytes;
        NatinyClip clip = streamed ? natiny_clip_load_streamed(first) : natiny_clip_load(first);
        NatinyAudioSource source = rig_loop(clip);
        rig_run(15);
        assert_false(natiny_clip_reload(clip, broken));
        rig_expect_error("clip_reload: cannot decode \"out\": the WAV file is cut short");
        assert_between(signal_tone(rig_run(15).left, 300).clarity, 70, INFINITY);

        assert_true(natiny_clip_reload(clip, second));
        assert_int_equal(natiny_clip_get_channels(clip), 2);
        assert_int_equal(natiny_clip_get_sample_rate(clip), 22050);
        assert_near(natiny_audio_source_get_time(source), 0.5, 1e-4);
        assert_between(signal_tone(rig_listen(15).left, 500).clarity, 70, INFINITY);

        natiny_clip_destroy(clip);
        assert_false(natiny_audio_source_get_playing(source));
        assert_int_equal(natiny_audio_source_get_clip(source), 0);
        assert_true(signal_rms(rig_listen(1).left) == 0);
        assert_in_range(memory_get_stats().live_bytes - bytes, 0, 10000);
    }
}

TEST(a_streamed_clip_is_not_decoded_whole)
{
    NatinyResource file = rig_file("sox -n -c 2 -t ogg out synth 20 sine 300 vol 0.5");
    size_t bytes = memory_get_stats().live_bytes;
    NatinyClip clip = natiny_clip_load_streamed(file);
    assert_true(natiny_clip_get_duration(clip) == 20);
    natiny_audio_source_seek(rig_loop(clip), 17);
    assert_near(signal_tone(rig_listen(30).left, 300).amplitude, 0.5, 0.02);
    assert_in_range(memory_get_stats().live_bytes - bytes, 0, 1000000); // Whole, it is 7.7 MB.
}

TEST(a_fired_sound_plays_once_and_cleans_up)
{
    natiny_audio_create_listener();
    natiny_audio_set_hrtf(false);
    NatinyClip clip = rig_tone(0, 48000);
    NatinyAudioSource left = natiny_audio_play(clip, 0.5F, 4, -1);
    NatinyAudioSource right = natiny_audio_play_at(clip, 5, 0, 0, 1, 4);
    Take take = rig_listen(2);
    assert_near(signal_rms(take.left), 0.25, 1e-4);
    assert_near(signal_rms(take.right), 0.1, 1e-4);
    natiny_audio_source_pause(right);
    rig_run(13);
    assert_false(natiny_entity_get_alive(left));
    assert_true(natiny_entity_get_alive(right));
    natiny_audio_source_stop(right);
    rig_run(1);
    assert_false(natiny_entity_get_alive(right));

    NatinyAudioSource kept = rig_loop(clip), oldest = natiny_audio_play(clip, 0, 1, 0);
    for (int i = 2; i < NATINY_AUDIO_MAX_SOURCES; i++)
        natiny_audio_play(clip, 0, 1, 0);
    assert_true(natiny_entity_get_alive(oldest));
    assert_int_not_equal(natiny_audio_play(clip, 0, 1, 0), 0);
    assert_false(natiny_entity_get_alive(oldest));
    assert_true(natiny_audio_source_get_playing(kept));
}

TEST(shutting_down_keeps_clips_and_entities)
{
    NatinyClip clip = rig_tone(0, 48000);
    NatinyAudioListener listener = natiny_audio_create_listener();
    NatinyAudioSource source = rig_loop(clip);
    natiny_audio_set_master_volume(0.1F);
    rig_run(1);
    natiny_audio_shutdown();
    natiny_audio_shutdown();
    assert_true(natiny_entity_get_alive(source) && natiny_entity_get_alive(listener));
    assert_false(natiny_audio_source_get_playing(source));
    rig_expect_error("was a source until audio was shut down");
    natiny_audio_listener_set_active(listener, true);
    rig_expect_error("was a listener until audio was shut down");

    rig_loop(clip);
    assert_true(signal_rms(rig_run(2).left) == 0);
    assert_true(natiny_audio_init() && natiny_audio_init());
    natiny_audio_source_destroy(source);
    assert_near(signal_rms(rig_listen(1).left), 0.5, 1e-4);
}

TEST(nonsense_is_refused_and_changes_nothing)
{
    NatinyClip clip = rig_tone(0, 48000);
    NatinyAudioListener listener = natiny_audio_create_listener();
    NatinyAudioSource source = rig_loop(clip);
    void (*const setters[])(NatinyAudioSource, float) = {
        natiny_audio_source_set_volume,   natiny_audio_source_set_pitch,
        natiny_audio_source_set_pan,      natiny_audio_source_set_doppler,
        natiny_audio_source_set_low_pass, natiny_audio_source_set_reverb,
        natiny_audio_source_seek,         natiny_audio_source_fade_out,
    };
    for (size_t i = 0; i < COUNT_OF(setters); i++) {
        setters[i](source, NAN);
        rig_expect_error("argument 2 is not a number");
        setters[i](listener, 1);
        rig_expect_error("argument 1 is an audio listener, not an audio source");
    }
    natiny_audio_source_set_attenuation(source, 4, 1, 2, 1);
    rig_expect_error("4 is not an attenuation model");
    natiny_audio_source_set_group(source, 32);
    rig_expect_error("there is no group 32");
    natiny_audio_source_set_loop_points(source, 0.5, 0.25);
    rig_expect_error("0.5 to 0.25 seconds is not a part of the clip");
    natiny_audio_source_set_clip(source, source);
    rig_expect_error("argument 2 is an entity, not a clip");
    natiny_audio_set_master_volume(NAN);
    rig_expect_error("argument 1 is not a number");
    assert_int_equal(natiny_clip_from_samples((const float[]){0, 0, 0}, 3, 2, 48000), 0);
    rig_expect_error("3 samples do not divide among 2 channels");
    assert_int_equal(natiny_clip_from_samples((const float[]){0}, 1, 1, 0), 0);
    rig_expect_error("the sample rate is 0 Hz");
    assert_int_equal(natiny_clip_from_samples(NULL, 0, 1, 8000), 0);
    rig_expect_error("there are no samples");

    // Nor can extremes poison the mix.
    NatinyClip wild =
        natiny_clip_from_samples((const float[]){NAN, INFINITY, -1e30F}, 3, 1, 1536000);
    for (size_t i = 0; i < COUNT_OF(setters); i++) {
        NatinyAudioSource extreme = rig_loop_at(wild, i % 2 ? 3e38F : 0, 0, 0);
        setters[i](extreme, INFINITY);
        rig_run(1);
        setters[i](extreme, -INFINITY);
        rig_run(1);
    }
    natiny_clip_destroy(wild);
    rig_run(240);
    assert_near(signal_rms(rig_run(1).left), 0.5, 1e-4);
}

TEST(a_steady_frame_allocates_nothing)
{
    natiny_audio_create_listener();
    NatinyResource file = rig_file(TONE_FILE(300, "-t flac"));
    natiny_audio_source_set_reverb(rig_loop_at(natiny_clip_load(file), 1, 2, 3), 0.5F);
    rig_loop(natiny_clip_load_streamed(file));
    size_t calls = memory_get_stats().calls;
    rig_run(100);
    assert_int_equal(memory_get_stats().calls, calls);
}

TEST(any_allocation_may_fail)
{
    Buffer file = make_file(TONE_FILE(300, "-t flac"), "out");
    unsetenv("NATINY_AUDIO_OUT");
    for (size_t successes = 0, made = SIZE_MAX; successes <= made; successes++) {
        hooks_run_shutdown();
        assert_int_equal(memory_get_stats().live_blocks, 1);
        NatinyResource resource = natiny_resource_from_data((const uint8_t*)file.data, file.size);
        size_t calls = memory_get_stats().calls;
        memory_fail_after(successes);
        NatinyClip clip = natiny_clip_load_streamed(resource);
        bool whole = clip && natiny_audio_init() && natiny_audio_create_listener() &&
                     natiny_audio_play(clip, 1, 1, 0) && natiny_clip_reload(clip, resource);
        memory_fail_after(SIZE_MAX);
        hooks_run_after_frame(0.1F);
        if (memory_get_stats().calls - calls > successes)
            rig_expect_error("out of memory");
        else if (whole)
            made = 0;
        else
            fail_msg("%s", natiny_get_error());
    }
    buffer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(playing_pausing_seeking_and_stopping_move_the_time),
        RIG_TEST(a_new_clip_stops_a_source_and_no_clip_cannot_play),
        RIG_TEST(a_clip_may_be_reloaded_or_destroyed_while_it_plays),
        RIG_TEST(a_streamed_clip_is_not_decoded_whole),
        RIG_TEST(a_fired_sound_plays_once_and_cleans_up),
        RIG_TEST(shutting_down_keeps_clips_and_entities),
        RIG_TEST(nonsense_is_refused_and_changes_nothing),
        RIG_TEST(a_steady_frame_allocates_nothing),
        RIG_TEST(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
