// Tells image formats apart by their first bytes, and hands each to its decoder.
#include "image/decode.h"

#include <string.h>

typedef struct {
    const char* name;
    size_t offset;
    const char* signature;
    size_t signature_size;
    /// NULL for a format that is only here so that the message can name it.
    bool (*decode)(Image* image, const uint8_t* bytes, size_t size, Error* error);
} Format;

static const Format formats[] = {
    {"PNG", 0, "\x89PNG", 4, image_decode_png},
    {"JPEG", 0, "\xFF\xD8\xFF", 3, image_decode_jpeg},
    {"GIF", 0, "GIF8", 4, image_decode_gif},
    {"BMP", 0, "BM", 2, image_decode_bmp},
    {"HDR", 0, "#?RADIANCE", 10, image_decode_hdr},
    {"HDR", 0, "#?RGBE", 6, image_decode_hdr},
    {"WebP", 8, "WEBP", 4},
    {"AVIF", 4, "ftypavi", 7},
    {"HEIF", 4, "ftyphei", 7},
    {"HEIF", 4, "ftypmif1", 8},
    {"JPEG XL", 0, "\xFF\x0A", 2},
    {"JPEG XL", 4, "JXL ", 4},
    {"JPEG 2000", 4, "jP  ", 4},
    {"TIFF", 0, "II*\0", 4},
    {"TIFF", 0, "MM\0*", 4},
    {"Photoshop", 0, "8BPS", 4},
    {"GIMP", 0, "gimp xcf", 8},
    {"OpenEXR", 0, "v/1\x01", 4},
    {"DDS", 0, "DDS ", 4},
    {"KTX", 0, "\xABKTX", 4},
    {"QOI", 0, "qoif", 4},
    {"SVG", 0, "<svg", 4},
    {"XML or SVG", 0, "<?xml", 5},
    {"Git LFS pointer", 0, "version https://git-lfs", 23},
};

static const Format* find_format(const uint8_t* bytes, size_t size)
{
    static const Format tga = {.name = "TGA", .decode = image_decode_tga};
    for (const Format* format = formats; format < formats + COUNT_OF(formats); format++)
        if (size >= format->offset + format->signature_size &&
            memcmp(bytes + format->offset, format->signature, format->signature_size) == 0)
            return format;
    return image_is_tga(bytes, size) ? &tga : NULL;
}

bool image_decode(Image* image, const uint8_t* bytes, size_t size, Error* error)
{
    static const char supported[] = "PNG, JPEG, TGA, BMP, GIF or HDR";
    *image = (Image){0};
    if (size == 0)
        return error_set(error, "the file is empty");

    const Format* format = find_format(bytes, size);
    if (!format)
        return error_set(error, "it is not a %s image", supported);
    if (!format->decode)
        return error_set(error, "%s files are not supported; use %s", format->name, supported);
    if (format->decode(image, bytes, size, error))
        return true;
    image_free(image);
    return false;
}
