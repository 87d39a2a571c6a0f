// The public helpers for numbers, and the vectors of two, three and four of them.
#include "kit/math_types.h"
#include "natiny/math.h"
#include "natiny/vec2.h"
#include "natiny/vec4.h"

static const double radians_per_degree = 3.14159265358979323846 / 180;

float natiny_math_lerp(float a, float b, float t)
{
    // Measuring from the nearer end makes both ends exact, and keeps equal ends constant.
    return t < 0.5F ? a + (b - a) * t : b - (b - a) * (1 - t);
}

float natiny_math_clamp(float value, float low, float high)
{
    float capped = value > high ? high : value;
    return capped > low ? capped : low;
}

float natiny_math_radians(float degrees)
{
    return (float)(degrees * radians_per_degree);
}

float natiny_math_degrees(float radians)
{
    return (float)(radians / radians_per_degree);
}

// ---- Two components

NatinyVec2 natiny_vec2_add(NatinyVec2 a, NatinyVec2 b)
{
    return (NatinyVec2){a.x + b.x, a.y + b.y};
}

NatinyVec2 natiny_vec2_subtract(NatinyVec2 a, NatinyVec2 b)
{
    return (NatinyVec2){a.x - b.x, a.y - b.y};
}

NatinyVec2 natiny_vec2_multiply(NatinyVec2 a, NatinyVec2 b)
{
    return (NatinyVec2){a.x * b.x, a.y * b.y};
}

NatinyVec2 natiny_vec2_scale(NatinyVec2 v, float factor)
{
    return (NatinyVec2){v.x * factor, v.y * factor};
}

NatinyVec2 natiny_vec2_divide(NatinyVec2 v, float divisor)
{
    return (NatinyVec2){v.x / divisor, v.y / divisor};
}

NatinyVec2 natiny_vec2_negate(NatinyVec2 v)
{
    return (NatinyVec2){-v.x, -v.y};
}

float natiny_vec2_dot(NatinyVec2 a, NatinyVec2 b)
{
    return a.x * b.x + a.y * b.y;
}

float natiny_vec2_length(NatinyVec2 v)
{
    return (float)wide_length(v.x, v.y, 0, 0);
}

NatinyVec2 natiny_vec2_normalize(NatinyVec2 v)
{
    NatinyVec4 unit = natiny_vec4_normalize((NatinyVec4){v.x, v.y, 0, 0});
    return (NatinyVec2){unit.x, unit.y};
}

NatinyVec2 natiny_vec2_lerp(NatinyVec2 a, NatinyVec2 b, float t)
{
    return (NatinyVec2){natiny_math_lerp(a.x, b.x, t), natiny_math_lerp(a.y, b.y, t)};
}

float natiny_vec2_distance(NatinyVec2 a, NatinyVec2 b)
{
    return natiny_vec2_length(natiny_vec2_subtract(a, b));
}

float natiny_vec2_cross(NatinyVec2 a, NatinyVec2 b)
{
    return a.x * b.y - a.y * b.x;
}

float natiny_vec2_angle(NatinyVec2 v)
{
    return isnan(v.x) || isnan(v.y) ? NAN : arctangent_degrees(v.y, v.x);
}

NatinyVec2 natiny_vec2_rotate(NatinyVec2 v, float degrees)
{
    float sine, cosine;
    sine_cosine_degrees(degrees, &sine, &cosine);
    return (NatinyVec2){v.x * cosine - v.y * sine, v.x * sine + v.y * cosine};
}

// ---- Three components

NatinyVec3 natiny_vec3_add(NatinyVec3 a, NatinyVec3 b)
{
    return public_vec3(vec3_add(own_vec3(a), own_vec3(b)));
}

NatinyVec3 natiny_vec3_subtract(NatinyVec3 a, NatinyVec3 b)
{
    return public_vec3(vec3_sub(own_vec3(a), own_vec3(b)));
}

