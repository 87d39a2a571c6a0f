// Writes PNG files, with libpng.
#include "image/image.h"

#include "base/memory.h"

#include <png.h>

static void* allocate(png_structp png, png_alloc_size_t size)
{
    (void)png;
    return memory_alloc(size);
}

static void release(png_structp png, void* block)
{
    (void)png;
    memory_free(block);
}

static void stop(png_structp png, const char* message)
{
    (void)message;
    png_longjmp(png, 1);
}

static void ignore(png_structp png, const char* message)
{
    (void)png;
    (void)message;
}

static void append(png_structp png, png_bytep bytes, size_t size)
{
    buffer_append(png_get_io_ptr(png), bytes, size);
}

static void flush(png_structp png)
{
    (void)png;
}

/// Returns a row as bytes, using `scratch` if they have to be made.
static const uint8_t* get_row(const Image* image, size_t y, uint8_t* scratch)
{
    size_t channels = (size_t)image->width * 4;
    if (image->format == IMAGE_RGBA8)
        return (const uint8_t*)image->pixels + y * channels;

    const float* row = (const float*)image->pixels + y * channels;
    for (size_t i = 0; i < channels; i++)
        scratch[i] = unit_to_byte(row[i]);
    return scratch;
}

static bool write_image(png_structp png, png_infop info, const Image* image, uint8_t* scratch)
{
    if (setjmp(png_jmpbuf(png)))
        return false;

    png_set_IHDR(png, info, image->width, image->height, 8, PNG_COLOR_TYPE_RGB_ALPHA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    for (size_t y = 0; y < image->height; y++)
        png_write_row(png, get_row(image, y, scratch));
    png_write_end(png, NULL);
    return true;
}

bool image_encode_png(const Image* image, Buffer* png, Error* error)
{
    if (!image_check_size(image->width, image->height, error))
        return false;

    uint8_t* scratch = memory_alloc((size_t)image->width * 4);
    png_structp writer = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, NULL, stop, ignore, NULL,
                                                   allocate, release);
    png_infop info = png_create_info_struct(writer);
    png_set_write_fn(writer, png, append, flush);
    bool written = scratch && info && write_image(writer, info, image, scratch) && !png->failed;
    png_destroy_write_struct(&writer, &info);
    memory_free(scratch);

    // With a valid size and no file, nothing else can go wrong.
    return written || error_out_of_memory(error);
}
