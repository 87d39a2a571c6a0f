// Boxes along the axes. Touching counts as inside, and as overlapping. A box with NaN in it, or
// with `min` above `max` on any axis, is empty: it holds and meets nothing.
#pragma once

#include "mat4.h"
#include "vec3.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A box between two corners.
/// @value
typedef struct NatinyBox {
    NatinyVec3 min, max;
} NatinyBox;

/// Returns an empty box, for `natiny_box_include` to start from.
NatinyBox natiny_box_empty(void);

/// Tells whether a box is empty. One that is flat, or a single point, is not.
bool natiny_box_is_empty(NatinyBox box);

/// Returns a box's middle, or zero if it is empty.
NatinyVec3 natiny_box_center(NatinyBox box);

/// Returns a box's whole extent along each axis, or zero if it is empty.
NatinyVec3 natiny_box_size(NatinyBox box);

/// Returns the smallest box that holds a box and a point. A point that is not finite is left out.
NatinyBox natiny_box_include(NatinyBox box, NatinyVec3 point);

/// Returns the smallest box that holds the transformed corners. An empty box stays empty.
NatinyBox natiny_box_transform(NatinyBox box, NatinyMat4 matrix);

/// Returns the point in a box that is nearest to `point`, or `point` itself if the box is empty.
NatinyVec3 natiny_box_closest_point(NatinyBox box, NatinyVec3 point);

/// Tells whether a point is in a box.
bool natiny_box_contains(NatinyBox box, NatinyVec3 point);

/// Tells whether two boxes share a point.
bool natiny_box_overlaps(NatinyBox a, NatinyBox b);

#ifdef __cplusplus
}
#endif
