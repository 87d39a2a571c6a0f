// Solid spheres. Touching counts as inside, and as overlapping. A sphere with NaN in it, or with a
// negative radius, is empty: it holds and meets nothing.
#pragma once

#include "box.h"
#include "vec3.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The points that are within `radius` of `center`.
/// @value
typedef struct NatinySphere {
    NatinyVec3 center;
    float radius;
} NatinySphere;

/// Tells whether a point is in a sphere.
bool natiny_sphere_contains(NatinySphere sphere, NatinyVec3 point);

/// Tells whether two spheres share a point.
bool natiny_sphere_overlaps(NatinySphere a, NatinySphere b);

/// Tells whether a sphere and a box share a point.
bool natiny_sphere_overlaps_box(NatinySphere sphere, NatinyBox box);

#ifdef __cplusplus
}
#endif
