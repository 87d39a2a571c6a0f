// Post effects: what `natiny_render_scene` does to turn the scene's light into a picture.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How light that is too bright for the screen is brought into its range.
#define NATINY_POST_TONE_NEUTRAL 0 ///< Khronos PBR Neutral, which keeps colours. The default.
#define NATINY_POST_TONE_FILMIC 1  ///< An S curve, with more contrast.
#define NATINY_POST_TONE_NONE 2    ///< It is cut off.

/// Multiplies all light; it starts at 1. Lit materials follow it wherever they are drawn.
void natiny_post_set_exposure(float exposure);

/// Chooses a `NATINY_POST_TONE_*`. Lit materials follow it wherever they are drawn.
void natiny_post_set_tone_mapping(uint32_t tone_mapping);

/// Has the light above `threshold` glow, with `strength` times as much again; 0 turns that off. It
/// starts at 0.15.
/// @default threshold=1
void natiny_post_set_bloom(float strength, float threshold);

/// Darkens the picture towards its corners, where it loses this share of its light, from 0, as it
/// starts, to 1.
void natiny_post_set_vignette(float strength);

/// Turns the smoothing of edges on, as it starts, or off.
/// @default enabled=true
void natiny_post_set_fxaa(bool enabled);

/// Draws the scene at this many times the target's width and height, from 0.1 to 2, and stretches
/// it to fit. It starts at 1.
void natiny_post_set_resolution_scale(float scale);

#ifdef __cplusplus
}
#endif
