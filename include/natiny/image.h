// Images in main memory: decode, inspect, change and save them. Pixel (0, 0) is the top left. An
// image has four channels, each of 8 bits or, in a float image, one float.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The longest side of an image, in pixels.
#define NATINY_IMAGE_MAX_SIDE 16384

/// Makes an image of 8-bit channels in which every pixel is transparent black.
/// @raises
NatinyImage natiny_image_create(uint32_t width, uint32_t height);

/// Decodes a PNG, JPEG, TGA, BMP, GIF or HDR file, told apart by content. Returns 0 on failure.
/// @raises
NatinyImage natiny_image_load(NatinyResource resource);

/// Frees an image.
void natiny_image_destroy(NatinyImage image);

/// Returns an image's width in pixels.
uint32_t natiny_image_get_width(NatinyImage image);

/// Returns an image's height in pixels.
uint32_t natiny_image_get_height(NatinyImage image);

/// Reads a pixel: channels from 0 to 1, or of any size in a float image. A failure gives zeros.
/// @out r g b a
void natiny_image_get_pixel(NatinyImage image, int x, int y, float* r, float* g, float* b,
                            float* a);

/// Replaces a pixel.
/// @default a=1
void natiny_image_set_pixel(NatinyImage image, int x, int y, float r, float g, float b, float a);

/// Replaces every pixel.
/// @default r=0 g=0 b=0 a=1
void natiny_image_clear(NatinyImage image, float r, float g, float b, float a);

/// Replaces the pixels of a rectangle. What lies outside the image is left out.
/// @default a=1
void natiny_image_fill(NatinyImage image, int x, int y, int width, int height, float r, float g,
                       float b, float a);

/// Copies a rectangle of `source`, which may be the same image, to (`x`, `y`), alpha and all. What
/// lies outside either image is left out.
/// @default source_x=0 source_y=0 width=NATINY_IMAGE_MAX_SIDE height=NATINY_IMAGE_MAX_SIDE
void natiny_image_paste(NatinyImage image, NatinyImage source, int x, int y, int source_x,
                        int source_y, int width, int height);

/// Like `natiny_image_paste`, but what is there shows through where `source` is not opaque.
/// @default source_x=0 source_y=0 width=NATINY_IMAGE_MAX_SIDE height=NATINY_IMAGE_MAX_SIDE
void natiny_image_blend(NatinyImage image, NatinyImage source, int x, int y, int source_x,
                        int source_y, int width, int height);

/// Replaces all pixels with as many bytes as `natiny_image_get_data` gives, in that order.
/// @length data=size
void natiny_image_set_data(NatinyImage image, const uint8_t* data, uint32_t size);

/// Returns all pixels, top row first, as RGBA. They last as long as the image.
/// @length return=natiny_image_get_data_size(image)
const uint8_t* natiny_image_get_data(NatinyImage image);

/// Returns the length in bytes of what `natiny_image_get_data` gives.
uint32_t natiny_image_get_data_size(NatinyImage image);

/// Writes an image as a PNG file. If that fails it returns false, and an older file there is
/// intact.
/// @as path=path
bool natiny_image_save(NatinyImage image, const char* path);

#ifdef __cplusplus
}
#endif
