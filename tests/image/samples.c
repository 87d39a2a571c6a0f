// The table of sample files.
#include "samples.h"

#include "support/scratch.h"

#define OPAQUE "-alpha off "
#define GREY "-colorspace Gray "
#define CUT_OUT "-channel A -threshold 50% +channel "

const Sample samples[] = {
    {"", "png32"},
    {"-interlace PNG", "png64", 1},
    {CUT_OUT "-colors 40", "png8"},
    {OPAQUE "-quality 90", "jpeg", 1},
    {OPAQUE "-sampling-factor 2x2", "jpeg", 1},
    {OPAQUE "-sampling-factor 2x1 -interlace JPEG", "jpeg", 1},
    {OPAQUE GREY, "jpeg", 1},
    {OPAQUE "-colorspace CMYK", "jpeg", 1},
    {"", "tga"},
    {OPAQUE "-compress RLE", "tga"},
    {OPAQUE GREY, "tga"},
    {OPAQUE "-colors 40 -type Palette -compress RLE", "tga"},
    {"", "bmp"},
    {OPAQUE, "bmp3"},
    {OPAQUE "-colors 200 -type Palette -compress None", "bmp3"},
    {OPAQUE "-colors 200 -type Palette -compress RLE", "bmp"},
    {OPAQUE "-colors 16 -type Palette", "bmp3"},
    {OPAQUE "-monochrome", "bmp3"},
    {OPAQUE "-colors 16 -type Palette", "bmp2"},
    {OPAQUE "-define bmp:subtype=RGB565", "bmp", 4},
    {CUT_OUT "-colors 40", "gif"},
    {OPAQUE "-interlace GIF", "gif87"},
    {OPAQUE, "hdr", 2},
};

const size_t sample_count = COUNT_OF(samples);

Buffer sample_run(const char* format, ...)
{
    Buffer command = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&command, format, arguments);
    va_end(arguments);

    FILE* pipe = popen(command.data, "r");
    assert_non_null(pipe);
    Buffer output = {0};
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, pipe)) > 0;)
        buffer_append(&output, block, size);
    if (pclose(pipe) != 0)
        fail_msg("this failed (is ImageMagick installed?): %s", command.data);
    buffer_free(&command);
    return output;
}

void sample_save(const char* path, const void* bytes, size_t size)
{
    FILE* file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

Buffer sample_make(const Sample* sample)
{
    // It has no symmetry, and has both noise and runs of one colour.
    uint8_t picture[SAMPLE_HEIGHT][SAMPLE_WIDTH][4];
    uint64_t seed = 3;
    for (int y = 0; y < SAMPLE_HEIGHT; y++) {
        for (int x = 0; x < SAMPLE_WIDTH; x++) {
            int step = MIN(x, 28);
            uint8_t blue = y < 8 ? (uint8_t)random_next(&seed) : 90;
            memcpy(picture[y][x], (uint8_t[]){step * 9, y * 11, blue, 255 - step * 5 - y * 4}, 4);
        }
    }
    sample_save("picture", picture, sizeof picture);
    return sample_run("convert -size %dx%d -depth 8 rgba:picture %s %s:sample && cat sample",
                      SAMPLE_WIDTH, SAMPLE_HEIGHT, sample->options, sample->format);
}

bool sample_decode(Image* image, const void* bytes, size_t size, Error* error)
{
    uint8_t* copy = malloc(size + !size);
    assert_non_null(copy);
    memcpy(copy, bytes, size);
    bool decoded = image_decode(image, copy, size, error);
    free(copy);
    return decoded;
}
