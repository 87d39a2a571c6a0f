// What sources sound like, measured in the file that NATINY_AUDIO_OUT names.
#include "rig.h"

TEST(a_sine_keeps_its_frequency_and_stays_clean_from_44100_hz)
{
    static const double frequencies[] = {50, 440, 1000, 5000, 10000, 15000};
    for (size_t i = 0; i < COUNT_OF(frequencies); i++) {
        NatinyAudioSource source = rig_loop(rig_tone(frequencies[i], 44100));
        Tone tone = signal_tone(rig_listen(90).left, frequencies[i]); // Once round the loop.
        print_message("%g Hz: %.1f dB\n", frequencies[i], tone.clarity);
        assert_near(tone.amplitude, 0.5, 0.001);
        assert_between(tone.clarity, 70, INFINITY);
        natiny_audio_source_destroy(source);
    }
}

TEST(pitch_multiplies_the_frequency_within_its_limits)
{
    static const float pitches[][2] = {{0.05F, 0.05F}, {-1, 0.05F}, {0.5F, 0.5F},  {1.25F, 1.25F},
                                       {7.5F, 7.5F},   {16, 16},    {INFINITY, 16}};
    static const uint32_t rates[] = {8000, 44100, 192000};
    for (size_t rate = 0; rate < COUNT_OF(rates); rate++) {
        NatinyAudioSource source = rig_loop(rig_tone(700, rates[rate]));
        for (size_t i = 0; i < COUNT_OF(pitches); i++) {
            natiny_audio_source_set_pitch(source, pitches[i][0]);
            Tone tone = signal_tone(rig_listen(12).right, 700.0 * pitches[i][1]);
            assert_near(tone.amplitude, 0.5, 0.001);
            assert_between(tone.clarity, 70, INFINITY);
        }
        natiny_audio_source_destroy(source);
    }
}

TEST(a_tone_pitched_beyond_hearing_does_not_fold_back)
{
    natiny_audio_source_set_pitch(rig_loop(rig_tone(10000, 48000)), 4);
    assert_between(signal_rms(rig_listen(10).left), 0, 0.5 * M_SQRT1_2 * 3e-4);
}

TEST(a_clip_at_the_mixers_rate_comes_out_sample_for_sample)
{
    float samples[2 * 1000] = {0};
    for (int i = 2; i < 2000; i++)
        samples[i] = (float)(i * (i % 2 ? 7 : -13)) / 32768;
    rig_loop(natiny_clip_from_samples(samples, 2000, 2, 48000));
    Take take = rig_run(30);
    for (size_t i = 0; i < take.left.count; i++) {
        assert_true(take.left.samples[i] == samples[i % 1000 * 2]);
        assert_true(take.right.samples[i] == samples[i % 1000 * 2 + 1]);
    }
}

TEST(loop_points_repeat_exactly_the_part_after_the_intro)
{
    float samples[3000];
    for (int i = 0; i < 3000; i++)
        samples[i] = (float)i / 32768;
    NatinyAudioSource source = rig_loop(natiny_clip_from_samples(samples, 3000, 1, 48000));
    natiny_audio_source_set_loop_points(source, 1001 / 48000.0, 2503 / 48000.0);
    Signal left = rig_run(30).left;
    for (size_t i = 0; i < left.count; i++)
        assert_true(left.samples[i] == samples[i < 1001 ? i : 1001 + (i - 1001) % 1502]);

    natiny_audio_source_set_loop(source, false);
    left = rig_run(4).left;
    size_t next = 1001 + (30 * FRAME - 1001) % 1502;
    for (size_t i = 0; i < left.count; i++)
        assert_true(left.samples[i] == (next + i < 3000 ? samples[next + i] : 0));
    assert_false(natiny_audio_source_get_playing(source));
}

TEST(a_resampled_loop_of_any_length_has_no_seam)
{
    static const uint32_t lengths[] = {7, 100, 4410};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        float samples[500 + 4410] = {0};
        for (uint32_t frame = 0; frame < lengths[i]; frame++)
            samples[500 + frame] = (float)cos(2 * M_PI * frame / lengths[i]) / 2;
        NatinyAudioSource source =
            rig_loop(natiny_clip_from_samples(samples, 500 + lengths[i], 1, 44100));
        natiny_audio_source_set_loop_points(source, 500 / 44100.0, 0);
        assert_between(signal_tone(rig_listen(60).left, 44100.0 / lengths[i]).clarity, 70,
                       INFINITY);
        natiny_audio_source_destroy(source);
    }
}

