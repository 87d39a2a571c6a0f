// The decoders behind image_decode, and what they share.
//
// Each starts from a zeroed image. One that fails may leave pixels in it for the caller to free.
#pragma once

#include "image/image.h"

/// In all of a GIF's frames. A few bytes can describe any number, since a frame may leave them out.
enum { GIF_MOST_PIXELS = 1 << 26 };

bool image_decode_png(Image* image, const uint8_t* bytes, size_t size, Error* error);
bool image_decode_jpeg(Image* image, const uint8_t* bytes, size_t size, Error* error);
bool image_decode_bmp(Image* image, const uint8_t* bytes, size_t size, Error* error);
bool image_decode_gif(Image* image, const uint8_t* bytes, size_t size, Error* error);
bool image_decode_hdr(Image* image, const uint8_t* bytes, size_t size, Error* error);
bool image_decode_tga(Image* image, const uint8_t* bytes, size_t size, Error* error);

/// TGA has no signature, so this asks whether the bytes start with a header that makes sense.
bool image_is_tga(const uint8_t* bytes, size_t size);

/// Has stb_image decode a file to bytes. The caller has checked the size in its header.
bool image_decode_with_stb(Image* image, const char* format, const uint8_t* bytes, size_t size,
                           Error* error);

/// Where the first row and the first column of stored pixels belong, as Exif and TIFF number it.
typedef enum {
    ORIENTATION_TOP_LEFT = 1,
    ORIENTATION_TOP_RIGHT,
    ORIENTATION_BOTTOM_RIGHT,
    ORIENTATION_BOTTOM_LEFT,
    ORIENTATION_LEFT_TOP,
    ORIENTATION_RIGHT_TOP,
    ORIENTATION_RIGHT_BOTTOM,
    ORIENTATION_LEFT_BOTTOM,
} Orientation;

/// Returns the orientation in a JPEG's APP1 segment, or 0 if it has none that can be read.
Orientation image_read_exif_orientation(const uint8_t* segment, size_t size);

/// Turns and mirrors an IMAGE_RGBA8 image that was stored in `orientation` until it is upright.
bool image_make_upright(Image* image, Orientation orientation, Error* error);

static inline bool image_fail_truncated(Error* error, const char* format)
{
    error_set(error, "the %s file is truncated", format);
    return false;
}

static inline bool image_fail_corrupt(Error* error, const char* format, const char* cause)
{
    error_set(error, "the %s file is corrupt (%s)", format, cause);
    return false;
}

static inline uint32_t read_little_16(const uint8_t* bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

static inline uint32_t read_little_32(const uint8_t* bytes)
{
    return read_little_16(bytes) | read_little_16(bytes + 2) << 16;
}
