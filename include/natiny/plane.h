// Planes without end. Touching counts as overlapping. A plane whose normal is zero or not finite
// meets nothing, and the distance to it is NaN.
#pragma once

#include "box.h"
#include "sphere.h"
#include "vec3.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The points whose dot product with `normal` is `offset`.
/// @value
typedef struct NatinyPlane {
    NatinyVec3 normal; ///< Points to the front. It may have any length.
    float offset;      ///< For a normal of length 1, how far along it the plane is from the origin.
} NatinyPlane;

/// Makes the plane through a point, with its normal brought to a length of 1.
NatinyPlane natiny_plane_from_point(NatinyVec3 point, NatinyVec3 normal);

/// Makes the plane through three points, which go counter-clockwise seen from its front. Points in
/// a line give a zero normal.
NatinyPlane natiny_plane_from_triangle(NatinyVec3 a, NatinyVec3 b, NatinyVec3 c);

/// Returns how far a point is in front of a plane; behind it, that is negative.
float natiny_plane_distance(NatinyPlane plane, NatinyVec3 point);

/// Returns the point on a plane that is nearest to `point`.
NatinyVec3 natiny_plane_closest_point(NatinyPlane plane, NatinyVec3 point);

/// Tells whether a plane passes through a box.
bool natiny_plane_overlaps_box(NatinyPlane plane, NatinyBox box);

/// Tells whether a plane passes through a sphere.
bool natiny_plane_overlaps_sphere(NatinyPlane plane, NatinySphere sphere);

#ifdef __cplusplus
}
#endif
