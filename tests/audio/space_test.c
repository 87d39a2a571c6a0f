// What a listener hears of sources around it.
#include "rig.h"

static double power_of(Take take)
{
    return hypot(signal_rms(take.left), signal_rms(take.right));
}

static double expected_gain(uint32_t model, double distance, double min, double max, double rolloff)
{
    double d = fmin(fmax(distance, min), max);
    const double gains[] = {
        [NATINY_AUDIO_ATTENUATION_NONE] = 1,
        [NATINY_AUDIO_ATTENUATION_INVERSE] = min / (min + rolloff * (d - min)),
        [NATINY_AUDIO_ATTENUATION_LINEAR] = fmax(0, 1 - rolloff * (d - min) / (max - min)),
        [NATINY_AUDIO_ATTENUATION_EXPONENTIAL] = pow(d / min, -rolloff),
    };
    return gains[model];
}

TEST(gains_follow_the_four_formulas)
{
    static const float distances[] = {0.5F, 2, 3, 7, 12, 50};
    natiny_audio_create_listener();
    NatinyAudioSource source = rig_loop_at(rig_tone(600, 48000), 0, 0, -1);
    for (int hrtf = 0; hrtf < 2; hrtf++) {
        natiny_audio_set_hrtf(hrtf);
        rig_move(source, 0, 0, -1);
        double full = hrtf ? power_of(rig_listen(1)) : 0.5 * M_SQRT1_2;
        for (uint32_t model = 0; model < 4; model++) {
            natiny_audio_source_set_attenuation(source, model, 2, 12, 1.5F);
            for (size_t i = 0; i < COUNT_OF(distances); i++) {
                rig_move(source, 0, 0, -distances[i]);
                double gain = expected_gain(model, distances[i], 2, 12, 1.5);
                assert_near(power_of(rig_listen(1)) / full, gain, gain * 0.002);
            }
        }
    }
}

TEST(attenuation_starts_inverse_and_its_numbers_are_brought_into_range)
{
    natiny_audio_create_listener();
    natiny_audio_set_hrtf(false);
    NatinyAudioSource source = rig_loop_at(rig_tone(0, 48000), 500, 0, 0);
    assert_near(power_of(rig_listen(1)), 0.5 / 100, 1e-4);
    for (uint32_t model = 0; model < 4; model++) {
        natiny_audio_source_set_attenuation(source, model, -5, -9, 1);
        assert_near(power_of(rig_listen(1)), 0.5, 1e-4);
        natiny_audio_source_set_attenuation(source, model, 1, INFINITY, -1);
        assert_near(power_of(rig_listen(1)), 0.5, 1e-4);
    }
}

TEST(a_source_to_one_side_is_louder_and_earlier_in_that_ear)
{
    natiny_audio_create_listener();
    NatinyAudioSource source = rig_loop_at(rig_noise(), 0, 0, 0);
    for (int degrees = -150; degrees <= 150; degrees += 30) {
        double angle = degrees * M_PI / 180, side = asin(sin(angle));
        rig_move(source, (float)sin(angle), 0, (float)-cos(angle));
        Take take = rig_listen(6);
        double louder = 20 * log10(signal_rms(take.right) / signal_rms(take.left));
        assert_between(degrees < 0 ? -louder : louder, degrees ? 4 : 0, degrees ? 25 : 0);
        // Round a head 17.5 cm across, 0.66 ms at most. The head's shadow adds a little.
        assert_near(signal_lag(take.right, take.left), 0.0875 / 343 * 48000 * (side + sin(side)),
                    4.5);
    }
}

