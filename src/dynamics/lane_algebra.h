// Vectors, quaternions and tensors with one in each lane.
#pragma once

#include "base/simd.h"

typedef struct {
    Lanes x, y, z;
} LaneVec;

typedef struct {
    Lanes xx, yy, zz, xy, xz, yz;
} LaneTensor;

SIMD_INLINE LaneVec lane_vec(LaneQuad q)
{
    return (LaneVec){q.x, q.y, q.z};
}

SIMD_INLINE LaneQuad lane_quad(LaneVec v, Lanes w)
{
    return (LaneQuad){v.x, v.y, v.z, w};
}

SIMD_INLINE LaneVec lane_add(LaneVec a, LaneVec b)
{
    return (LaneVec){a.x + b.x, a.y + b.y, a.z + b.z};
}

SIMD_INLINE LaneVec lane_sub(LaneVec a, LaneVec b)
{
    return (LaneVec){a.x - b.x, a.y - b.y, a.z - b.z};
}

SIMD_INLINE LaneVec lane_times(LaneVec a, LaneVec b)
{
    return (LaneVec){a.x * b.x, a.y * b.y, a.z * b.z};
}

SIMD_INLINE LaneVec lane_scale(LaneVec v, Lanes factor)
{
    return (LaneVec){v.x * factor, v.y * factor, v.z * factor};
}

SIMD_INLINE LaneVec lane_add_scaled(LaneVec a, LaneVec b, Lanes factor)
{
    return lane_add(a, lane_scale(b, factor));
}

SIMD_INLINE Lanes lane_dot(LaneVec a, LaneVec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

SIMD_INLINE LaneVec lane_cross(LaneVec a, LaneVec b)
{
    return (LaneVec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

SIMD_INLINE LaneVec lane_rotate(LaneQuad q, LaneVec v)
{
    LaneVec once = lane_cross(lane_vec(q), v), twice = lane_add(once, once);
    return lane_add(lane_add_scaled(v, twice, q.w), lane_cross(lane_vec(q), twice));
}

SIMD_INLINE LaneVec lane_apply(const LaneTensor* t, LaneVec v)
{
    return (LaneVec){t->xx * v.x + t->xy * v.y + t->xz * v.z,
                     t->xy * v.x + t->yy * v.y + t->yz * v.z,
                     t->xz * v.x + t->yz * v.y + t->zz * v.z};
}

/// Some unit vector at right angles to another.
SIMD_INLINE LaneVec lane_perpendicular(LaneVec unit)
{
    const Lanes zero = {0};
    LaneMask along_x = unit.x * unit.x > 0.36F;
    LaneVec v = {lanes_select(along_x, unit.y, zero), lanes_select(along_x, -unit.x, unit.z),
                 lanes_select(along_x, zero, -unit.y)};
    return lane_scale(v, 1 / lanes_sqrt(lane_dot(v, v)));
}

/// 1 / value where it is above `least`, and 0 elsewhere.
SIMD_INLINE Lanes lane_invert(Lanes value, Lanes least)
{
    return lanes_select(value > least, 1 / value, (Lanes){0});
}
