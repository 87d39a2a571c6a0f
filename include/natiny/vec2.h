// Vectors of two numbers. Angles are in degrees from +X towards +Y, which is clockwise on the
// screen.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/// A point or a direction in 2D.
/// @value
/// @default x=0 y=0
typedef struct NatinyVec2 {
    float x, y;
} NatinyVec2;

/// Adds two vectors.
/// @operator add
NatinyVec2 natiny_vec2_add(NatinyVec2 a, NatinyVec2 b);

/// Takes `b` from `a`.
/// @operator sub
NatinyVec2 natiny_vec2_subtract(NatinyVec2 a, NatinyVec2 b);

/// Multiplies each component by the same one of `b`.
/// @operator mul
NatinyVec2 natiny_vec2_multiply(NatinyVec2 a, NatinyVec2 b);

/// Multiplies a vector by a number.
/// @operator mul
NatinyVec2 natiny_vec2_scale(NatinyVec2 v, float factor);

/// Divides a vector by a number. Dividing by 0 gives infinities or NaN, as it does for numbers.
/// @operator div
NatinyVec2 natiny_vec2_divide(NatinyVec2 v, float divisor);

/// Returns the opposite vector.
/// @operator unm
NatinyVec2 natiny_vec2_negate(NatinyVec2 v);

/// Returns the dot product.
float natiny_vec2_dot(NatinyVec2 a, NatinyVec2 b);

/// Returns a vector's length.
float natiny_vec2_length(NatinyVec2 v);

/// Returns the vector of length 1 in the same direction, or zero if `v` is zero or not finite.
NatinyVec2 natiny_vec2_normalize(NatinyVec2 v);

/// Returns `a` at a `t` of 0 and `b` at 1, and goes on beyond them.
NatinyVec2 natiny_vec2_lerp(NatinyVec2 a, NatinyVec2 b, float t);

/// Returns the distance between two points.
float natiny_vec2_distance(NatinyVec2 a, NatinyVec2 b);

/// Returns `a.x * b.y - a.y * b.x`, which is positive if `b` is at a positive angle from `a`.
float natiny_vec2_cross(NatinyVec2 a, NatinyVec2 b);

/// Returns a vector's angle, from -180 to 180; that of zero is 0.
float natiny_vec2_angle(NatinyVec2 v);

/// Turns a vector about the origin. An angle that is not finite counts as 0.
NatinyVec2 natiny_vec2_rotate(NatinyVec2 v, float degrees);

#ifdef __cplusplus
}
#endif