TEST(front_back_above_and_below_have_their_own_colours)
{
    static const float places[][3] = {{0, 0, -1}, {0, 0, 1}, {0, 1, 0},
                                      {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}};
    enum { PLACES = COUNT_OF(places), BANDS = 14, FRONT = 0, BACK = 1, ABOVE = 2 };
    double levels[PLACES][BANDS];
    natiny_audio_create_listener();
    for (int band = 0; band < BANDS; band++) {
        NatinyAudioSource source = rig_loop_at(rig_tone(1000 * (band + 1), 48000), 0, 0, 0);
        for (int i = 0; i < PLACES; i++) {
            rig_move(source, places[i][0], places[i][1], places[i][2]);
            levels[i][band] = 20 * log10(signal_rms(rig_listen(1).left));
        }
        natiny_audio_source_destroy(source);
    }
    for (int a = 0; a < PLACES; a++) {
        for (int b = 0; b < a; b++) {
            double squares = 0;
            for (int band = 0; band < BANDS; band++)
                squares += pow(levels[a][band] - levels[b][band], 2);
            assert_between(sqrt(squares / BANDS), 2, 30);
        }
    }
    // Blauert's directional bands: 4 kHz means ahead, and 8 kHz overhead.
    assert_between(levels[FRONT][3] - levels[BACK][3], 3, 20);
    assert_between(levels[ABOVE][7] - levels[FRONT][7], 3, 20);
}

TEST(without_hrtf_a_place_is_only_a_pan)
{
    natiny_audio_create_listener();
    natiny_audio_set_hrtf(false);
    NatinyAudioSource source = rig_loop_at(rig_noise(), 1, 0, 0);
    assert_true(signal_rms(rig_listen(1).left) == 0);
    rig_move(source, 0.5F, 0, -0.5F);
    Take take = rig_listen(3);
    assert_int_equal(signal_lag(take.left, take.right), 0);
    assert_near(signal_rms(take.left) / signal_rms(take.right), tan((1 - M_SQRT1_2) * M_PI / 4),
                0.001);
}

TEST(places_come_from_the_hierarchy_and_the_listeners_scale_does_not_count)
{
    natiny_audio_set_hrtf(false);
    NatinyPivot body = natiny_pivot_create();
    NatinyAudioListener listener = natiny_audio_create_listener();
    natiny_entity_set_parent(listener, body);
    rig_move(body, 10, 0, 0);
    natiny_entity_set_scale(listener, -3, 2, 0);
    natiny_entity_set_rotation(body, NATINY_SPACE_LOCAL, 0, 90, 0); // Its right is now -Z.
    NatinyAudioSource source = rig_loop_at(rig_tone(0, 48000), 10, 0, -4);
    Take take = rig_listen(1);
    assert_near(signal_rms(take.right), 0.5 / 4, 1e-4);
    assert_near(signal_rms(take.left), 0, 1e-4);

    natiny_entity_set_parent(source, listener);
    natiny_pivot_destroy(body);
    assert_false(natiny_entity_get_alive(source));
    assert_true(power_of(rig_listen(1)) == 0);
}

TEST(only_the_active_listener_hears)
{
    natiny_audio_set_hrtf(false);
    NatinyAudioListener near = natiny_audio_create_listener();
    NatinyAudioListener far = natiny_audio_create_listener();
    rig_move(far, 0, 0, 9);
    NatinyAudioSource source = rig_loop_at(rig_tone(0, 48000), 0, 0, -1);
    natiny_audio_listener_set_active(near, false);
    assert_near(power_of(rig_listen(1)), 0.05, 1e-4);
    natiny_audio_listener_set_active(near, true);
    assert_near(power_of(rig_listen(1)), 0.5, 1e-4);
    natiny_audio_listener_destroy(near);
    assert_true(power_of(rig_listen(1)) == 0);
    assert_near(natiny_audio_source_get_time(source), 9.0 / 60, 1e-6);
}

TEST(a_stereo_clip_is_mono_when_spatial)
{
    natiny_audio_create_listener();
    natiny_audio_set_hrtf(false);
    rig_loop_at(natiny_clip_from_samples((const float[]){0.6F, 0.2F}, 2, 2, 48000), 0, 0, 0);
    Take take = rig_listen(1);
    assert_near(signal_rms(take.left), 0.4 * M_SQRT1_2, 1e-4);
    assert_near(signal_rms(take.right), 0.4 * M_SQRT1_2, 1e-4);
}

