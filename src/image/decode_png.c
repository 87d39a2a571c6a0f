// Reads PNG files, with libpng. Samples keep their values: gamma and colour profiles are ignored.
#include "image/decode.h"

#include "base/memory.h"

#include <png.h>
#include <string.h>

enum { BEST_RATIO = 1032 }; ///< The most that deflate can shrink anything.

typedef struct {
    const uint8_t* next;
    size_t left;
    bool out_of_memory;
    Error* error;
} Reader;

static void* allocate(png_structp png, png_alloc_size_t size)
{
    void* block = memory_alloc(size);
    if (!block)
        ((Reader*)png_get_mem_ptr(png))->out_of_memory = true;
    return block;
}

static void release(png_structp png, void* block)
{
    (void)png;
    memory_free(block);
}

static void on_error(png_structp png, const char* message)
{
    image_fail_corrupt(((Reader*)png_get_error_ptr(png))->error, "PNG", message);
    png_longjmp(png, 1);
}

/// libpng drops a damaged optional chunk and goes on, but without tRNS the pixels would be wrong.
static void on_warning(png_structp png, const char* message)
{
    if (strcmp(message, "tRNS: CRC error") == 0)
        on_error(png, message);
}

static void read_bytes(png_structp png, png_bytep bytes, size_t size)
{
    Reader* reader = png_get_io_ptr(png);
    if (size > reader->left) {
        image_fail_truncated(reader->error, "PNG");
        png_longjmp(png, 1);
    }
    memcpy(bytes, reader->next, size);
    reader->next += size;
    reader->left -= size;
}

static void read_pixels(png_structp png, png_infop info, Image* image)
{
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < image->height; y++)
            png_read_row(png, (uint8_t*)image->pixels + y * image->width * 4, NULL);
    png_read_end(png, NULL);
}

/// Takes no memory for more pixels than the rest of the file could hold.
static bool make_room(png_structp png, png_infop info, Image* image, const Reader* reader)
{
    uint32_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (!image_check_size(width, height, reader->error))
        return false;
    if ((uint64_t)png_get_rowbytes(png, info) * height / BEST_RATIO > reader->left)
        return image_fail_truncated(reader->error, "PNG");
    return image_create(image, width, height, IMAGE_RGBA8, reader->error);
}

static bool read_image(png_structp png, png_infop info, Image* image, const Reader* reader)
{
    if (setjmp(png_jmpbuf(png)))
        return false;

    // Our own limit gives the better message; and text and profiles are never even inflated.
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    if (!make_room(png, info, image, reader))
        return false;
    read_pixels(png, info, image);
    return true;
}

bool image_decode_png(Image* image, const uint8_t* bytes, size_t size, Error* error)
{
    Reader reader = {.next = bytes, .left = size, .error = error};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning,
                                               &reader, allocate, release);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &reader, read_bytes);
    bool decoded = info && read_image(png, info, image, &reader);
    png_destroy_read_struct(&png, &info, NULL);
    return reader.out_of_memory ? error_out_of_memory(error) : decoded;
}
