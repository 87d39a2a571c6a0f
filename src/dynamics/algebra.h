// The maths of rigid bodies that base/vectors.h does not have.
#pragma once

#include "base/vectors.h"

#include <float.h>

#define DYNAMICS_NONE UINT32_MAX
#define DYNAMICS_PI 3.14159265F

#define VEC3_NULL ((Vec3){0, 0, 0})
#define POSE_IDENTITY ((Pose){{0, 0, 0}, {0, 0, 0, 1}})
#define AABB_EMPTY ((Bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}})

typedef struct {
    Vec3 position;
    Quat rotation;
} Pose;

/// A symmetric 3 by 3 matrix.
typedef struct {
    float xx, yy, zz, xy, xz, yz;
} Tensor;

// ---- Vectors

static inline Vec3 vec3_opposite(Vec3 v)
{
    return (Vec3){-v.x, -v.y, -v.z};
}

static inline Vec3 vec3_times(Vec3 a, Vec3 b)
{
    return (Vec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

static inline float vec3_squared(Vec3 v)
{
    return vec3_dot(v, v);
}

static inline Vec3 vec3_between(Vec3 a, Vec3 b, float fraction)
{
    return vec3_add_scaled(a, vec3_sub(b, a), fraction);
}

/// Takes out the part along a unit vector.
static inline Vec3 vec3_flatten(Vec3 v, Vec3 unit)
{
    return vec3_add_scaled(v, unit, -vec3_dot(v, unit));
}

/// Shortens a vector that is longer than `length`.
static inline Vec3 vec3_limit(Vec3 v, float length)
{
    float squared = vec3_squared(v);
    return squared > length * length ? vec3_scale(v, length / sqrtf(squared)) : v;
}

/// Some unit vector at right angles to another.
static inline Vec3 vec3_perpendicular(Vec3 unit)
{
    return vec3_normalize(fabsf(unit.x) > 0.6F ? (Vec3){unit.y, -unit.x, 0}
                                               : (Vec3){0, unit.z, -unit.y});
}

static inline float vec3_component(Vec3 v, int axis)
{
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline Vec3 vec3_on_axis(int axis, float length)
{
    return (Vec3){axis == 0 ? length : 0, axis == 1 ? length : 0, axis == 2 ? length : 0};
}

// ---- Rotations and poses

static inline Vec3 quat_unrotate(Quat q, Vec3 v)
{
    return quat_rotate(quat_conjugate(q), v);
}

/// Turns `q` about a world axis by that vector's length in radians, which is at most pi.
static inline Quat quat_advance(Quat q, Vec3 turn)
{
    // The series of tan(a / 4) / a gives the modified Rodrigues parameters, which need no sine.
    float a = vec3_squared(turn) / 16;
    Vec3 p = vec3_scale(turn, 0.25F + a * (1 / 12.0F + a * (1 / 30.0F + a * (17 / 1260.0F))));
    Quat step = {2 * p.x, 2 * p.y, 2 * p.z, 1 - vec3_squared(p)};
    return quat_normalize(quat_multiply(step, q));
}

/// The axis of a rotation times its angle in radians, by the shorter way.
static inline Vec3 quat_to_turn(Quat q)
{
    Vec3 axis = {q.x, q.y, q.z};
    float angle = arctangent_degrees(vec3_length(axis), fabsf(q.w)) * (DYNAMICS_PI / 90);
    return vec3_scale(vec3_normalize(axis), q.w < 0 ? -angle : angle);
}

static inline Vec3 pose_point(Pose pose, Vec3 local)
{
    return vec3_add(pose.position, quat_rotate(pose.rotation, local));
}

static inline Vec3 pose_local_point(Pose pose, Vec3 point)
{
    return quat_unrotate(pose.rotation, vec3_sub(point, pose.position));
}

static inline Pose pose_multiply(Pose outer, Pose inner)
{
    return (Pose){pose_point(outer, inner.position), quat_multiply(outer.rotation, inner.rotation)};
}

/// Where `pose` is as seen from `frame`.
static inline Pose pose_relative(Pose frame, Pose pose)
{
    return (Pose){pose_local_point(frame, pose.position),
                  quat_multiply(quat_conjugate(frame.rotation), pose.rotation)};
}

static inline Affine pose_matrix(Pose pose)
{
    return affine_compose(pose.position, pose.rotation, (Vec3){1, 1, 1});
}

/// The inverse of affine_direction, for a matrix that does not scale.
static inline Vec3 affine_local_direction(const Affine* a, Vec3 v)
{
    return (Vec3){vec3_dot(a->x, v), vec3_dot(a->y, v), vec3_dot(a->z, v)};
}

// ---- Tensors

static inline Vec3 tensor_apply(const Tensor* t, Vec3 v)
{
    return (Vec3){t->xx * v.x + t->xy * v.y + t->xz * v.z, t->xy * v.x + t->yy * v.y + t->yz * v.z,
                  t->xz * v.x + t->yz * v.y + t->zz * v.z};
}

/// Returns a + b * factor.
static inline Tensor tensor_add_scaled(Tensor a, Tensor b, float factor)
{
    return (Tensor){a.xx + b.xx * factor, a.yy + b.yy * factor, a.zz + b.zz * factor,
                    a.xy + b.xy * factor, a.xz + b.xz * factor, a.yz + b.yz * factor};
}

/// The inertia of a unit mass at `p`.
static inline Tensor tensor_of_point(Vec3 p)
{
    return (Tensor){p.y * p.y + p.z * p.z,
                    p.x * p.x + p.z * p.z,
                    p.x * p.x + p.y * p.y,
                    -p.x * p.y,
                    -p.x * p.z,
                    -p.y * p.z};
}

static inline Tensor tensor_rotate(const Tensor* t, const Affine* r)
{
    Vec3 x = {r->x.x, r->y.x, r->z.x}, y = {r->x.y, r->y.y, r->z.y}, z = {r->x.z, r->y.z, r->z.z};
    Vec3 tx = tensor_apply(t, x), ty = tensor_apply(t, y), tz = tensor_apply(t, z);
    return (Tensor){vec3_dot(x, tx), vec3_dot(y, ty), vec3_dot(z, tz),
                    vec3_dot(x, ty), vec3_dot(x, tz), vec3_dot(y, tz)};
}

// ---- Boxes along the axes

static inline Bounds aabb_around(Vec3 center, Vec3 half)
{
    return (Bounds){vec3_sub(center, half), vec3_add(center, half)};
}

static inline Bounds aabb_join(Bounds a, Bounds b)
{
    return (Bounds){vec3_min(a.low, b.low), vec3_max(a.high, b.high)};
}

static inline Bounds aabb_include(Bounds a, Vec3 point)
{
    return aabb_join(a, (Bounds){point, point});
}

static inline Bounds aabb_grow(Bounds a, float margin)
{
    Vec3 all = {margin, margin, margin};
    return (Bounds){vec3_sub(a.low, all), vec3_add(a.high, all)};
}

/// All that the box passes through on its way along `travel`.
static inline Bounds aabb_sweep(Bounds a, Vec3 travel)
{
    return aabb_join(a, (Bounds){vec3_add(a.low, travel), vec3_add(a.high, travel)});
}

static inline Vec3 aabb_center(Bounds a)
{
    return vec3_scale(vec3_add(a.low, a.high), 0.5F);
}

static inline Vec3 aabb_half(Bounds a)
{
    return vec3_scale(vec3_sub(a.high, a.low), 0.5F);
}

static inline bool aabb_overlap(const Bounds* a, const Bounds* b)
{
    // One branch that is hard to predict costs less than six.
    return (int)(a->low.x <= b->high.x) & (int)(a->low.y <= b->high.y) &
           (int)(a->low.z <= b->high.z) & (int)(b->low.x <= a->high.x) &
           (int)(b->low.y <= a->high.y) & (int)(b->low.z <= a->high.z);
}

static inline bool aabb_contains(const Bounds* outer, const Bounds* inner)
{
    return outer->low.x <= inner->low.x && outer->low.y <= inner->low.y &&
           outer->low.z <= inner->low.z && inner->high.x <= outer->high.x &&
           inner->high.y <= outer->high.y && inner->high.z <= outer->high.z;
}

/// Half the surface area.
static inline float aabb_area(Bounds a)
{
    Vec3 size = vec3_sub(a.high, a.low);
    return size.x * size.y + size.y * size.z + size.z * size.x;
}
