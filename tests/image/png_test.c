// Every colour type, depth and interlacing of PNG, in files written here from ISO/IEC 15948.
#include "samples.h"
#include "support/test.h"

enum { GREY = 0, COLOR = 2, PALETTE = 3, GREY_ALPHA = 4, COLOR_ALPHA = 6 };
enum { MOST_SIDE = 19 };

static const int channel_counts[] = {
    [GREY] = 1, [COLOR] = 3, [PALETTE] = 1, [GREY_ALPHA] = 2, [COLOR_ALPHA] = 4};

typedef struct {
    int type, depth;
    bool interlaced;
    bool keyed; ///< It has tRNS. Without a palette, the first pixel's colour is the clear one.
    uint32_t width, height;
    uint16_t samples[MOST_SIDE][MOST_SIDE][4];
    uint8_t palette[256][3];
    uint8_t alphas[256];
} Picture;

static void put_number(Buffer* buffer, uint32_t number, int size)
{
    while (size-- > 0)
        buffer_append(buffer, &(uint8_t){(uint8_t)(number >> 8 * size)}, 1);
}

/// Appends `data` as a chunk, and empties it.
static void put_chunk(Buffer* file, const char* name, Buffer* data)
{
    put_number(file, (uint32_t)data->size, 4);
    size_t start = file->size;
    buffer_print(file, name);
    buffer_append(file, data->data, data->size);
    buffer_free(data);

    uint32_t crc = UINT32_MAX;
    for (size_t i = start; i < file->size; i++) {
        crc ^= (uint8_t)file->data[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
    }
    put_number(file, ~crc, 4);
}

static void put_row(Buffer* rows, const Picture* picture, uint32_t y, uint32_t x, uint32_t step)
{
    uint32_t bits = 0;
    int count = 0;
    put_number(rows, 0, 1); // No filter.
    for (; x < picture->width; x += step) {
        for (int channel = 0; channel < channel_counts[picture->type]; channel++) {
            bits = bits << picture->depth | picture->samples[y][x][channel];
            for (count += picture->depth; count >= 8; count -= 8)
                put_number(rows, bits >> (count - 8), 1);
        }
    }
    if (count > 0)
        put_number(rows, bits << (8 - count), 1);
}

/// Appends the rows as a zlib stream of one stored block (RFC 1950 and 1951).
static void put_pixels(Buffer* data, const Picture* picture)
{
    // The first column and row of each pass, then their steps. The last is for no interlacing.
    static const uint32_t passes[][4] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                         {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}, {0, 0, 1, 1}};
    Buffer rows = {0};
    for (int i = picture->interlaced ? 0 : 7; i < (picture->interlaced ? 7 : 8); i++)
        for (uint32_t y = passes[i][1]; y < picture->height; y += passes[i][3])
            if (passes[i][0] < picture->width)
                put_row(&rows, picture, y, passes[i][0], passes[i][2]);

    uint32_t low = 1;
    uint32_t high = 0;
    for (size_t i = 0; i < rows.size; i++) {
        low = (low + (uint8_t)rows.data[i]) % 65521;
        high = (high + low) % 65521;
    }
    uint32_t length = (uint32_t)((rows.size & 0xFF) << 8 | rows.size >> 8);
    put_number(data, 0x780101, 3);
    put_number(data, length << 16 | (length ^ 0xFFFF), 4);
    buffer_append(data, rows.data, rows.size);
    put_number(data, high << 16 | low, 4);
    buffer_free(&rows);
}

static Buffer write_png(const Picture* picture)
{
    Buffer file = {0};
    Buffer data = {0};
    buffer_print(&file, "\x89PNG\r\n\x1A\n");
    put_number(&data, picture->width, 4);
    put_number(&data, picture->height, 4);
    buffer_append(&data, (uint8_t[]){picture->depth, picture->type, 0, 0, picture->interlaced}, 5);
    put_chunk(&file, "IHDR", &data);
    put_number(&data, 100000, 4); // A gamma of 1, which must change nothing.
    put_chunk(&file, "gAMA", &data);

    if (picture->type == PALETTE) {
        buffer_append(&data, picture->palette, (size_t)3 << picture->depth);
        put_chunk(&file, "PLTE", &data);
    }
    if (picture->keyed) {
        if (picture->type == PALETTE) // Only the first half of the colours are given an alpha.
            buffer_append(&data, picture->alphas, (size_t)1 << (picture->depth - 1));
        else
            for (int channel = 0; channel < channel_counts[picture->type]; channel++)
                put_number(&data, picture->samples[0][0][channel], 2);
        put_chunk(&file, "tRNS", &data);
    }
    put_pixels(&data, picture);
    put_chunk(&file, "IDAT", &data);
    put_chunk(&file, "IEND", &data);
    return file;
}

