// Vectors, quaternions and transforms in 3D: right-handed, with Y up and forward along -Z.
//
// Everything here uses only operations that IEEE 754 rounds exactly, so it gives the same bits on
// every machine. Physics depends on that.
#pragma once

#include "base/base.h"

#include <math.h>

typedef struct {
    float x, y, z;
} Vec3;

typedef struct {
    float x, y, z, w;
} Quat;

/// A transform with no perspective: where it takes the three axes, and the origin.
typedef struct {
    Vec3 x, y, z, origin;
} Affine;

/// Column after column, as shaders have it.
typedef struct {
    float m[16];
} Mat4;

/// A box along the axes.
typedef struct {
    Vec3 low, high;
} Bounds;

#define QUAT_IDENTITY ((Quat){0, 0, 0, 1})
#define AFFINE_IDENTITY ((Affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

// ---- Angles, without the C library, whose results differ between systems

/// Exact at multiples of 90 degrees.
void sine_cosine_degrees(float degrees, float* sine, float* cosine);

/// The angle of the point (x, y), from -180 to 180.
float arctangent_degrees(float y, float x);

// ---- Vectors

static inline Vec3 vec3_add(Vec3 a, Vec3 b)
{
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b)
{
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec3 vec3_scale(Vec3 v, float factor)
{
    return (Vec3){v.x * factor, v.y * factor, v.z * factor};
}

/// Returns a + b * factor.
static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, float factor)
{
    return vec3_add(a, vec3_scale(b, factor));
}

static inline Vec3 vec3_min(Vec3 a, Vec3 b)
{
    return (Vec3){MIN(a.x, b.x), MIN(a.y, b.y), MIN(a.z, b.z)};
}

static inline Vec3 vec3_max(Vec3 a, Vec3 b)
{
    return (Vec3){MAX(a.x, b.x), MAX(a.y, b.y), MAX(a.z, b.z)};
}

static inline Vec3 vec3_abs(Vec3 v)
{
    return (Vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

static inline float vec3_dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b)
{
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec3_length(Vec3 v)
{
    return sqrtf(vec3_dot(v, v));
}

/// A vector with no length stays zero.
static inline Vec3 vec3_normalize(Vec3 v)
{
    float length = vec3_length(v);
    return length > 1e-18F ? vec3_scale(v, 1 / length) : (Vec3){0, 0, 0};
}

static inline bool vec3_is_finite(Vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/// Writes a vector to a public function's results, any of which may be NULL.
static inline void vec3_store(Vec3 v, float* x, float* y, float* z)
{
    if (x)
        *x = v.x;
    if (y)
        *y = v.y;
    if (z)
        *z = v.z;
}

/// The same for four numbers, such as a colour's.
static inline void floats_store(const float four[4], float* x, float* y, float* z, float* w)
{
    vec3_store((Vec3){four[0], four[1], four[2]}, x, y, z);
    if (w)
        *w = four[3];
}

// ---- Rotations

/// The rotation `b` and then `a`.
static inline Quat quat_multiply(Quat a, Quat b)
{
    return (Quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                  a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                  a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
                  a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/// The opposite rotation.
static inline Quat quat_conjugate(Quat q)
{
    return (Quat){-q.x, -q.y, -q.z, q.w};
}

/// A quaternion with no length becomes the identity.
static inline Quat quat_normalize(Quat q)
{
    float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return length > 1e-18F ? (Quat){q.x / length, q.y / length, q.z / length, q.w / length}
                           : QUAT_IDENTITY;
}

static inline Vec3 quat_rotate(Quat q, Vec3 v)
{
    Vec3 axis = {q.x, q.y, q.z};
    Vec3 twice = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_add_scaled(v, twice, q.w), vec3_cross(axis, twice));
}

/// From degrees about each axis, as the matrix Ry Rx Rz: roll, then pitch, then yaw.
Quat quat_from_euler(Vec3 degrees);

/// Gives x from -90 to 90. Looking straight up or down, where roll and yaw are one, z is 0.
Vec3 quat_to_euler(Quat q);

/// From three unit axes at right angles.
Quat quat_from_axes(Vec3 x, Vec3 y, Vec3 z);

/// Points -Z along `forward`, which is not zero, with +Y as near to `up` as it can be.
Quat quat_look(Vec3 forward, Vec3 up);

// ---- Transforms

/// Scales, then rotates, then moves.
static inline Affine affine_compose(Vec3 position, Quat q, Vec3 scale)
{
    float xx = 2 * q.x * q.x, yy = 2 * q.y * q.y, zz = 2 * q.z * q.z;
    float xy = 2 * q.x * q.y, xz = 2 * q.x * q.z, yz = 2 * q.y * q.z;
    float wx = 2 * q.w * q.x, wy = 2 * q.w * q.y, wz = 2 * q.w * q.z;
    return (Affine){vec3_scale((Vec3){1 - yy - zz, xy + wz, xz - wy}, scale.x),
                    vec3_scale((Vec3){xy - wz, 1 - xx - zz, yz + wx}, scale.y),
                    vec3_scale((Vec3){xz + wy, yz - wx, 1 - xx - yy}, scale.z), position};
}

static inline Vec3 affine_direction(const Affine* a, Vec3 v)
{
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(a->x, v.x), a->y, v.y), a->z, v.z);
}

static inline Vec3 affine_point(const Affine* a, Vec3 point)
{
    return vec3_add(affine_direction(a, point), a->origin);
}

/// The transform `b` and then `a`.
static inline Affine affine_multiply(const Affine* a, const Affine* b)
{
    return (Affine){affine_direction(a, b->x), affine_direction(a, b->y), affine_direction(a, b->z),
                    affine_point(a, b->origin)};
}

/// Negative for a transform that mirrors, and 0 for one that flattens.
static inline float affine_determinant(const Affine* a)
{
    return vec3_dot(a->x, vec3_cross(a->y, a->z));
}

/// False, with `inverse` untouched, for a transform that flattens.
bool affine_invert(const Affine* a, Affine* inverse);

Mat4 mat4_from_affine(const Affine* a);

/// The transform `b` and then `a`.
Mat4 mat4_multiply(const Mat4* a, const Mat4* b);