NatinyVec3 natiny_vec3_multiply(NatinyVec3 a, NatinyVec3 b)
{
    return (NatinyVec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

NatinyVec3 natiny_vec3_scale(NatinyVec3 v, float factor)
{
    return public_vec3(vec3_scale(own_vec3(v), factor));
}

NatinyVec3 natiny_vec3_divide(NatinyVec3 v, float divisor)
{
    return (NatinyVec3){v.x / divisor, v.y / divisor, v.z / divisor};
}

NatinyVec3 natiny_vec3_negate(NatinyVec3 v)
{
    return (NatinyVec3){-v.x, -v.y, -v.z};
}

float natiny_vec3_dot(NatinyVec3 a, NatinyVec3 b)
{
    return vec3_dot(own_vec3(a), own_vec3(b));
}

float natiny_vec3_length(NatinyVec3 v)
{
    return (float)wide_length(v.x, v.y, v.z, 0);
}

NatinyVec3 natiny_vec3_normalize(NatinyVec3 v)
{
    NatinyVec4 unit = natiny_vec4_normalize((NatinyVec4){v.x, v.y, v.z, 0});
    return (NatinyVec3){unit.x, unit.y, unit.z};
}

NatinyVec3 natiny_vec3_lerp(NatinyVec3 a, NatinyVec3 b, float t)
{
    return (NatinyVec3){natiny_math_lerp(a.x, b.x, t), natiny_math_lerp(a.y, b.y, t),
                        natiny_math_lerp(a.z, b.z, t)};
}

float natiny_vec3_distance(NatinyVec3 a, NatinyVec3 b)
{
    return natiny_vec3_length(natiny_vec3_subtract(a, b));
}

NatinyVec3 natiny_vec3_cross(NatinyVec3 a, NatinyVec3 b)
{
    return public_vec3(vec3_cross(own_vec3(a), own_vec3(b)));
}

float natiny_vec3_angle_to(NatinyVec3 a, NatinyVec3 b)
{
    Vec3 from = unit_vec3(a), to = unit_vec3(b);
    return arctangent_degrees(vec3_length(vec3_cross(from, to)), vec3_dot(from, to));
}

NatinyVec3 natiny_vec3_reflect(NatinyVec3 v, NatinyVec3 normal)
{
    Vec3 unit = unit_vec3(normal);
    return public_vec3(vec3_add_scaled(own_vec3(v), unit, -2 * vec3_dot(own_vec3(v), unit)));
}

// ---- Four components

NatinyVec4 natiny_vec4_add(NatinyVec4 a, NatinyVec4 b)
{
    return (NatinyVec4){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

NatinyVec4 natiny_vec4_subtract(NatinyVec4 a, NatinyVec4 b)
{
    return (NatinyVec4){a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}

NatinyVec4 natiny_vec4_multiply(NatinyVec4 a, NatinyVec4 b)
{
    return (NatinyVec4){a.x * b.x, a.y * b.y, a.z * b.z, a.w * b.w};
}

NatinyVec4 natiny_vec4_scale(NatinyVec4 v, float factor)
{
    return (NatinyVec4){v.x * factor, v.y * factor, v.z * factor, v.w * factor};
}

NatinyVec4 natiny_vec4_divide(NatinyVec4 v, float divisor)
{
    return (NatinyVec4){v.x / divisor, v.y / divisor, v.z / divisor, v.w / divisor};
}

NatinyVec4 natiny_vec4_negate(NatinyVec4 v)
{
    return (NatinyVec4){-v.x, -v.y, -v.z, -v.w};
}

float natiny_vec4_dot(NatinyVec4 a, NatinyVec4 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

float natiny_vec4_length(NatinyVec4 v)
{
    return (float)wide_length(v.x, v.y, v.z, v.w);
}

NatinyVec4 natiny_vec4_normalize(NatinyVec4 v)
{
    double length = wide_length(v.x, v.y, v.z, v.w);
    if (length == 0 || !isfinite(length))
        return (NatinyVec4){0, 0, 0, 0};
    return (NatinyVec4){(float)(v.x / length), (float)(v.y / length), (float)(v.z / length),
                        (float)(v.w / length)};
}

NatinyVec4 natiny_vec4_lerp(NatinyVec4 a, NatinyVec4 b, float t)
{
    return (NatinyVec4){natiny_math_lerp(a.x, b.x, t), natiny_math_lerp(a.y, b.y, t),
                        natiny_math_lerp(a.z, b.z, t), natiny_math_lerp(a.w, b.w, t)};
}
