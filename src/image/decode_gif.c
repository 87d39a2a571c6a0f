// Reads the first frame of a GIF file (GIF89a, CompuServe 1990).
#include "image/decode.h"

#include "base/memory.h"

enum { AT_WIDTH = 6, AT_HEIGHT = 8, AT_BACKGROUND = 11, HEADER_SIZE = 13 };

bool image_decode_gif(Image* image, const uint8_t* bytes, size_t size, Error* error)
{
    if (size < HEADER_SIZE)
        return image_fail_truncated(error, "GIF");
    uint32_t width = read_little_16(bytes + AT_WIDTH), height = read_little_16(bytes + AT_HEIGHT);
    if (!image_check_size(width, height, error))
        return false;
    if (width * height > GIF_MOST_PIXELS)
        return error_set(error, "the GIF file has more than %d pixels", GIF_MOST_PIXELS);

    // Browsers leave clear what the frame does not cover. stb_image does so only if the background
    // is colour 0; otherwise it paints there, with red and blue swapped.
    uint8_t* copy = memory_copy(bytes, size);
    if (!copy)
        return error_out_of_memory(error);
    copy[AT_BACKGROUND] = 0;
    bool decoded = image_decode_with_stb(image, "GIF", copy, size, error);
    memory_free(copy);
    return decoded;
}
