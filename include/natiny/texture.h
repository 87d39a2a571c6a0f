// Textures: images on the GPU. They have mipmaps and start with a linear filter.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How a texture is sampled between its pixels.
/// @also natiny.font natiny.material
#define NATINY_FILTER_LINEAR 0  ///< Smooth. The default.
#define NATINY_FILTER_NEAREST 1 ///< Blocky, for pixel art.

/// Makes a texture from a PNG, JPEG, TGA, BMP, GIF or HDR file. Returns 0 on failure.
/// @raises
NatinyTexture natiny_texture_create(NatinyResource resource);

/// Makes a texture from a copy of an image's pixels.
/// @raises
NatinyTexture natiny_texture_from_image(NatinyImage image);

/// Makes a cube map from six square images of one size, in the order +X, -X, +Y, -Y, +Z, -Z.
/// @length faces6=6
/// @raises
NatinyTexture natiny_texture_create_cube(const NatinyImage* faces6);

/// Replaces a texture's image; its handle, and the materials that use it, stay as they are.
/// Returns 0 and keeps the old image if `resource` cannot be decoded.
/// @as return=boolean
/// @raises
int natiny_texture_update(NatinyTexture texture, NatinyResource resource);

/// Replaces a texture's pixels with an image's, of any size. Draws that were already made keep the
/// old ones. Returns false on failure.
/// @raises
bool natiny_texture_upload(NatinyTexture texture, NatinyImage image);

/// Copies a rectangle of an image to (`x`, `y`) of a texture. What lies outside either is left out.
/// The first such change to a texture waits for the GPU. Returns false on failure.
/// @default source_x=0 source_y=0 width=NATINY_IMAGE_MAX_SIDE height=NATINY_IMAGE_MAX_SIDE
/// @raises
bool natiny_texture_upload_part(NatinyTexture texture, NatinyImage image, int x, int y,
                                int source_x, int source_y, int width, int height);

/// Chooses a `NATINY_FILTER_*` for a texture, which may be a surface's. A material's samplers
/// have filters of their own.
void natiny_texture_set_filter(NatinyTexture texture, uint32_t filter);

/// Returns a texture's `NATINY_FILTER_*`.
uint32_t natiny_texture_get_filter(NatinyTexture texture);

/// Chooses what 2D draws show beyond a texture's edges: a `NATINY_WRAP_*` for each axis.
/// @default wrap_v=wrap_u
void natiny_texture_set_wrap(NatinyTexture texture, uint32_t wrap_u, uint32_t wrap_v);

/// Frees a texture. Draws that were already made with it still appear.
void natiny_texture_destroy(NatinyTexture texture);

/// Returns a texture's width in pixels.
uint32_t natiny_texture_get_width(NatinyTexture texture);

/// Returns a texture's height in pixels.
uint32_t natiny_texture_get_height(NatinyTexture texture);

/// Copies a texture to a new image. This waits for the GPU. Destroy the image when done.
/// @raises
NatinyImage natiny_texture_read_pixels(NatinyTexture texture);

#ifdef __cplusplus
}
#endif
