// Lights: entities that shine on lit materials, along their -Z if they have a direction. Their
// colours are linear, their units are glTF's, and their scale has no effect.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// An entity that gives light.
typedef uint64_t NatinyLight;

/// The types of light.
#define NATINY_LIGHT_AMBIENT 0     ///< The same from all sides, wherever it is.
#define NATINY_LIGHT_DIRECTIONAL 1 ///< From far away, as the sun's is.
#define NATINY_LIGHT_POINT 2       ///< From one place, in all directions.
#define NATINY_LIGHT_SPOT 3        ///< From one place, in a cone.

/// Makes a white light of a `NATINY_LIGHT_*` type. Its intensity starts at 0.2 if it is ambient, 3
/// if directional and otherwise 20. While there is no directional light, a built-in sun shines.
/// @raises
NatinyLight natiny_light_create(uint32_t type);

/// Destroys a light and everything below it.
void natiny_light_destroy(NatinyLight light);

/// Returns an entity's `NATINY_LIGHT_*` type, or -1 if it is not a light.
int natiny_light_get_type(NatinyEntity node);

/// Sets a light's colour.
void natiny_light_set_color(NatinyLight light, float r, float g, float b);

/// Gives a light's colour.
/// @out r g b
void natiny_light_get_color(NatinyLight light, float* r, float* g, float* b);

/// Sets how bright a light is; 0 turns it off. A white surface is fully bright under an ambient
/// light of 1, facing a directional light of pi, or one unit from a point or spot light of pi.
void natiny_light_set_intensity(NatinyLight light, float intensity);

/// Returns how bright a light is.
float natiny_light_get_intensity(NatinyLight light);

/// Sets the distance at which a point or spot light has faded to nothing. With 0, as it starts, the
/// light falls with the square of the distance until it is too dim to see.
void natiny_light_set_range(NatinyLight light, float range);

/// Returns a light's range.
float natiny_light_get_range(NatinyLight light);

/// Sets the degrees from a spot light's axis at which it begins to fade, and at which it ends,
/// up to 90. They start at 20 and 30.
void natiny_light_set_cone(NatinyLight light, float inner, float outer);

/// Has a light cast shadows in `natiny_render_scene`, or not. Only directional ones do at first.
/// @default shadows=true
void natiny_light_set_shadows(NatinyLight light, bool shadows);

#ifdef __cplusplus
}
#endif
