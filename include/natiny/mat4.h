// Matrices of four rows and columns, which act on column vectors. Views look along -Z, and
// projections give depths from 0 to 1, as the cameras' do.
#pragma once

#include "quat.h"
#include "vec3.h"
#include "vec4.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A matrix, as `natiny_material_set_matrix` takes it and `natiny_entity_get_matrix` gives it. In
/// Lua it is a list of the 16 numbers.
/// @value
typedef struct NatinyMat4 {
    float m[16]; ///< Column after column.
} NatinyMat4;

/// Returns the matrix that changes nothing.
NatinyMat4 natiny_mat4_identity(void);

/// Makes a matrix that moves points.
NatinyMat4 natiny_mat4_translation(NatinyVec3 offset);

/// Makes a matrix that turns about the origin.
NatinyMat4 natiny_mat4_rotation(NatinyQuat rotation);

/// Makes a matrix that scales along each axis.
NatinyMat4 natiny_mat4_scaling(NatinyVec3 scale);

/// Makes a matrix that scales, then turns, then moves, as an entity does.
NatinyMat4 natiny_mat4_compose(NatinyVec3 position, NatinyQuat rotation, NatinyVec3 scale);

/// Undoes `natiny_mat4_compose`, leaving out any shear or perspective. A mirror shows as a negative
/// `scale.x`. With more than one axis of no length, there is no rotation.
/// @out position rotation scale
void natiny_mat4_decompose(NatinyMat4 m, NatinyVec3* position, NatinyQuat* rotation,
                           NatinyVec3* scale);

/// Makes the view matrix of a camera at `eye` that is turned to `target` by `natiny_quat_look`.
NatinyMat4 natiny_mat4_look_at(NatinyVec3 eye, NatinyVec3 target, NatinyVec3 up);

/// Makes a projection. `fov` is from top to bottom, radians in C and degrees in Lua, and `aspect`
/// is width over height. `far_z` may be infinite. Unless `fov` is between 0 and half a turn, the
/// rest are positive and the two distances differ, it logs an error and returns the identity.
/// @as fov=degrees
NatinyMat4 natiny_mat4_perspective(float fov, float aspect, float near_z, float far_z);

/// Makes a projection with no perspective. If two opposite sides are the same, or one is not
/// finite, it logs an error and returns the identity.
NatinyMat4 natiny_mat4_orthographic(float left, float right, float bottom, float top, float near_z,
                                    float far_z);

/// Returns the transform `b` and then `a`.
/// @operator mul
NatinyMat4 natiny_mat4_multiply(NatinyMat4 a, NatinyMat4 b);

/// Multiplies a column vector by a matrix.
/// @operator mul
NatinyVec4 natiny_mat4_transform(NatinyMat4 m, NatinyVec4 v);

/// Transforms a point, and divides it by the `w` that results unless that is 0.
/// @operator mul
NatinyVec3 natiny_mat4_transform_point(NatinyMat4 m, NatinyVec3 point);

/// Transforms a direction, which is turned and scaled but not moved.
NatinyVec3 natiny_mat4_transform_direction(NatinyMat4 m, NatinyVec3 direction);

/// Swaps rows and columns.
NatinyMat4 natiny_mat4_transpose(NatinyMat4 m);

/// Returns the determinant: negative for a transform that mirrors, 0 for one that flattens.
float natiny_mat4_determinant(NatinyMat4 m);

/// Gives the matrix that undoes this one. If there is none, because the matrix is singular or not
/// finite or the result would overflow, it gives the identity and returns false; nil in Lua.
/// @out inverse
bool natiny_mat4_inverse(NatinyMat4 m, NatinyMat4* inverse);

#ifdef __cplusplus
}
#endif
