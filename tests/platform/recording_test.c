// The reader and writer of recordings, alone.
#include "support/test.h"

#include "base/memory.h"
#include "platform/recording.h"

TEST(the_bytes_are_those_that_the_manual_gives)
{
    static const char expected[] = "NatinyRc\1\0\0\0\x08\7\6\5\4\3\2\1"
                                   "\1\0\0"
                                   "\7\xAC\2\2ab";
    Buffer file = {0};
    recording_write_header(&file, 0x0102030405060708);
    recording_write_note(&file, (Note){NOTE_FRAME});
    recording_write_note(&file, (Note){NOTE_CLOCK, 300, (const uint8_t*)"ab", 2});
    assert_int_equal(file.size, sizeof expected - 1);
    assert_memory_equal(file.data, expected, file.size);
    buffer_free(&file);
}

TEST(notes_come_back_as_they_were_written)
{
    static const uint8_t data[20000] = {1, 2, 3};
    Note written[200];
    uint64_t seed = 1;
    Buffer file = {0};
    recording_write_header(&file, UINT64_MAX);
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        written[i] = (Note){(uint8_t)(1 + random_below(&seed, 255)),
                            (uint32_t)random_next(&seed) >> random_below(&seed, 32), data,
                            sizeof data >> random_below(&seed, 16)};
        recording_write_note(&file, written[i]);
    }

    Notes notes;
    Note note;
    assert_true(recording_open(file.data, file.size, &seed, &notes, &(Error){0}));
    assert_true(seed == UINT64_MAX);
    for (size_t i = 0; i < COUNT_OF(written); i++) {
        assert_true(recording_take_note(&notes, &note));
        assert_int_equal(note.topic, written[i].topic);
        assert_int_equal(note.turn, written[i].turn);
        assert_int_equal(note.size, written[i].size);
        assert_memory_equal(note.data, data, note.size);
    }
    assert_false(recording_take_note(&notes, &note));
    buffer_free(&file);
}

TEST(no_bytes_lead_the_reader_outside_them)
{
    static const uint8_t likely[] = {0, 0, NOTE_FRAME, NOTE_FRAME, NOTE_DT, 0x80, 0xFF};
    uint64_t seed = 2;
    int frames = 0;
    for (int round = 0; round < 100000; round++) {
        size_t size = random_below(&seed, 24);
        uint8_t* bytes = memory_alloc(size);
        for (size_t i = 0; i < size; i++)
            bytes[i] = likely[random_below(&seed, sizeof likely)];

        Notes notes = {bytes, bytes + size};
        recording_take_span(&notes);
        for (Notes frame; recording_take_frame(&notes, &frame); frames++)
            for (Note note; recording_take_note(&frame, &note);)
                assert_true(note.data >= bytes && note.data + note.size <= bytes + size);
        memory_free(bytes);
    }
    assert_true(frames > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bytes_are_those_that_the_manual_gives),
        cmocka_unit_test(notes_come_back_as_they_were_written),
        cmocka_unit_test(no_bytes_lead_the_reader_outside_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
