// Files that are cut short, changed, too large or of another kind, and memory that runs out.
#include "base/memory.h"
#include "samples.h"
#include "support/scratch.h"

static Buffer files[32];
static Error error;

static int make_files(void** state)
{
    int failed = scratch_enter(state);
    assert_true(sample_count <= COUNT_OF(files));
    for (size_t i = 0; i < sample_count && !failed; i++)
        files[i] = sample_make(&samples[i]);
    return failed;
}

static int free_files(void** state)
{
    for (size_t i = 0; i < sample_count; i++)
        buffer_free(&files[i]);
    assert_int_equal(memory_get_stats().live_blocks, 0);
    return scratch_leave(state);
}

TEST(a_truncated_file_fails_unless_every_pixel_is_there)
{
    for (size_t i = 0; i < sample_count; i++) {
        Image intact;
        assert_true(sample_decode(&intact, files[i].data, files[i].size, &error));
        for (size_t size = 0; size < files[i].size; size++) {
            if (size > 200 && size + 50 < files[i].size && size % 13)
                continue;
            Image image;
            if (sample_decode(&image, files[i].data, size, &error))
                assert_memory_equal(image.pixels, intact.pixels, image_size(&intact));
            else if (size >= 18)
                assert_contains(error.message, "truncated");
            image_free(&image);
        }
        image_free(&intact);
    }
}

TEST(a_changed_file_decodes_or_gives_a_cause)
{
    uint64_t seed = 13;
    for (size_t i = 0; i < sample_count; i++) {
        for (int round = 0; round < 150; round++) {
            uint8_t* bytes = memory_copy(files[i].data, files[i].size);
            for (int change = 0; change <= round % 3; change++) {
                size_t reach = round % 2 ? files[i].size : 64; // Half of them in the header.
                bytes[random_below(&seed, (uint32_t)reach)] ^= 1 << random_below(&seed, 8);
            }
            Image image;
            error.message[0] = '\0';
            bool decoded = sample_decode(&image, bytes, files[i].size, &error);
            assert_int_equal(decoded, image.pixels != NULL);
            assert_true(decoded ? image_check_size(image.width, image.height, &error)
                                : error.message[0] != '\0');
            image_free(&image);
            memory_free(bytes);
        }
    }
}

TEST(damage_inside_a_jpeg_is_not_painted_over)
{
    Buffer file = sample_make(&(Sample){"-alpha off -quality 100", "jpeg"});
    memcpy(file.data + file.size - 100, "\xFF\xD9", 2); // The image ends early, but properly.
    Image image;
    assert_false(sample_decode(&image, file.data, file.size, &error));
    assert_contains(error.message, "premature end of data segment");
    buffer_free(&file);
}

/// Takes a file through decoding, a mipmap and encoding.
static bool process(const Buffer* file)
{
    Image image = {0};
    Image half = {0};
    Buffer png = {0};
    bool done = sample_decode(&image, file->data, file->size, &error) &&
                image_halve(&image, &half, &error) && image_encode_png(&half, &png, &error);
    image_free(&image);
    image_free(&half);
    buffer_free(&png);
    return done;
}

TEST(any_allocation_may_fail)
{
    size_t blocks = memory_get_stats().live_blocks;
    for (size_t i = 0; i < sample_count; i++) {
        size_t before = memory_get_stats().calls;
        assert_true(process(&files[i]));
        for (size_t successes = memory_get_stats().calls - before; successes-- > 0;) {
            memory_fail_after(successes);
            if (process(&files[i])) // Only libjpeg asks again, for less.
                assert_memory_equal(files[i].data, "\xFF\xD8", 2);
            else
                assert_string_equal(error.message, "out of memory");
            assert_int_equal(memory_get_stats().live_blocks, blocks);
        }
    }
}

#define FILE_OF(text) text, sizeof(text) - 1
#define ZEROS_24 "\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0"

TEST(refusals_give_their_cause)
{
    static const struct {
        const char* bytes;
        size_t size;
        const char* cause;
    } cases[] = {
        {FILE_OF(""), "the file is empty"},
        {FILE_OF("Just some words in a text file."), "it is not a PNG, JPEG, TGA"},
        {FILE_OF("RIFF\0\0\0\0WEBPVP8 "), "WebP files are not supported"},
        {FILE_OF("version https://git-lfs.github.com/spec/v1\n"), "Git LFS pointer"},
        {FILE_OF("GIF89a\1\x40\1\0\0\0\0"), "16385 x 1 pixels; each side must be from 1 to 16384"},
        {FILE_OF("GIF89a\0\0\1\0\0\0\0"), "0 x 1 pixels"},
        {FILE_OF("\0\0\2\0\0\0\0\0\0\0\0\0\1\0\xFF\xFF\x18\0"), "1 x 65535 pixels"},
        {FILE_OF("\0\0\x0A\0\0\0\0\0\0\0\0\0\0\x40\0\x40\x18\0"), "TGA file is truncated"},
        {FILE_OF("BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\1\0\0\0\0\0\0\x80\1\0\x18\0" ZEROS_24),
         "1 x 2147483648 pixels"},
        {FILE_OF("#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n-Y 99999 +X 2\n...."), "2 x 99999 pixels"},
        {FILE_OF("#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n-Y 9999 +X 9999\n...."), "is truncated"},
        {FILE_OF("\xFF\xD8\xFF\xC0\0\x0B\x08\0\1\x40\1\1\1\x11\0\xFF\xDA\0\x08\1\1\0\0\x3F\0"),
         "16385 x 1 pixels"},
        {FILE_OF("\xFF\xD8\xFF\xC0\0\x0B\x08\0\1\xFF\xFF\1\1\x11\0\xFF\xDA\0\x08\1\1\0\0\x3F\0"),
         "65535 x 1 pixels"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Image image;
        size_t calls = memory_get_stats().calls;
        assert_false(sample_decode(&image, cases[i].bytes, cases[i].size, &error));
        assert_contains(error.message, cases[i].cause);
        // No pixels are allocated, but libjpeg needs its own state and two pools to read a header.
        assert_int_equal(memory_get_stats().calls - calls, cases[i].bytes[0] == '\xFF' ? 3 : 0);
    }
}

TEST(the_longest_side_is_allowed)
{
    static uint8_t pixels[IMAGE_MAX_SIDE * 4];
    Buffer png = {0};
    Image image;
    assert_true(image_encode_png(&(Image){IMAGE_MAX_SIDE, 1, IMAGE_RGBA8, pixels}, &png, &error));
    assert_true(sample_decode(&image, png.data, png.size, &error));
    assert_int_equal(image.width, IMAGE_MAX_SIDE);
    image_free(&image);
    buffer_free(&png);

    static const char wider[] = "\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR\0\0\x40\1\0\0\0\1\x08\6\0\0\0"
                                "\xC9\x5D\xDD\x66\0\0\0\0IDAT";
    assert_false(sample_decode(&image, wider, sizeof wider, &error));
    assert_contains(error.message, "16385 x 1 pixels");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_truncated_file_fails_unless_every_pixel_is_there),
        cmocka_unit_test(a_changed_file_decodes_or_gives_a_cause),
        cmocka_unit_test(damage_inside_a_jpeg_is_not_painted_over),
        cmocka_unit_test(any_allocation_may_fail),
        cmocka_unit_test(refusals_give_their_cause),
        cmocka_unit_test(the_longest_side_is_allowed),
    };
    return cmocka_run_group_tests(tests, make_files, free_files);
}
