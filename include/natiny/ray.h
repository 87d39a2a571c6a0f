// Rays, and where they first meet a shape. A hit gives its distance from the origin, whatever the
// direction's length; touching counts. A miss returns false and leaves `distance` as it was, or is
// nil in Lua. `distance` may be NULL. A ray that has no direction, or is not finite, hits nothing.
#pragma once

#include "box.h"
#include "plane.h"
#include "sphere.h"
#include "vec3.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Half a line, in the order of `natiny_camera_screen_to_ray`.
/// @value
typedef struct NatinyRay {
    NatinyVec3 origin, direction;
} NatinyRay;

/// Returns the point at a distance along a ray, or the origin if it has no direction.
NatinyVec3 natiny_ray_at(NatinyRay ray, float distance);

/// Meets a plane from either side. A ray that starts on it hits at 0; any other parallel one
/// misses.
/// @out distance
bool natiny_ray_hit_plane(NatinyRay ray, NatinyPlane plane, float* distance);

/// Meets a box. A ray that starts inside hits at 0.
/// @out distance
bool natiny_ray_hit_box(NatinyRay ray, NatinyBox box, float* distance);

/// Meets a sphere. A ray that starts inside hits at 0.
/// @out distance
bool natiny_ray_hit_sphere(NatinyRay ray, NatinySphere sphere, float* distance);

/// Meets a triangle from either side. No ray slips between two that share an edge. A triangle that
/// has no area, or is seen edge on, is missed.
/// @out distance
bool natiny_ray_hit_triangle(NatinyRay ray, NatinyVec3 a, NatinyVec3 b, NatinyVec3 c,
                             float* distance);

#ifdef __cplusplus
}
#endif