static void find_expected(const Picture* picture, const uint16_t* sample, uint8_t rgba[4])
{
    uint32_t most = (1U << picture->depth) - 1;
    if (picture->type == PALETTE) {
        memcpy(rgba, picture->palette[*sample], 3);
        rgba[3] = picture->keyed && *sample <= most / 2 ? picture->alphas[*sample] : 255;
        return;
    }
    size_t count = (size_t)channel_counts[picture->type];
    bool clear = picture->keyed && memcmp(sample, picture->samples[0][0], 2 * count) == 0;
    uint32_t alpha = picture->type >= GREY_ALPHA ? sample[count - 1] : clear ? 0 : most;
    for (size_t i = 0; i < 4; i++) {
        uint32_t value = i == 3 ? alpha : sample[count >= 3 ? i : 0];
        rgba[i] = (uint8_t)((value * 255 + most / 2) / most);
    }
}

static void scramble(Picture* picture, uint64_t* seed)
{
    picture->width = 1 + random_below(seed, MOST_SIDE);
    picture->height = 1 + random_below(seed, MOST_SIDE);
    for (uint32_t y = 0; y < picture->height; y++)
        for (uint32_t i = 0; i < picture->width * 4; i++)
            picture->samples[y][i / 4][i % 4] = (uint16_t)random_below(seed, 1U << picture->depth);
    for (size_t i = 0; i < 256; i++) {
        memcpy(picture->palette[i], &(uint64_t){random_next(seed)}, 3);
        picture->alphas[i] = (uint8_t)random_next(seed);
    }
}

static void check(const Picture* picture)
{
    Buffer file = write_png(picture);
    Image image;
    Error error;
    if (!sample_decode(&image, file.data, file.size, &error))
        fail_msg("type %d, depth %d: %s", picture->type, picture->depth, error.message);
    assert_int_equal(image.width, picture->width);
    assert_int_equal(image.height, picture->height);
    for (size_t i = 0; i < (size_t)image.width * image.height; i++) {
        uint8_t expected[4];
        find_expected(picture, picture->samples[i / image.width][i % image.width], expected);
        assert_memory_equal((uint8_t*)image.pixels + 4 * i, expected, 4);
    }
    image_free(&image);
    buffer_free(&file);
}

TEST(every_kind_gives_its_samples)
{
    static const int kinds[][2] = {
        {GREY, 1},    {GREY, 2},       {GREY, 4},        {GREY, 8},        {GREY, 16},
        {COLOR, 8},   {COLOR, 16},     {PALETTE, 1},     {PALETTE, 2},     {PALETTE, 4},
        {PALETTE, 8}, {GREY_ALPHA, 8}, {GREY_ALPHA, 16}, {COLOR_ALPHA, 8}, {COLOR_ALPHA, 16}};
    uint64_t seed = 11;
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        for (int round = 0; round < 24; round++) {
            Picture picture = {kinds[kind][0], kinds[kind][1], .interlaced = round & 1};
            picture.keyed = round & 2 && picture.type < GREY_ALPHA;
            scramble(&picture, &seed);
            check(&picture);
        }
    }
}

TEST(no_flipped_bit_gives_wrong_pixels)
{
    Picture picture = {PALETTE, 2, .keyed = true};
    scramble(&picture, &(uint64_t){2});
    Buffer file = write_png(&picture);
    Image whole;
    Error error;
    assert_true(sample_decode(&whole, file.data, file.size, &error));

    // Under another name tRNS is just an unknown optional chunk, whose damage is let pass.
    enum { TRNS_NAME = 8 + (12 + 13) + (12 + 4) + (12 + 12) + 4 };
    uint8_t* bytes = (uint8_t*)file.data;
    assert_memory_equal(bytes + TRNS_NAME, "tRNS", 4);
    for (size_t bit = 0; bit < file.size * 8; bit++) {
        bytes[bit / 8] ^= 1 << bit % 8;
        Image image;
        bool renamed = memcmp(bytes + TRNS_NAME, "tRNS", 4) != 0;
        if (sample_decode(&image, bytes, file.size, &error) && !renamed)
            assert_memory_equal(image.pixels, whole.pixels, image_size(&whole));
        image_free(&image);
        bytes[bit / 8] ^= 1 << bit % 8;
    }
    image_free(&whole);
    buffer_free(&file);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_gives_its_samples),
        cmocka_unit_test(no_flipped_bit_gives_wrong_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