TEST(an_ogg_looped_twenty_times_is_the_same_streamed_and_decoded)
{
    NatinyResource file = rig_file("sox -r 44100 -n -C 8 -t ogg out synth 0.5 sine 440 vol 0.5");
    NatinyAudioSource decoded = rig_loop(natiny_clip_load(file));
    NatinyAudioSource streamed = rig_loop(natiny_clip_load_streamed(file));
    natiny_resource_destroy(file);
    natiny_audio_source_set_pan(decoded, -1);
    natiny_audio_source_set_pan(streamed, 1);
    Take take = rig_run(20 * 30);
    assert_memory_equal(take.left.samples, take.right.samples, take.left.count * sizeof(float));
    assert_between(signal_tone(take.left, 440).clarity, 35, INFINITY); // Drift would blur it.
    assert_between(signal_roughness(signal_after(take.left, FRAME)), 0, 0.02);
}

TEST(a_looped_mp3_has_no_silence_at_the_join)
{
    NatinyResource file = rig_file("sox -r 44100 -n -b 16 in.wav synth 0.5 sine 440 vol 0.5 && "
                                   "lame --quiet -b 192 in.wav out");
    for (int streamed = 0; streamed < 2; streamed++) {
        NatinyClip clip = streamed ? natiny_clip_load_streamed(file) : natiny_clip_load(file);
        rig_loop(clip);
        assert_between(signal_tone(rig_listen(100).left, 440).clarity, 35, INFINITY);
        natiny_clip_destroy(clip);
    }
}

TEST(volumes_multiply_and_the_mix_is_clipped)
{
    NatinyAudioSource source = rig_loop(rig_tone(0, 48000));
    natiny_audio_source_set_volume(source, 0.8F);
    natiny_audio_set_master_volume(0.5F);
    natiny_audio_set_group_volume(NATINY_AUDIO_GROUP_MUSIC, 0.25F);
    assert_near(signal_rms(rig_listen(1).left), 0.5 * 0.8 * 0.5, 1e-4);
    natiny_audio_source_set_group(source, NATINY_AUDIO_GROUP_MUSIC);
    assert_near(signal_rms(rig_listen(1).right), 0.5 * 0.8 * 0.5 * 0.25, 1e-4);
    natiny_audio_set_master_volume(INFINITY);
    assert_near(rig_listen(1).left.samples[0], 1, 1e-4);
    natiny_audio_set_master_volume(-1);
    assert_true(signal_rms(rig_listen(1).left) == 0);
}

TEST(a_pan_turns_the_far_side_down)
{
    natiny_audio_source_set_pan(rig_loop(rig_tone(0, 48000)), 0.5F);
    Take take = rig_listen(1);
    assert_near(signal_rms(take.left), 0.5 * M_SQRT1_2, 1e-4);
    assert_near(signal_rms(take.right), 0.5, 1e-4);
}

TEST(fades_go_in_straight_lines)
{
    NatinyAudioSource source = rig_loop(rig_tone(0, 48000));
    rig_run(1);
    natiny_audio_source_fade(source, 0.2F, 0.5F);
    Signal left = rig_run(40).left;
    for (size_t i = 0; i < left.count; i++)
        assert_near(left.samples[i], 0.5 * fmax(1 - 0.8 * (double)i / 24000, 0.2), 0.001);

    natiny_audio_source_fade_out(source, 0.25F);
    left = rig_run(18).left;
    for (size_t i = 0; i < left.count; i++)
        assert_near(left.samples[i], 0.1 * fmax(1 - (double)i / 12000, 0), 0.001);
    assert_false(natiny_audio_source_get_playing(source));
    assert_true(natiny_audio_source_get_volume(source) == 0.2F);
}

TEST(the_low_pass_filter_is_a_butterworth)
{
    static const double frequencies[] = {100, 1000, 4000};
    for (size_t i = 0; i < COUNT_OF(frequencies); i++) {
        NatinyAudioSource source = rig_loop(rig_tone(frequencies[i], 48000));
        natiny_audio_source_set_low_pass(source, 1000);
        double ratio = tan(M_PI * frequencies[i] / 48000) / tan(M_PI * 1000 / 48000);
        assert_near(signal_tone(rig_listen(6).left, frequencies[i]).amplitude,
                    0.5 / sqrt(1 + pow(ratio, 4)), 0.001);
        natiny_audio_source_set_low_pass(source, 0);
        assert_near(signal_tone(rig_listen(6).left, frequencies[i]).amplitude, 0.5, 0.001);
        natiny_audio_source_destroy(source);
    }
}

