// The lit scene: the call that draws it, and the sky, fog and shadows around its models. Colours
// here are linear and may be above 1.
#pragma once

#include "color.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How much is spent on light. Low has 4 lights, shadows from the sun alone, and no highlights or
/// normal maps. High has finer shadows than medium.
#define NATINY_LIGHTING_QUALITY_LOW 0    ///< For software rendering and old phones.
#define NATINY_LIGHTING_QUALITY_MEDIUM 1 ///< The default.
#define NATINY_LIGHTING_QUALITY_HIGH 2

/// Draws every visible model as a camera sees it, over all of the current viewport or target:
/// shadows, solid parts, the sky, transparent parts from back to front, and then the post effects.
void natiny_render_scene(NatinyCamera cam);

/// Does what `natiny_render_scene` does, up to the post effects. Until `natiny_render_scene_end`,
/// 3D draws such as particles and lines join the scene, with its camera, depth and shadows.
/// @scope natiny_render_scene_end
void natiny_render_scene_begin(NatinyCamera cam);

/// Applies the post effects, and shows the scene on the target that was bound before it began.
void natiny_render_scene_end(void);

/// Sets the colours of the procedural sky, which also lights the scene: straight up, at the horizon
/// and below it. It shows the first directional light as its sun.
void natiny_lighting_set_sky(NatinyColor zenith, NatinyColor horizon, NatinyColor ground);

/// Replaces the procedural sky and its light with a panorama whose middle is towards -Z, such as an
/// HDR file's; 0 brings it back. The image is copied. Returns false and changes nothing on failure.
/// @default panorama=0
/// @raises
bool natiny_lighting_set_environment(NatinyImage panorama);

/// Scales the light that the sky or the panorama gives, and how bright it looks. Both start at 1.
/// @default background=light
void natiny_lighting_set_sky_intensity(float light, float background);

/// Has lit surfaces fade into a colour, half-way at each `distance` from the camera; 0, as it
/// starts, is no fog.
/// @default r=0.6 g=0.7 b=0.8
void natiny_lighting_set_fog(float distance, float r, float g, float b);

/// Sets how far from the camera a directional light's shadows reach. The nearer, the sharper they
/// are. It starts at 60.
void natiny_lighting_set_shadow_distance(float distance);

/// Chooses a `NATINY_LIGHTING_QUALITY_*`.
void natiny_lighting_set_quality(uint32_t quality);

#ifdef __cplusplus
}
#endif
