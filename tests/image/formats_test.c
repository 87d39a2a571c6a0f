// Every format against ImageMagick, and the corners that it cannot write against their definitions.
#include "samples.h"
#include "support/scratch.h"

static Image decode(const void* bytes, size_t size)
{
    Image image;
    Error error;
    if (!sample_decode(&image, bytes, size, &error))
        fail_msg("%s", error.message);
    return image;
}

/// Compares an image with RGBA bytes, ignoring the colour of clear pixels, and frees it.
static void expect_pixels(Image image, const void* bytes, size_t size, int tolerance,
                          const char* label)
{
    const uint8_t* expected = bytes;
    assert_int_equal((size_t)image.width * image.height * 4, size);
    for (size_t i = 0; i < size; i++) {
        int got = image.format == IMAGE_RGBA8 ? ((uint8_t*)image.pixels)[i]
                                              : unit_to_byte(((float*)image.pixels)[i]);
        if ((i % 4 == 3 || expected[i | 3]) && abs(got - expected[i]) > tolerance)
            fail_msg("%s: channel %zu of pixel %zu is %d, not %d", label, i % 4, i / 4, got,
                     expected[i]);
    }
    image_free(&image);
}

TEST(every_format_matches_imagemagick)
{
    for (const Sample* sample = samples; sample < samples + sample_count; sample++) {
        Buffer file = sample_make(sample);
        // ImageMagick takes HDR for linear light and would convert it.
        Buffer expected =
            sample_run("convert %s:sample -auto-orient %s sRGB -depth 8 rgba:-", sample->format,
                       strcmp(sample->format, "hdr") == 0 ? "-set colorspace" : "-colorspace");
        char label[128];
        snprintf(label, sizeof label, "%s %s", sample->format, sample->options);

        Image image = decode(file.data, file.size);
        assert_int_equal(image.width, SAMPLE_WIDTH);
        expect_pixels(image, expected.data, expected.size, sample->tolerance, label);
        buffer_free(&file);
        buffer_free(&expected);
    }
}

TEST(jpeg_is_turned_upright)
{
    static const char little[] = "\xFF\xE1\0\x22"
                                 "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0?\0\0\0\0\0\0";
    static const char big[] = "\xFF\xE1\0\x22"
                              "Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0?\0\0\0\0\0";
    Buffer plain = sample_make(&(Sample){"-alpha off", "jpeg"});
    for (char orientation = 1; orientation <= 8; orientation++) {
        Buffer file = {0};
        buffer_append(&file, plain.data, 2);
        buffer_append(&file, orientation % 2 ? little : big, sizeof big);
        *(char*)memchr(file.data, '?', file.size) = orientation;
        buffer_append(&file, plain.data + 2, plain.size - 2);
        sample_save("turned", file.data, file.size);

        Buffer expected = sample_run("convert jpeg:turned -auto-orient -depth 8 rgba:-");
        Image image = decode(file.data, file.size);
        assert_int_equal(image.width, orientation <= 4 ? SAMPLE_WIDTH : SAMPLE_HEIGHT);
        expect_pixels(image, expected.data, expected.size, 1, "turned JPEG");
        buffer_free(&expected);
        buffer_free(&file);
    }
    buffer_free(&plain);
}

#define RED 255, 0, 0, 255
#define BLUE 0, 0, 255, 255
#define CLEAR 0, 0, 0, 0

/// The string is a whole file, and the rest are its pixels.
#define EXPECT_FILE(file, ...)                                              \
    expect_pixels(decode(file, sizeof(file) - 1), (uint8_t[]){__VA_ARGS__}, \
                  sizeof((uint8_t[]){__VA_ARGS__}), 0, __func__)

#define ZEROS_20 "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"

