// Pictures in memory: decoding, encoding, painting and mipmaps.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/// The longest side, in pixels, of any image.
enum { IMAGE_MAX_SIDE = 16384 };

typedef enum {
    IMAGE_RGBA8,   ///< Four bytes a pixel, with straight alpha.
    IMAGE_RGBA32F, ///< Four floats a pixel.
} ImageFormat;

typedef struct {
    uint32_t width, height;
    ImageFormat format;
    void* pixels; ///< Rows from the top, with no padding.
} Image;

static inline size_t image_pixel_size(ImageFormat format)
{
    return format == IMAGE_RGBA8 ? 4 : 16;
}

static inline size_t image_size(const Image* image)
{
    return (size_t)image->width * image->height * image_pixel_size(image->format);
}

/// A part of an image. An empty one is all 0.
typedef struct {
    uint32_t x, y, width, height;
} ImageRect;

static inline ImageRect image_whole(const Image* image)
{
    return (ImageRect){0, 0, image->width, image->height};
}

/// Fails for a side of 0 or over IMAGE_MAX_SIDE.
bool image_check_size(uint32_t width, uint32_t height, Error* error);

/// Makes a transparent black image. Fails for a side of 0 or over IMAGE_MAX_SIDE.
bool image_create(Image* image, uint32_t width, uint32_t height, ImageFormat format, Error* error);

/// Frees the pixels and zeroes the image. A zeroed image may be freed again.
void image_free(Image* image);

/// Decodes PNG, JPEG, TGA, BMP, GIF or Radiance HDR, told apart by content. Only HDR gives floats.
/// On failure the image is zeroed, and the error gives the cause but not the file's name.
bool image_decode(Image* image, const uint8_t* bytes, size_t size, Error* error);

/// Appends the image as an 8-bit PNG, clamping floats to 0..1.
bool image_encode_png(const Image* image, Buffer* png, Error* error);

/// Makes the next mipmap level: each side is halved, rounding down, but never below 1.
/// Each channel of a new pixel is the mean of that channel over the area that the pixel covers.
bool image_halve(const Image* image, Image* half, Error* error);

/// Redoes the pixels of `half` that a change to part of `image` reaches, and returns where they
/// are.
ImageRect image_halve_part(const Image* image, Image* half, ImageRect changed);

/// The pixel must be in the image. Bytes count from 0 to 1.
void image_get_pixel(const Image* image, uint32_t x, uint32_t y, float color[4]);
void image_set_pixel(Image* image, uint32_t x, uint32_t y, const float color[4]);

/// Returns the part of a rectangle that is in an image.
ImageRect image_clip(const Image* image, int64_t x, int64_t y, int64_t width, int64_t height);

void image_fill(Image* image, ImageRect rect, const float color[4]);

/// Copies or blends a part of `source`, which may be the same image, to (`x`, `y`). Returns the
/// part of `image` that it changed.
ImageRect image_paste(Image* image, int64_t x, int64_t y, const Image* source, ImageRect part,
                      bool blend);
