// Finds which way up a picture was stored, and turns it upright (Exif 2.3, CIPA DC-008).
#include "image/decode.h"

#include <string.h>

enum { TIFF_HEADER_SIZE = 8, TIFF_ENTRY_SIZE = 12, TAG_ORIENTATION = 0x0112 };

static uint32_t read_number(const uint8_t* bytes, int size, bool big_endian)
{
    uint32_t number = 0;
    for (int i = 0; i < size; i++)
        number = number << 8 | bytes[big_endian ? i : size - 1 - i];
    return number;
}

Orientation image_read_exif_orientation(const uint8_t* segment, size_t size)
{
    static const char signature[] = "Exif\0";
    if (size < sizeof signature + TIFF_HEADER_SIZE ||
        memcmp(segment, signature, sizeof signature) != 0)
        return 0;

    // The rest is a small TIFF file, whose first directory describes the main picture.
    const uint8_t* tiff = segment + sizeof signature;
    size -= sizeof signature;
    bool big_endian = tiff[0] == 'M';
    size_t directory = read_number(tiff + 4, 4, big_endian);
    if (directory > size - 2)
        return 0;

    size_t count = read_number(tiff + directory, 2, big_endian);
    count = MIN(count, (size - directory - 2) / TIFF_ENTRY_SIZE);
    for (size_t i = 0; i < count; i++) {
        const uint8_t* entry = tiff + directory + 2 + i * TIFF_ENTRY_SIZE;
        if (read_number(entry, 2, big_endian) == TAG_ORIENTATION) {
            uint32_t value = read_number(entry + 8, 2, big_endian);
            return value <= ORIENTATION_LEFT_BOTTOM ? value : 0;
        }
    }
    return 0;
}

bool image_make_upright(Image* image, Orientation orientation, Error* error)
{
    // The mirrors apply to the stored image, and then its axes may swap.
    static const struct {
        bool mirror_x, mirror_y, transpose;
    } steps[] = {
        [ORIENTATION_TOP_RIGHT] = {true, false, false},
        [ORIENTATION_BOTTOM_RIGHT] = {true, true, false},
        [ORIENTATION_BOTTOM_LEFT] = {false, true, false},
        [ORIENTATION_LEFT_TOP] = {false, false, true},
        [ORIENTATION_RIGHT_TOP] = {false, true, true},
        [ORIENTATION_RIGHT_BOTTOM] = {true, true, true},
        [ORIENTATION_LEFT_BOTTOM] = {true, false, true},
    };
    if (orientation == ORIENTATION_TOP_LEFT)
        return true;

    uint32_t width = image->width;
    uint32_t height = image->height;
    bool transpose = steps[orientation].transpose;
    Image upright;
    if (!image_create(&upright, transpose ? height : width, transpose ? width : height, IMAGE_RGBA8,
                      error))
        return false;

    const uint32_t* from = image->pixels;
    uint32_t* to = upright.pixels;
    for (size_t row = 0; row < height; row++) {
        size_t y = steps[orientation].mirror_y ? height - 1 - row : row;
        for (size_t column = 0; column < width; column++) {
            size_t x = steps[orientation].mirror_x ? width - 1 - column : column;
            to[transpose ? x * height + y : y * width + x] = *from++;
        }
    }
    image_free(image);
    *image = upright;
    return true;
}
