// Files as sox, oggenc, flac and lame write them, whole and damaged.
#include "measure.h"

#include "base/memory.h"
#include "mixer/sound.h"
#include "support/scratch.h"

#include <math.h>

/// Half a second: 440 Hz on the left and 1000 Hz on the right, at half of full scale.
#define TONES(options) "sox -V1 -R -r 48000 -n " options " synth 0.5 sine 440 sine 1000 vol 0.5"
#define ORIGINAL TONES("-b 16 in.wav") " && "

enum { FRAMES = 24000 };

typedef struct {
    const char* command; ///< Makes the file "out".
    double clarity;      ///< The least that is left of the tones, in dB.
} Kind;

static const Kind kinds[] = {
    {TONES("-b 16 -t wav out"), 80},
    {ORIGINAL "oggenc -Q -q 6 -s 1 -o out in.wav", 35},
    {ORIGINAL "flac -s -f -o out in.wav", 80},
    {ORIGINAL "lame --quiet -b 192 in.wav out", 40},
    {ORIGINAL "lame --quiet -V 2 -p --add-id3v2 --pad-id3v2 --tt Title in.wav out", 35},
    {TONES("-b 8 -t wav out"), 30},
    {TONES("-b 24 -t wav out"), 100},
    {TONES("-e float -b 32 -t wav out"), 100},
    {TONES("-e mu-law -t wav out"), 25},
    {TONES("-e ima-adpcm -t wav out"), 20},
    {TONES("-e ms-adpcm -t wav out"), 20},
    {TONES("-b 24 -t flac out"), 100},
    // Written to a pipe, these do not know their own length.
    {TONES("-V1 -b 16 -t wav -") " | cat >out", 80},
    {TONES("-b 16 -t flac -") " | cat >out", 80},
    // An APE tag, whose byte of 255 would pass for more sound.
    {ORIGINAL "lame --quiet -b 192 in.wav out && "
              "printf '\\377APETAGEX\\0\\0\\0\\0\\41\\0\\0\\0%16s' '' >>out",
     40},
    {ORIGINAL "oggenc -Q -q 6 -o out in.wav && printf 'TAG%125s' '' >>out", 35},
    {ORIGINAL
     "flac -s -f -o in.flac in.wav && printf 'ID3\\4\\0\\0\\0\\0\\0\\1x' | cat - in.flac >out",
     80},
};

enum { MAIN_KINDS = 4 }; // The first of each codec.

static Sound* decode(Buffer file, Error* error)
{
    return sound_decode((const uint8_t*)file.data, file.size, error);
}

static Sound* decode_made(const char* command)
{
    Buffer file = make_file(command, "out");
    Error error;
    Sound* sound = decode(file, &error);
    if (!sound)
        fail_msg("%s: %s", command, error.message);
    buffer_free(&file);
    return sound;
}

static Tone tone_in(const Sound* sound, int channel, double hertz)
{
    static float samples[FRAMES];
    for (size_t i = 0; i < FRAMES; i++)
        samples[i] = sound->samples[2 * i + channel];
    return signal_tone((Signal){samples + 1000, FRAMES - 2000}, hertz);
}

TEST(every_kind_gives_the_tones_with_nothing_added_at_either_end)
{
    for (const Kind* kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        Sound* sound = decode_made(kind->command);
        assert_int_equal(sound->format.rate, 48000);
        assert_int_equal(sound->format.channels, 2);
        // ADPCM comes in whole blocks.
        assert_in_range(sound->format.frames, FRAMES,
                        FRAMES + (strstr(kind->command, "adpcm") ? 4096 : 0));
        for (int channel = 0; channel < 2; channel++) {
            Tone tone = tone_in(sound, channel, channel ? 1000 : 440);
            assert_near(tone.amplitude, 0.5, 0.03);
            assert_between(tone.clarity, kind->clarity, INFINITY);
        }
        // At 1000 Hz this is a rising zero, and a sample to either side is 0.065 away.
        assert_near(sound->samples[2 * 4800 + 1], 0, 0.03);
        assert_near(sound->samples[2 * 4812 + 1], 0.5, 0.04);
        sound_free(sound);
    }
}

TEST(a_file_far_smaller_than_its_sound_is_decoded_in_steps_that_join)
{
    Sound* plain = decode_made("sox -V1 -D -r 48000 -n -b 16 -t wav out synth 20 square 0.3 square "
                               "0.2 && cp out in.wav");
    Buffer file = make_file("flac -s -f --no-padding -o out in.wav", "out");
    assert_in_range(file.size, 1, plain->format.frames / 64);
    Error error;
    Sound* packed = decode(file, &error);
    assert_non_null(packed);
    assert_memory_equal(&packed->format, &plain->format, sizeof(SoundFormat));
    assert_memory_equal(packed->samples, plain->samples, sizeof(float[2]) * 20 * 48000);
    sound_free(packed);
    sound_free(plain);
    buffer_free(&file);
}

