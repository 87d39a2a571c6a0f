// Ogg Vorbis files of a few hundred bytes whose codebooks are huge, after the Vorbis I
// specification.
#include "base/buffer.h"
#include "base/memory.h"
#include "mixer/sound.h"
#include "support/test.h"

enum { FIRST_PAGE = 2, LAST_PAGE = 4, BLOCK = 256 };

typedef struct {
    uint8_t bytes[4096];
    size_t bits;
} Packet;

/// Appends numbers, least significant bit first, each of as many bits as `widths` says; 0 ends it.
static void put(Packet* packet, const int* widths, const uint32_t* values)
{
    for (; *widths; widths++, values++)
        for (int bit = 0; bit < *widths; bit++, packet->bits++)
            packet->bytes[packet->bits / 8] |= (*values >> bit & 1) << packet->bits % 8;
}

static Packet start_header(uint8_t kind)
{
    return (Packet){{kind, 'v', 'o', 'r', 'b', 'i', 's'}, 56};
}

/// Appends a page that holds one packet (RFC 3533).
static void add_page(Buffer* file, uint32_t number, uint32_t flags, uint32_t frames,
                     const Packet* packet)
{
    uint32_t size = (uint32_t)(packet->bits + 7) / 8;
    Packet page = {"OggS", 32};
    put(&page, (int[]){8, 8, 32, 32, 32, 32, 32, 8, 0},
        (uint32_t[]){0, flags, frames, 0, 1, number, 0, size / 255 + 1});
    for (uint32_t done = 0; done <= size; done += 255)
        put(&page, (int[]){8, 0}, (uint32_t[]){MIN(size - done, 255)});
    memcpy(page.bytes + page.bits / 8, packet->bytes, size);
    size += page.bits / 8;

    uint32_t checksum = 0;
    for (uint32_t i = 0; i < size; i++) {
        checksum ^= (uint32_t)page.bytes[i] << 24;
        for (int bit = 0; bit < 8; bit++)
            checksum = checksum << 1 ^ (checksum >> 31) * 0x04C11DB7;
    }
    page.bits = 176;
    put(&page, (int[]){32, 0}, &checksum);
    buffer_append(file, page.bytes, size);
}

/// Each book has all the codes of one length. One floor, residue, mapping and mode follow.
static Packet make_setup(uint32_t books, int length)
{
    Packet setup = start_header(5);
    put(&setup, (int[]){8, 0}, (uint32_t[]){books - 1});
    for (uint32_t i = 0; i < books; i++)
        put(&setup, (int[]){24, 16, 24, 1, 5, length + 1, 4, 0},
            (uint32_t[]){0x564342, 1, 1 << length, 1, length - 1, 1 << length, 0});
    put(&setup, (int[]){6, 16, 6, 16, 5, 2, 4, 0}, (uint32_t[]){0, 0, 0, 1, 0, 0, 7});
    put(&setup, (int[]){6, 16, 24, 24, 24, 6, 8, 4, 0}, (uint32_t[8]){0});
    put(&setup, (int[]){6, 16, 4, 24, 0}, (uint32_t[4]){0});
    put(&setup, (int[]){6, 1, 16, 16, 8, 1, 0}, (uint32_t[]){0, 0, 0, 0, 0, 1});
    return setup;
}

/// The file holds one block of silence.
static Sound* decode(uint32_t books, int length, Error* error)
{
    Packet identity = start_header(1), comments = start_header(3), silence = {.bits = 8};
    put(&identity, (int[]){32, 8, 32, 32, 32, 32, 4, 4, 1, 0},
        (uint32_t[]){0, 1, 48000, 0, 0, 0, 8, 8, 1});
    put(&comments, (int[]){32, 32, 1, 0}, (uint32_t[]){0, 0, 1});
    Packet setup = make_setup(books, length);

    Buffer file = {0};
    add_page(&file, 0, FIRST_PAGE, 0, &identity);
    add_page(&file, 1, 0, 0, &comments);
    add_page(&file, 2, 0, 0, &setup);
    for (uint32_t i = 0; i < 3; i++)
        add_page(&file, 3 + i, i == 2 ? LAST_PAGE : 0, i * BLOCK / 2, &silence);
    Sound* sound = sound_decode((const uint8_t*)file.data, file.size, error);
    buffer_free(&file);
    return sound;
}

TEST(a_codebook_that_is_larger_than_the_stack_is_read)
{
    Error error = {""};
    Sound* sound = decode(1, 20, &error);
    assert_string_equal(error.message, "");
    assert_true(sound && sound->format.frames == BLOCK);
    sound_free(sound);
    assert_int_equal(memory_get_stats().live_blocks, 0);
}

TEST(codebooks_past_the_limit_are_refused)
{
    Error error;
    assert_null(decode(256, 22, &error));
    assert_string_equal(error.message, "the Ogg file needs more than 256 MiB to decode");
    assert_int_equal(memory_get_stats().live_blocks, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_codebook_that_is_larger_than_the_stack_is_read),
        cmocka_unit_test(codebooks_past_the_limit_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