TEST(the_reverb_dies_away_in_its_decay_time)
{
    natiny_audio_set_reverb(2, 0);
    NatinyAudioSource source = rig_loop(rig_noise());
    natiny_audio_source_set_reverb(source, 1);
    double dry = signal_rms(rig_run(1).left);
    rig_run(60);
    natiny_audio_source_stop(source);

    Take early = rig_listen(15);
    rig_run(15);
    double fall = 20 * log10(signal_rms(early.left) / signal_rms(rig_run(15).left));
    assert_near(fall, 60 * 0.5 / 2, 1.5);
    assert_between(signal_rms(early.right), dry / 3, 2 * dry);
    assert_memory_not_equal(early.left.samples, early.right.samples, FRAME);
    rig_run(240);
    assert_true(signal_rms(rig_run(1).left) == 0);
}

/// A cut in this tone is a step of up to 0.5, where the tone itself measures 0.0002.
TEST(no_change_clicks)
{
    NatinyResource file =
        rig_file("sox -r 44100 -n -b 16 -t wav out synth 1 sine 110 0 25 vol 0.5");
    NatinyClip clips[] = {natiny_clip_load(file), natiny_clip_load_streamed(file)};
    NatinyAudioListener listener = natiny_audio_create_listener();
    NatinyAudioSource source = rig_loop_at(clips[0], 1, 0, 0);
    uint64_t seed = 1;
    for (int round = 0; round < 1500; round++) {
        float amount = (float)random_below(&seed, 1001) / 1000;
        bool on = amount > 0.3F;
        uint32_t change = random_below(&seed, 16);
        if (change == 0)
            natiny_audio_source_stop(source);
        else if (change == 1)
            natiny_audio_source_pause(source);
        else if (change == 2)
            natiny_audio_source_seek(source, amount);
        else if (change == 3)
            natiny_audio_source_set_volume(source, amount);
        else if (change == 4)
            natiny_audio_set_master_volume(amount);
        else if (change == 5)
            rig_move(source, cosf(20 * amount), 0, sinf(20 * amount));
        else if (change == 6)
            natiny_audio_source_set_spatial(source, on);
        else if (change == 7)
            natiny_audio_set_hrtf(on);
        else if (change == 8)
            natiny_audio_source_set_pan(source, 2 * amount - 1);
        else if (change == 9)
            natiny_audio_source_set_pitch(source, 0.5F + amount);
        else if (change == 10)
            natiny_audio_source_set_low_pass(source, on ? 0 : 20 + 5000 * amount);
        else if (change == 11)
            natiny_audio_listener_set_active(listener, on);
        else if (change == 12)
            natiny_audio_source_set_clip(source, clips[on]);
        else if (change == 13)
            natiny_clip_reload(clips[on], file);
        if (change > 1)
            natiny_audio_source_play(source);
        rig_run(1);
    }
    natiny_audio_source_destroy(source);
    rig_run(2);
    Take take = rig_all();
    assert_between(signal_rms(take.left), 0.03, 1);
    assert_between(signal_roughness(take.left), 0, 0.002);
    assert_between(signal_roughness(take.right), 0, 0.002);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_sine_keeps_its_frequency_and_stays_clean_from_44100_hz),
        RIG_TEST(pitch_multiplies_the_frequency_within_its_limits),
        RIG_TEST(a_tone_pitched_beyond_hearing_does_not_fold_back),
        RIG_TEST(a_clip_at_the_mixers_rate_comes_out_sample_for_sample),
        RIG_TEST(loop_points_repeat_exactly_the_part_after_the_intro),
        RIG_TEST(a_resampled_loop_of_any_length_has_no_seam),
        RIG_TEST(an_ogg_looped_twenty_times_is_the_same_streamed_and_decoded),
        RIG_TEST(a_looped_mp3_has_no_silence_at_the_join),
        RIG_TEST(volumes_multiply_and_the_mix_is_clipped),
        RIG_TEST(a_pan_turns_the_far_side_down),
        RIG_TEST(fades_go_in_straight_lines),
        RIG_TEST(the_low_pass_filter_is_a_butterworth),
        RIG_TEST(the_reverb_dies_away_in_its_decay_time),
        RIG_TEST(no_change_clicks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
