// Vectors of four numbers, for homogeneous coordinates and uniforms.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/// Four numbers. As a point in 3D `w` is 1, and as a direction 0.
/// @value
/// @default x=0 y=0 z=0 w=0
typedef struct NatinyVec4 {
    float x, y, z, w;
} NatinyVec4;

/// Adds two vectors.
/// @operator add
NatinyVec4 natiny_vec4_add(NatinyVec4 a, NatinyVec4 b);

/// Takes `b` from `a`.
/// @operator sub
NatinyVec4 natiny_vec4_subtract(NatinyVec4 a, NatinyVec4 b);

/// Multiplies each component by the same one of `b`.
/// @operator mul
NatinyVec4 natiny_vec4_multiply(NatinyVec4 a, NatinyVec4 b);

/// Multiplies a vector by a number.
/// @operator mul
NatinyVec4 natiny_vec4_scale(NatinyVec4 v, float factor);

/// Divides a vector by a number. Dividing by 0 gives infinities or NaN, as it does for numbers.
/// @operator div
NatinyVec4 natiny_vec4_divide(NatinyVec4 v, float divisor);

/// Returns the opposite vector.
/// @operator unm
NatinyVec4 natiny_vec4_negate(NatinyVec4 v);

/// Returns the dot product.
float natiny_vec4_dot(NatinyVec4 a, NatinyVec4 b);

/// Returns a vector's length.
float natiny_vec4_length(NatinyVec4 v);

/// Returns the vector of length 1 in the same direction, or zero if `v` is zero or not finite.
NatinyVec4 natiny_vec4_normalize(NatinyVec4 v);

/// Returns `a` at a `t` of 0 and `b` at 1, and goes on beyond them.
NatinyVec4 natiny_vec4_lerp(NatinyVec4 a, NatinyVec4 b, float t);

#ifdef __cplusplus
}
#endif
