// Characters: upright capsules that walk up slopes and steps, slide along walls, push dynamic
// bodies and ride what they stand on. They move in each physics tick, and fall by gravity's part
// along Y.
// A character is a kinematic body, so it has layers, interpolation and a velocity to read, and sets
// off sensors. Turning its entity does not turn the capsule.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Makes a character whose origin is half way up. `natiny_physics_destroy` destroys it. Returns 0
/// on failure.
/// @default radius=0.3 height=1.8
/// @raises
NatinyBody natiny_character_create(float radius, float height);

/// Sets the velocity over the ground that it tries for from now on, in the air too.
void natiny_character_walk(NatinyBody character, float vx, float vz);

/// Sends it upwards at a speed, whether or not it is on the ground.
void natiny_character_jump(NatinyBody character, float speed);

/// Returns the body that it stands on, or 0 in the air.
/// @as return=optional
NatinyBody natiny_character_get_ground(NatinyBody character);

/// Reads the normal of the ground, or zeros in the air.
/// @out x y z
void natiny_character_get_ground_normal(NatinyBody character, float* x, float* y, float* z);

/// Sets the highest step that it climbs, at first 0.35 m.
void natiny_character_set_step_height(NatinyBody character, float height);

/// Sets the steepest slope that it stands on, at first 50 degrees.
void natiny_character_set_max_slope(NatinyBody character, float degrees);

/// Sets the force that it pushes with, at first 1000 N.
void natiny_character_set_strength(NatinyBody character, float force);

#ifdef __cplusplus
}
#endif