TEST(rates_and_channels_are_kept)
{
    static const struct {
        const char* command;
        SoundFormat format;
    } cases[] = {
        {"sox -V1 -r 8000 -n -t ogg out synth 0.25 sine 300", {8000, 1, 2000}},
        {"sox -V1 -r 192000 -n -c 2 -t ogg out synth 0.25 sine 300", {192000, 2, 48000}},
        {"sox -V1 -r 12345 -n -c 12 -t ogg out synth 1000s sine 300", {12345, 12, 1000}},
        {"sox -V1 -r 22050 -n -b 16 in.wav synth 1 sine 300 && lame --quiet -b 64 in.wav out",
         {22050, 1, 22050}},
        {"sox -V1 -n -b 16 in.wav synth 0.25 sine 300 && oggenc -Q -s 1 -o 1.ogg in.wav && "
         "oggenc -Q -s 2 -o 2.ogg in.wav && cat 1.ogg 2.ogg >out",
         {48000, 1, 24000}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Sound* sound = decode_made(cases[i].command);
        assert_memory_equal(&sound->format, &cases[i].format, sizeof(SoundFormat));
        sound_free(sound);
    }
}

TEST(surround_goes_to_its_own_side_in_either_order_of_speakers)
{
#define SURROUND                                                                                \
    "sox -V1 -n -b 16 in.wav synth 0.5 sine 300 sine 500 sine 700 sine 60 sine 1100 sine 1300 " \
    "vol "                                                                                      \
    "0.5 && "
    static const char* const commands[] = {SURROUND "cp in.wav out",
                                           SURROUND "oggenc -Q -q 8 -o out in.wav"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Sound* sound = decode_made(commands[i]);
        assert_int_equal(sound->format.channels, 6);
        for (int side = 0; side < 2; side++) {
            double front = tone_in(sound, side, side ? 500 : 300).amplitude;
            assert_near(tone_in(sound, side, 700).amplitude / front, M_SQRT1_2, 0.05);
            assert_near(tone_in(sound, side, side ? 1300 : 1100).amplitude / front, M_SQRT1_2,
                        0.05);
            assert_near(tone_in(sound, side, side ? 300 : 500).amplitude / front, 0, 0.03);
            assert_near(tone_in(sound, side, side ? 1100 : 1300).amplitude / front, 0, 0.03);
        }
        sound_free(sound);
    }
}

TEST(reading_from_anywhere_matches_reading_straight_through)
{
    uint64_t seed = 1;
    for (const Kind* kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        Buffer file = make_file(kind->command, "out");
        Error error;
        Sound* whole = decode(file, &error);
        SoundFormat format;
        Decoder* decoder = decoder_open((const uint8_t*)file.data, file.size, &format, &error);
        for (int round = 0; round < 30; round++) {
            float part[2 * 500];
            uint32_t first = round % 10 == 9 ? 0 : random_below(&seed, FRAMES - 500);
            assert_true(decoder_read(decoder, first, 500, part, &error));
            if (memcmp((const void*)part, (const void*)(whole->samples + 2 * first), sizeof part) !=
                0)
                fail_msg("%s differs from frame %u on", kind->command, first);
        }
        decoder_close(decoder);
        sound_free(whole);
        buffer_free(&file);
    }
}

TEST(chained_oggs_play_as_one_unless_their_formats_differ)
{
    Sound* sound = decode_made(ORIGINAL "oggenc -Q -q 6 -s 1 -o first in.wav && "
                                        "oggenc -Q -q 6 -s 2 -o out in.wav && cat first >>out");
    assert_int_equal(sound->format.frames, 2 * FRAMES);
    assert_memory_equal(sound->samples, sound->samples + 2 * FRAMES, sizeof(float) * 2 * FRAMES);
    sound_free(sound);

    Buffer file = make_file("oggenc -Q --downmix -s 2 -o out in.wav && cat first >>out", "out");
    Error error;
    assert_null(decode(file, &error));
    assert_contains(error.message, "changes its sample rate or channels");
    buffer_free(&file);
}

TEST(a_file_cut_anywhere_is_refused)
{
    for (const Kind* kind = kinds; kind < kinds + MAIN_KINDS; kind++) {
        Buffer file = make_file(kind->command, "out");
        for (size_t size = 0; size < file.size; size += size < 200 ? 1 : file.size / 50) {
            uint8_t* part = memory_copy(file.data, size);
            Error error;
            if (sound_decode(part, size, &error) || sound_keep_file(part, size, &error))
                fail_msg("%s was accepted with %zu bytes", kind->command, size);
            if (size == 0 || size > file.size / 2 + 4096)
                assert_contains(error.message, size ? "cut short" : "empty");
            memory_free(part);
        }
        buffer_free(&file);
    }
}

TEST(damage_in_the_middle_is_refused)
{
    for (const Kind* kind = kinds + 1; kind < kinds + MAIN_KINDS; kind++) {
        Buffer file = make_file(kind->command, "out");
        memset(file.data + file.size * 3 / 4, 0x55, 700);
        Error error;
        assert_null(decode(file, &error));
        assert_contains(error.message, "damaged");
        buffer_free(&file);
    }
    Error error;
    assert_null(sound_decode((const uint8_t*)"\x89PNG....", 8, &error));
    assert_string_equal(error.message, "the file is not Ogg Vorbis, WAV, FLAC or MP3");
}

TEST(changed_bytes_never_crash_leak_or_give_wild_samples)
{
    uint64_t seed = 2;
    for (const Kind* kind = kinds; kind < kinds + COUNT_OF(kinds); kind++) {
        Buffer file = make_file(kind->command, "out");
        size_t blocks = memory_get_stats().live_blocks;
        for (int round = 0; round < 60; round++) {
            uint8_t* copy = memory_copy(file.data, file.size);
            for (int i = 0; i < 2; i++)
                copy[random_below(&seed, round % 3 ? 64 : file.size)] = random_next(&seed);
            Sound* sound = sound_decode(copy, file.size, &(Error){0});
            for (int64_t i = 0; sound && i < sound->format.frames; i++)
                assert_true(fabsf(sound->samples[i]) <= 1000);
            sound_free(sound);
            memory_free(copy);
        }
        assert_int_equal(memory_get_stats().live_blocks, blocks);
        buffer_free(&file);
    }
}

TEST(any_allocation_may_fail)
{
    for (const Kind* kind = kinds; kind < kinds + MAIN_KINDS; kind++) {
        Buffer file = make_file(kind->command, "out");
        size_t blocks = memory_get_stats().live_blocks;
        Sound* sound = NULL;
        for (size_t successes = 0; !sound; successes++) {
            assert_int_equal(memory_get_stats().live_blocks, blocks);
            Error error;
            memory_fail_after(successes);
            sound = decode(file, &error);
            memory_fail_after(SIZE_MAX);
            if (!sound)
                assert_string_equal(error.message, "out of memory");
        }
        sound_free(sound);
        buffer_free(&file);
    }
}

TEST(an_ogg_goes_on_after_memory_ran_out)
{
    enum { FIRST = 9000, COUNT = 100 };
    Buffer file = make_file(kinds[1].command, "out");
    Error error;
    Sound* whole = decode(file, &error);
    SoundFormat format;
    Decoder* decoder = decoder_open((const uint8_t*)file.data, file.size, &format, &error);
    float samples[2 * COUNT];
    memory_fail_after(0);
    assert_false(decoder_read(decoder, 0, COUNT, samples, &error));
    assert_string_equal(error.message, "out of memory");
    assert_true(decoder_read(decoder, FIRST, COUNT, samples, &error));
    assert_memory_equal(samples, whole->samples + 2 * FIRST, sizeof samples);
    decoder_close(decoder);
    sound_free(whole);
    buffer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_kind_gives_the_tones_with_nothing_added_at_either_end),
        SCRATCH_TEST(a_file_far_smaller_than_its_sound_is_decoded_in_steps_that_join),
        SCRATCH_TEST(rates_and_channels_are_kept),
        SCRATCH_TEST(surround_goes_to_its_own_side_in_either_order_of_speakers),
        SCRATCH_TEST(reading_from_anywhere_matches_reading_straight_through),
        SCRATCH_TEST(chained_oggs_play_as_one_unless_their_formats_differ),
        SCRATCH_TEST(a_file_cut_anywhere_is_refused),
        SCRATCH_TEST(damage_in_the_middle_is_refused),
        SCRATCH_TEST(changed_bytes_never_crash_leak_or_give_wild_samples),
        SCRATCH_TEST(any_allocation_may_fail),
        SCRATCH_TEST(an_ogg_goes_on_after_memory_ran_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
