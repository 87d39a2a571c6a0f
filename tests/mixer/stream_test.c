// Streams that are filled from outside, as their own thread fills them.
#include "measure.h"

#include "mixer/mixer.h"
#include "support/scratch.h"

enum { CHUNK = 512 };

typedef struct {
    Mixer* mixer;
    Order* order;
} Player;

static Player make_player(Sound* sound)
{
    assert_non_null(sound);
    Player player = {mixer_create()};
    Scene* scene = mixer_get_scene(player.mixer);
    scene->count = 1;
    player.order = scene->orders;
    *player.order = (Order){.sound = sound, .cue = 1, .playing = true, .gain = 1, .pitch = 1};
    if (!sound->samples)
        player.order->stream = stream_create(sound, &(Error){0});
    return player;
}

static void free_player(Player player)
{
    if (player.order->stream)
        mixer_retire(player.mixer, stream_as_shared(player.order->stream));
    mixer_retire(player.mixer, (Shared*)&player.order->sound->shared);
    mixer_destroy(player.mixer);
}

static void fill(Stream* stream)
{
    for (int pages = 0; stream_fill(stream); pages++)
        assert_in_range(pages, 0, 20);
}

TEST(pages_are_always_ready_whatever_the_loop_and_the_pitch)
{
    Buffer file =
        make_file("sox -V1 -R -r 44100 -n -b 16 out.flac synth 4 pinknoise brownnoise", "out.flac");
    const uint8_t* bytes = (const uint8_t*)file.data;
    Player whole = make_player(sound_decode(bytes, file.size, &(Error){0}));
    Player streamed = make_player(sound_keep_file(bytes, file.size, &(Error){0}));
    const Sound* kept = streamed.order->sound;
    Stream* stream = streamed.order->stream;

    uint64_t seed = 1;
    for (int round = 0; round < 40; round++) {
        int64_t start = random_below(&seed, 4 * 44100 - 1), room = 4 * 44100 - start;
        Order order = *whole.order;
        order.loop =
            (Loop){start, start + 1 + random_below(&seed, round % 2 ? room : MIN(room, 900))};
        order.pitch = 0.05F + (float)random_below(&seed, 160) / 10;
        order.cue_frame = random_below(&seed, 4 * 44100);
        order.cue++;

        float expected[2 * CHUNK], got[2 * CHUNK];
        for (int chunk = 0; chunk < 30; chunk++) {
            order.playing = chunk > 0 && chunk < 29; // A seek needs a moment to be fetched.
            *whole.order = *streamed.order = order;
            streamed.order->sound = kept;
            streamed.order->stream = stream;
            mixer_commit(whole.mixer);
            mixer_commit(streamed.mixer);
            mixer_render(whole.mixer, expected, CHUNK, false);
            mixer_render(streamed.mixer, got, CHUNK, false);
            assert_memory_equal(got, expected, sizeof got);
            fill(stream);
        }
    }
    free_player(whole);
    free_player(streamed);
    buffer_free(&file);
}

TEST(a_voice_waits_for_its_stream_and_loses_nothing)
{
    Buffer file = make_file("sox -V1 -n -b 16 out.wav synth 1 sine 100", "out.wav");
    Player player = make_player(sound_keep_file((const uint8_t*)file.data, file.size, &(Error){0}));
    player.order->cue_frame = 20000;
    mixer_commit(player.mixer);

    float samples[2 * CHUNK];
    Signal output = {samples, COUNT_OF(samples)};
    mixer_render(player.mixer, samples, CHUNK, false);
    assert_true(signal_rms(output) == 0);
    assert_int_equal(mixer_get_progress(player.mixer, 0).frame, 20000);

    fill(player.order->stream);
    mixer_render(player.mixer, samples, CHUNK, false);
    assert_between(signal_rms(output), 0.3, 1);
    assert_int_equal(mixer_get_progress(player.mixer, 0).frame, 20000 + CHUNK);
    free_player(player);
    buffer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(pages_are_always_ready_whatever_the_loop_and_the_pitch),
        SCRATCH_TEST(a_voice_waits_for_its_stream_and_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
