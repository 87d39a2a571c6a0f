// Passes between the public maths types and the engine's own, which base/vectors.h works on.
#pragma once

#include "base/vectors.h"
#include "natiny/quat.h"
#include "natiny/vec3.h"

static inline Vec3 own_vec3(NatinyVec3 v)
{
    return (Vec3){v.x, v.y, v.z};
}

static inline NatinyVec3 public_vec3(Vec3 v)
{
    return (NatinyVec3){v.x, v.y, v.z};
}

/// Zero for a vector that is zero or not finite.
static inline Vec3 unit_vec3(NatinyVec3 v)
{
    return own_vec3(natiny_vec3_normalize(v));
}

static inline bool is_zero(Vec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

/// The identity for a quaternion that is zero or not finite.
static inline Quat unit_quat(NatinyQuat q)
{
    q = natiny_quat_normalize(q);
    return (Quat){q.x, q.y, q.z, q.w};
}

static inline NatinyQuat public_quat(Quat q)
{
    return (NatinyQuat){q.x, q.y, q.z, q.w};
}

/// A length in doubles, where the square of a float neither overflows nor vanishes.
static inline double wide_length(double x, double y, double z, double w)
{
    return sqrt(x * x + y * y + z * z + w * w);
}
