// Runs stb_image, for TGA, BMP, GIF and Radiance HDR, and notices when it reads past the end.
#include "image/decode.h"

#include "base/memory.h"

#include <limits.h>
#include <string.h>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#define STBI_ONLY_HDR
#define STBI_ONLY_TGA
#define STBI_NO_STDIO
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MALLOC(size) memory_alloc(size)
#define STBI_REALLOC(block, size) memory_resize(block, size)
#define STBI_FREE(block) memory_free(block)
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

/// An HDR run is two bytes for one of the four channels of up to 127 pixels.
enum { HDR_MOST_PIXELS_PER_BYTE = 16 };

typedef struct {
    const uint8_t* next;
    size_t left;
    const char* lookahead; ///< stb_image's own buffer, which it offers to fill past the end.
    bool truncated;
} Source;

/// Given too few bytes, stb_image carries on with zeros, so only its source can tell.
static int source_read(void* userdata, char* bytes, int wanted)
{
    Source* source = userdata;
    if (!source->lookahead)
        source->lookahead = bytes;

    size_t needed = bytes == source->lookahead ? 1 : (size_t)wanted;
    source->truncated |= needed > source->left;
    size_t size = MIN((size_t)wanted, source->left);
    memcpy(bytes, source->next, size);
    source->next += size;
    source->left -= size;
    return (int)size;
}

static void source_skip(void* userdata, int wanted)
{
    Source* source = userdata;
    size_t size = MIN((size_t)wanted, source->left);
    source->truncated |= size < (size_t)wanted;
    source->next += size;
    source->left -= size;
}

static int source_is_empty(void* userdata)
{
    return ((Source*)userdata)->left == 0;
}

static bool load(Image* image, ImageFormat pixel_format, const char* format, Source source,
                 Error* error)
{
    static const stbi_io_callbacks callbacks = {source_read, source_skip, source_is_empty};
    int width = 0;
    int height = 0;
    if (pixel_format == IMAGE_RGBA8)
        image->pixels = stbi_load_from_callbacks(&callbacks, &source, &width, &height, NULL, 4);
    else
        image->pixels = stbi_loadf_from_callbacks(&callbacks, &source, &width, &height, NULL, 4);
    *image = (Image){(uint32_t)width, (uint32_t)height, pixel_format, image->pixels};

    if (source.truncated)
        return image_fail_truncated(error, format);
    if (image->pixels)
        return true;

    const char* cause = stbi_failure_reason();
    if (cause && strcmp(cause, "outofmem") == 0)
        return error_out_of_memory(error);
    if (cause && strcmp(cause, "too large") == 0)
        return error_set(error, "the %s image would take more than 2 GiB", format);
    return image_fail_corrupt(error, format, cause && *cause ? cause : "bad pixel data");
}

bool image_decode_with_stb(Image* image, const char* format, const uint8_t* bytes, size_t size,
                           Error* error)
{
    return load(image, IMAGE_RGBA8, format, (Source){.next = bytes, .left = size}, error);
}

bool image_decode_hdr(Image* image, const uint8_t* bytes, size_t size, Error* error)
{
    int width = 0;
    int height = 0;
    stbi__context header; // The public stbi_info would try GIF first, which allocates.
    stbi__start_mem(&header, bytes, (int)MIN(size, INT_MAX));
    if (!stbi__hdr_info(&header, &width, &height, NULL) || stbi__at_eof(&header))
        return error_set(error, "the HDR file's header is truncated, corrupt or unsupported; it "
                                "must say FORMAT=32-bit_rle_rgbe and -Y height +X width");
    if (!image_check_size((uint32_t)width, (uint32_t)height, error))
        return false;
    if ((size_t)width * (size_t)height / HDR_MOST_PIXELS_PER_BYTE > size)
        return image_fail_truncated(error, "HDR");
    return load(image, IMAGE_RGBA32F, "HDR", (Source){.next = bytes, .left = size}, error);
}