// clang-format off
TEST(bmp_with_four_bit_runs_and_a_jump)
{
    EXPECT_FILE("BM\0\0\0\0\0\0\0\0\x3E\0\0\0" "\x28\0\0\0\3\0\0\0\3\0\0\0\1\0\4\0\2\0\0\0" ZEROS_20
                "\0\0\xFF\0" "\xFF\0\0\0"      // Red and blue.
                "\3\x10" "\0\0"                // A run that alternates them; the end of a row.
                "\0\3\x11\x00" "\0\0"          // Three single pixels; the end of a row.
                "\0\2\2\0" "\1\x10" "\0\1",    // Two to the right; one pixel; the end.
                RED, RED, BLUE,  BLUE, BLUE, RED,  BLUE, RED, BLUE);
}

TEST(bmp_top_down_with_masks_in_a_56_byte_header_and_a_gap)
{
    EXPECT_FILE("BM\0\0\0\0\0\0\0\0\x48\0\0\0" "\x38\0\0\0\1\0\0\0\xFE\xFF\xFF\xFF\1\0\x20\0\3\0\0\0"
                ZEROS_20 "\0\0\0\xFF" "\0\0\xFF\0" "\0\xFF\0\0" "\xFF\0\0\0" "??"
                "\4\3\2\1" "\x08\7\6\5",
                1, 2, 3, 4,  5, 6, 7, 8);
}

TEST(tga_right_to_left_with_padding_for_alpha)
{
    EXPECT_FILE("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\x10" "\0\0\xFF\0" "\xFF\0\0\0", BLUE, RED);
}

TEST(gif_gives_its_first_frame_and_leaves_the_rest_clear)
{
    EXPECT_FILE("GIF89a\2\0\1\0\x80\1\0" "\xFF\0\0" "\0\0\xFF"
                ",\1\0\0\0\1\0\1\0\0" "\2\2\x44\1\0"    // Red, on the right.
                ",\0\0\0\0\1\0\1\0\0" "\2\2\x4C\1\0;",  // Then blue, on the left.
                CLEAR, RED);
}
// clang-format on

TEST(hdr_keeps_values_above_one)
{
    static const char file[] = "#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x01\x8A";
    Image image = decode(file, sizeof file - 1);
    assert_int_equal(image.format, IMAGE_RGBA32F);
    assert_memory_equal(image.pixels, ((float[]){512, 256, 4, 1}), 16);
    image_free(&image);
}

static void expect_encoding(const Image* image, const void* expected, size_t size)
{
    Buffer png = {0};
    Error error;
    assert_true(image_encode_png(image, &png, &error));
    sample_save("written", png.data, png.size);
    Buffer read = sample_run("convert png:written -depth 8 rgba:-");
    assert_int_equal(read.size, size);
    assert_memory_equal(read.data, expected, size);
    buffer_free(&read);
    buffer_free(&png);
}

TEST(imagemagick_reads_what_is_encoded)
{
    uint8_t bytes[5 * 3 * 4];
    uint64_t seed = 5;
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (uint8_t)random_next(&seed);
    expect_encoding(&(Image){5, 3, IMAGE_RGBA8, bytes}, bytes, sizeof bytes);

    float floats[] = {-1, 0.5F, 7, 1, strtof("nan", NULL), strtof("inf", NULL), 0.2F, 0.5F};
    expect_encoding(&(Image){1, 2, IMAGE_RGBA32F, floats},
                    (uint8_t[]){0, 128, 255, 255, 0, 255, 51, 128}, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(every_format_matches_imagemagick),
        SCRATCH_TEST(jpeg_is_turned_upright),
        cmocka_unit_test(bmp_with_four_bit_runs_and_a_jump),
        cmocka_unit_test(bmp_top_down_with_masks_in_a_56_byte_header_and_a_gap),
        cmocka_unit_test(tga_right_to_left_with_padding_for_alpha),
        cmocka_unit_test(gif_gives_its_first_frame_and_leaves_the_rest_clear),
        cmocka_unit_test(hdr_keeps_values_above_one),
        SCRATCH_TEST(imagemagick_reads_what_is_encoded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