/// Moves an entity along Z, and returns the pitch at which the source then plays.
static double pitch_in_motion(NatinyEntity entity, float from, float speed,
                              NatinyAudioSource source)
{
    for (int frame = 0; frame < 50; frame++) {
        if (frame == 40)
            natiny_audio_source_seek(source, 0);
        rig_move(entity, 0, 0, from + speed * (float)frame / 60);
        rig_run(1);
    }
    return natiny_audio_source_get_time(source) * 6;
}

TEST(motion_bends_the_pitch_only_when_asked_to)
{
    NatinyAudioListener listener = natiny_audio_create_listener();
    NatinyAudioSource source = rig_loop_at(rig_tone(1000, 48000), 0, 0, -100);
    assert_near(pitch_in_motion(source, -100, 50, source), 1, 0.001);
    natiny_audio_source_set_doppler(source, 1);
    assert_near(pitch_in_motion(source, -100, 50, source), 343.0 / (343 - 50), 0.001);
    natiny_audio_set_speed_of_sound(200);
    assert_near(pitch_in_motion(listener, 0, 50, source), (200.0 - 50) / 200, 0.001);

    pitch_in_motion(listener, 0, 0, source);
    rig_move(source, 0, 0, -5); // A leap is not a speed.
    assert_between(signal_tone(rig_listen(3).left, 1000).clarity, 40, INFINITY);
}

TEST(motion_bends_the_pitch_by_an_octave_at_each_end_at_most)
{
    NatinyAudioListener listener = natiny_audio_create_listener();
    NatinyAudioSource source = rig_loop_at(rig_tone(1000, 48000), 0, 0, -1000);
    natiny_audio_source_set_doppler(source, 1);
    assert_near(pitch_in_motion(source, -1000, 300, source), 2, 0.001);
    rig_move(source, 0, 0, -1000);
    assert_near(pitch_in_motion(listener, 0, 300, source), 0.5, 0.001);
}

TEST(every_voice_can_play_at_once)
{
    natiny_audio_create_listener();
    NatinyClip clip = rig_tone(300, 44100);
    NatinyAudioSource first = rig_loop_at(clip, 1, 0, -1);
    double one = signal_tone(rig_listen(2).right, 300).amplitude;
    natiny_audio_source_seek(first, 0);
    for (int i = 1; i < NATINY_AUDIO_MAX_SOURCES; i++)
        rig_loop_at(clip, 1, 0, -1);
    natiny_audio_set_master_volume(1.0F / NATINY_AUDIO_MAX_SOURCES);
    assert_near(signal_tone(rig_listen(2).right, 300).amplitude / one, 1,
                0.5 / NATINY_AUDIO_MAX_SOURCES);

    assert_int_equal(natiny_audio_create_source(clip), 0);
    rig_expect_error("there are 1024 sources already");
    natiny_audio_source_destroy(first);
    assert_int_not_equal(natiny_audio_create_source(clip), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(gains_follow_the_four_formulas),
        RIG_TEST(attenuation_starts_inverse_and_its_numbers_are_brought_into_range),
        RIG_TEST(a_source_to_one_side_is_louder_and_earlier_in_that_ear),
        RIG_TEST(front_back_above_and_below_have_their_own_colours),
        RIG_TEST(without_hrtf_a_place_is_only_a_pan),
        RIG_TEST(places_come_from_the_hierarchy_and_the_listeners_scale_does_not_count),
        RIG_TEST(only_the_active_listener_hears),
        RIG_TEST(a_stereo_clip_is_mono_when_spatial),
        RIG_TEST(motion_bends_the_pitch_only_when_asked_to),
        RIG_TEST(motion_bends_the_pitch_by_an_octave_at_each_end_at_most),
        RIG_TEST(every_voice_can_play_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
