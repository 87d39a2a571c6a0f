// Surfaces: render targets off the screen, whose result is then drawn or sampled. Their sizes and
// coordinates are in pixels, whatever the window's scale.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a surface stores for each pixel.
/// @strip NATINY_FORMAT_
#define NATINY_FORMAT_COLOR 0   ///< Four 8-bit channels, like a window.
#define NATINY_FORMAT_RGBA8 1   ///< Four 8-bit channels, red first.
#define NATINY_FORMAT_RGBA16F 2 ///< Four 16-bit floats.
#define NATINY_FORMAT_RGBA32F 3 ///< Four 32-bit floats.
#define NATINY_FORMAT_R32F 4    ///< One 32-bit float.
#define NATINY_FORMAT_DEPTH 5   ///< Depth and no colour, as for a shadow map.

/// How many surfaces can be drawn into at once.
#define NATINY_MAX_TARGETS 4

/// Makes a surface of a `NATINY_FORMAT_*`, with or without a depth buffer. Returns 0 on failure.
/// @default format=NATINY_FORMAT_COLOR depth=true
/// @raises
NatinySurface natiny_surface_create(uint32_t width, uint32_t height, uint32_t format, bool depth);

/// Frees a surface and its textures.
void natiny_surface_destroy(NatinySurface surface);

/// Gives a surface another size. Its pixels are lost; its handle and its textures' handles remain.
void natiny_surface_resize(NatinySurface surface, uint32_t width, uint32_t height);

/// Sends the following draws to a surface, while a window is bound. Slot 0 puts the current target
/// aside and opens a new set of targets; a higher slot adds a surface of the same size to that set.
/// @default slot=0
/// @scope natiny_surface_unbind
void natiny_surface_bind(NatinySurface surface, uint32_t slot);

/// Closes the whole set of targets and goes back to what was put aside for it.
void natiny_surface_unbind(void);

/// Returns a surface's width in pixels.
uint32_t natiny_surface_get_width(NatinySurface surface);

/// Returns a surface's height in pixels.
uint32_t natiny_surface_get_height(NatinySurface surface);

/// Returns a surface's colour as a texture, which the surface owns. It cannot be sampled while the
/// surface is bound.
NatinyTexture natiny_surface_get_texture(NatinySurface surface);

/// Returns a surface's depth as a texture, which the surface owns, or 0 if it has no depth buffer.
NatinyTexture natiny_surface_get_depth(NatinySurface surface);

/// Sets a surface's samples a pixel for antialiasing: 1, 2, 4 or 8, lowered to what the device has.
/// Its pixels are lost. With more than one, its depth cannot be sampled.
void natiny_surface_set_samples(NatinySurface surface, uint32_t samples);

/// Returns the samples a pixel that a surface really has.
uint32_t natiny_surface_get_samples(NatinySurface surface);

/// Copies a surface to a new image, a float one for a float format. This waits for the GPU. Destroy
/// the image when done.
/// @raises
NatinyImage natiny_surface_read_pixels(NatinySurface surface);

#ifdef __cplusplus
}
#endif
