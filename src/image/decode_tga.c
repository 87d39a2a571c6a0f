// Reads TGA files (Truevision TGA File Format Specification 2.0).
#include "image/decode.h"

enum {
    AT_HAS_PALETTE = 1,
    AT_TYPE = 2,
    AT_FIRST_COLOR = 3,
    AT_WIDTH = 12,
    AT_HEIGHT = 14,
    AT_DEPTH = 16,
    AT_DESCRIPTOR = 17,
    HEADER_SIZE = 18,
};

enum { TYPE_PALETTE = 1, TYPE_COLOR = 2, TYPE_GREY = 3, TYPE_RUN_LENGTH = 8 };
enum { DESCRIPTOR_ALPHA_BITS = 0x0F, DESCRIPTOR_RIGHT_TO_LEFT = 0x10 };
enum { LONGEST_RUN = 128 };

bool image_is_tga(const uint8_t* bytes, size_t size)
{
    if (size < HEADER_SIZE)
        return false;

    int type = bytes[AT_TYPE] & ~TYPE_RUN_LENGTH;
    int depth = bytes[AT_DEPTH];
    return type >= TYPE_PALETTE && type <= TYPE_GREY &&
           bytes[AT_HAS_PALETTE] == (type == TYPE_PALETTE) &&
           (depth == 8 || depth == 15 || depth == 16 || depth == 24 || depth == 32);
}

/// The fewest bytes that could hold the pixels.
static size_t least_size(const uint8_t* header, size_t pixels)
{
    size_t pixel_size = (header[AT_DEPTH] + 7U) / 8;
    if (header[AT_TYPE] & TYPE_RUN_LENGTH)
        return pixels / LONGEST_RUN * (1 + pixel_size);
    return pixels * pixel_size;
}

/// Some programs pad pixels with a zero byte, and others store alpha without declaring it.
static void fill_unused_alpha(Image* image)
{
    uint8_t* channels = image->pixels;
    size_t size = image_size(image);
    for (size_t i = 3; i < size; i += 4)
        if (channels[i])
            return;
    for (size_t i = 3; i < size; i += 4)
        channels[i] = 0xFF;
}

bool image_decode_tga(Image* image, const uint8_t* bytes, size_t size, Error* error)
{
    uint32_t width = read_little_16(bytes + AT_WIDTH);
    uint32_t height = read_little_16(bytes + AT_HEIGHT);
    if (!image_check_size(width, height, error))
        return false;
    if (least_size(bytes, (size_t)width * height) > size - HEADER_SIZE)
        return image_fail_truncated(error, "TGA");
    if (bytes[AT_HAS_PALETTE] && read_little_16(bytes + AT_FIRST_COLOR) != 0)
        return error_set(error, "TGA files whose palette does not start at 0 are not supported");
    if (!image_decode_with_stb(image, "TGA", bytes, size, error))
        return false;

    if (!(bytes[AT_DESCRIPTOR] & DESCRIPTOR_ALPHA_BITS))
        fill_unused_alpha(image);
    bool mirrored = bytes[AT_DESCRIPTOR] & DESCRIPTOR_RIGHT_TO_LEFT;
    return !mirrored || image_make_upright(image, ORIENTATION_TOP_RIGHT, error);
}
