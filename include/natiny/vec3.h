// Vectors of three numbers. Space is right-handed, with Y up and forward along -Z.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/// A point or a direction in 3D.
/// @value
/// @default x=0 y=0 z=0
typedef struct NatinyVec3 {
    float x, y, z;
} NatinyVec3;

/// Adds two vectors.
/// @operator add
NatinyVec3 natiny_vec3_add(NatinyVec3 a, NatinyVec3 b);

/// Takes `b` from `a`.
/// @operator sub
NatinyVec3 natiny_vec3_subtract(NatinyVec3 a, NatinyVec3 b);

/// Multiplies each component by the same one of `b`.
/// @operator mul
NatinyVec3 natiny_vec3_multiply(NatinyVec3 a, NatinyVec3 b);

/// Multiplies a vector by a number.
/// @operator mul
NatinyVec3 natiny_vec3_scale(NatinyVec3 v, float factor);

/// Divides a vector by a number. Dividing by 0 gives infinities or NaN, as it does for numbers.
/// @operator div
NatinyVec3 natiny_vec3_divide(NatinyVec3 v, float divisor);

/// Returns the opposite vector.
/// @operator unm
NatinyVec3 natiny_vec3_negate(NatinyVec3 v);

/// Returns the dot product.
float natiny_vec3_dot(NatinyVec3 a, NatinyVec3 b);

/// Returns a vector's length.
float natiny_vec3_length(NatinyVec3 v);

/// Returns the vector of length 1 in the same direction, or zero if `v` is zero or not finite.
NatinyVec3 natiny_vec3_normalize(NatinyVec3 v);

/// Returns `a` at a `t` of 0 and `b` at 1, and goes on beyond them.
NatinyVec3 natiny_vec3_lerp(NatinyVec3 a, NatinyVec3 b, float t);

/// Returns the distance between two points.
float natiny_vec3_distance(NatinyVec3 a, NatinyVec3 b);

/// Returns the cross product: that of +X and +Y is +Z.
NatinyVec3 natiny_vec3_cross(NatinyVec3 a, NatinyVec3 b);

/// Returns the angle between two vectors, from 0 to 180 degrees; 0 if either is zero or not finite.
float natiny_vec3_angle_to(NatinyVec3 a, NatinyVec3 b);

/// Bounces a vector off a surface. The normal may have any length; zero changes nothing.
NatinyVec3 natiny_vec3_reflect(NatinyVec3 v, NatinyVec3 normal);

#ifdef __cplusplus
}
#endif
