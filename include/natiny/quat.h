// Rotations as quaternions. Angles are in degrees, counter-clockwise seen from the axis's tip. Any
// length will do; one that is zero or not finite counts as no rotation.
#pragma once

#include "vec3.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A rotation, in the order of `natiny_entity_set_quaternion`.
/// @value
/// @default x=0 y=0 z=0 w=1
typedef struct NatinyQuat {
    float x, y, z, w;
} NatinyQuat;

/// Returns no rotation.
NatinyQuat natiny_quat_identity(void);

/// Makes the rotation that an entity with these angles has: roll about Z, then pitch about X, then
/// yaw about Y. An angle that is not finite counts as 0.
NatinyQuat natiny_quat_from_euler(float x, float y, float z);

/// Returns the angles of a rotation, with `x` from -90 to 90. At those two, `z` is 0.
NatinyVec3 natiny_quat_to_euler(NatinyQuat q);

/// Makes a turn about an axis of any length. A zero axis gives no rotation.
NatinyQuat natiny_quat_from_axis_angle(NatinyVec3 axis, float degrees);

/// Points -Z along `forward`, with +Y as near to `up` as it can be. A zero `forward` gives no
/// rotation; an `up` that is zero or along it gives some roll.
NatinyQuat natiny_quat_look(NatinyVec3 forward, NatinyVec3 up);

/// Makes the shortest turn from one direction to another; none if either is zero.
NatinyQuat natiny_quat_between(NatinyVec3 from, NatinyVec3 to);

/// Returns the rotation `b` and then `a`, with a length of 1.
/// @operator mul
NatinyQuat natiny_quat_multiply(NatinyQuat a, NatinyQuat b);

/// Turns a vector.
/// @operator mul
NatinyVec3 natiny_quat_rotate(NatinyQuat q, NatinyVec3 v);

/// Returns the rotation that undoes this one.
NatinyQuat natiny_quat_inverse(NatinyQuat q);

/// Returns the same rotation with a length of 1.
NatinyQuat natiny_quat_normalize(NatinyQuat q);

/// Returns the angle of the shortest turn from one rotation to another, from 0 to 180.
float natiny_quat_angle_to(NatinyQuat a, NatinyQuat b);

/// Turns from `a` at a `t` of 0 to `b` at 1, the short way and at an even speed, and goes on beyond
/// them. A `t` that is not finite gives `a`.
NatinyQuat natiny_quat_slerp(NatinyQuat a, NatinyQuat b, float t);

#ifdef __cplusplus
}
#endif
