// The parts of the 3D maths that are too long to inline.
#include "base/vectors.h"

static const double radians_per_degree = 3.14159265358979323846 / 180;

static inline void find_sine_cosine(float degrees, float* sine, float* cosine)
{
    if (!(fabsf(degrees) < 1e9F))
        degrees = isfinite(degrees) ? fmodf(degrees, 360) : 0; // fmod never rounds.

    // Take off whole quarter turns, which is exact in degrees, and sum the Taylor series for the
    // rest. Within 45 degrees, the first term left out is under 2e-9.
    int32_t quarters = (int32_t)(degrees * (1.0 / 90) + (degrees < 0 ? -0.5 : 0.5));
    double x = (degrees - 90.0 * quarters) * radians_per_degree;
    double xx = x * x;
    double s =
        x + x * xx * (-1.0 / 6 + xx * (1.0 / 120 + xx * (-1.0 / 5040 + xx * (1.0 / 362880))));
    double c =
        1 + xx * (-0.5 +
                  xx * (1.0 / 24 + xx * (-1.0 / 720 + xx * (1.0 / 40320 + xx * (-1.0 / 3628800)))));

    const float cycle[4] = {(float)s, (float)c, (float)(0 - s), (float)(0 - c)};
    *sine = cycle[quarters & 3];
    *cosine = cycle[(quarters + 1) & 3];
}

void sine_cosine_degrees(float degrees, float* sine, float* cosine)
{
    find_sine_cosine(degrees, sine, cosine);
}

float arctangent_degrees(float y, float x)
{
    double small = MIN(fabsf(x), fabsf(y));
    double large = MAX(fabsf(x), fabsf(y));
    if (large == 0)
        return 0;

    // Halving the angle twice brings it under 12 degrees, where Gregory's series converges fast.
    double t = small / large;
    t /= 1 + sqrt(1 + t * t);
    t /= 1 + sqrt(1 + t * t);
    double sum = 0;
    for (int odd = 13; odd > 0; odd -= 2)
        sum = 1.0 / odd - t * t * sum;

    double angle = 4 * t * sum / radians_per_degree;
    angle = fabsf(y) > fabsf(x) ? 90 - angle : angle;
    angle = x < 0 ? 180 - angle : angle;
    return (float)(y < 0 ? -angle : angle);
}

Quat quat_from_euler(Vec3 degrees)
{
    Vec3 s = {0, 0, 0};
    Vec3 c = {1, 1, 1};
    if (degrees.x != 0) // Most rotations use only one or two of the axes.
        find_sine_cosine(degrees.x / 2, &s.x, &c.x);
    if (degrees.y != 0)
        find_sine_cosine(degrees.y / 2, &s.y, &c.y);
    if (degrees.z != 0)
        find_sine_cosine(degrees.z / 2, &s.z, &c.z);
    return (Quat){c.y * s.x * c.z + s.y * c.x * s.z, s.y * c.x * c.z - c.y * s.x * s.z,
                  c.y * c.x * s.z - s.y * s.x * c.z, c.y * c.x * c.z + s.y * s.x * s.z};
}

static float wrap_degrees(float degrees)
{
    return degrees > 180 ? degrees - 360 : degrees <= -180 ? degrees + 360 : degrees;
}

/// Bernardes and Viollet, "Quaternion to Euler angles conversion" (2022). It finds the sum and the
/// difference of yaw and roll, each of which stays accurate where the other is lost.
Vec3 quat_to_euler(Quat q)
{
    const float locked = 1e-6F;
    float sum_weight = sqrtf((q.w - q.x) * (q.w - q.x) + (q.y + q.z) * (q.y + q.z));
    float difference_weight = sqrtf((q.w + q.x) * (q.w + q.x) + (q.y - q.z) * (q.y - q.z));
    float half_sum = arctangent_degrees(q.y + q.z, q.w - q.x);
    float half_difference = arctangent_degrees(q.y - q.z, q.w + q.x);
    if (sum_weight < locked)
        half_sum = half_difference;
    else if (difference_weight < locked)
        half_difference = half_sum;

    float pitch =
        2 * arctangent_degrees(difference_weight - sum_weight, difference_weight + sum_weight);
    return (Vec3){pitch, wrap_degrees(half_sum + half_difference),
                  wrap_degrees(half_sum - half_difference)};
}

/// Shepperd, "Quaternion from rotation matrix" (1978): start from the largest component.
Quat quat_from_axes(Vec3 x, Vec3 y, Vec3 z)
{
    if (x.x + y.y + z.z > 0)
        return quat_normalize((Quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x >= y.y && x.x >= z.z)
        return quat_normalize((Quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    if (y.y >= z.z)
        return quat_normalize((Quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    return quat_normalize((Quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

Quat quat_look(Vec3 forward, Vec3 up)
{
    const float parallel = 1e-6F;
    Vec3 back = vec3_normalize(vec3_scale(forward, -1));
    Vec3 right = vec3_cross(vec3_normalize(up), back);
    if (vec3_length(right) < parallel) // Any roll will do; take the one that a plain pitch gives.
        right = fabsf(back.x) < 0.9F ? vec3_add_scaled((Vec3){1, 0, 0}, back, -back.x)
                                     : vec3_cross((Vec3){0, 1, 0}, back);
    right = vec3_normalize(right);
    return quat_from_axes(right, vec3_cross(back, right), back);
}

bool affine_invert(const Affine* a, Affine* inverse)
{
    float scale = 1 / affine_determinant(a);
    Vec3 x = vec3_scale(vec3_cross(a->y, a->z), scale); // These are the inverse's rows.
    Vec3 y = vec3_scale(vec3_cross(a->z, a->x), scale);
    Vec3 z = vec3_scale(vec3_cross(a->x, a->y), scale);
    Vec3 origin = {-vec3_dot(x, a->origin), -vec3_dot(y, a->origin), -vec3_dot(z, a->origin)};
    if (!vec3_is_finite(origin))
        return false;
    *inverse = (Affine){{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, origin};
    return true;
}

Mat4 mat4_from_affine(const Affine* a)
{
    return (Mat4){{a->x.x, a->x.y, a->x.z, 0, a->y.x, a->y.y, a->y.z, 0, a->z.x, a->z.y, a->z.z, 0,
                   a->origin.x, a->origin.y, a->origin.z, 1}};
}

Mat4 mat4_multiply(const Mat4* a, const Mat4* b)
{
    Mat4 product = {{0}};
    for (int column = 0; column < 4; column++)
        for (int k = 0; k < 4; k++)
            for (int row = 0; row < 4; row++)
                product.m[column * 4 + row] += a->m[k * 4 + row] * b->m[column * 4 + k];
    return product;
}
