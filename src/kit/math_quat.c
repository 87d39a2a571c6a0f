// The public quaternions: the engine's own, made safe for any input.
#include "natiny/quat.h"

#include "kit/math_types.h"
#include "natiny/vec4.h"

NatinyQuat natiny_quat_identity(void)
{
    return public_quat(QUAT_IDENTITY);
}

NatinyQuat natiny_quat_normalize(NatinyQuat q)
{
    NatinyVec4 unit = natiny_vec4_normalize((NatinyVec4){q.x, q.y, q.z, q.w});
    if (natiny_vec4_dot(unit, unit) == 0)
        return natiny_quat_identity();
    return (NatinyQuat){unit.x, unit.y, unit.z, unit.w};
}

NatinyQuat natiny_quat_from_euler(float x, float y, float z)
{
    return public_quat(quat_from_euler((Vec3){x, y, z}));
}

NatinyVec3 natiny_quat_to_euler(NatinyQuat q)
{
    return public_vec3(quat_to_euler(unit_quat(q)));
}

NatinyQuat natiny_quat_from_axis_angle(NatinyVec3 axis, float degrees)
{
    Vec3 unit = unit_vec3(axis);
    float sine, cosine;
    sine_cosine_degrees(is_zero(unit) ? 0 : degrees / 2, &sine, &cosine);
    return (NatinyQuat){unit.x * sine, unit.y * sine, unit.z * sine, cosine};
}

NatinyQuat natiny_quat_look(NatinyVec3 forward, NatinyVec3 up)
{
    Vec3 ahead = unit_vec3(forward);
    if (is_zero(ahead))
        return natiny_quat_identity();

    // With `up` almost along `forward`, their cross product is mostly rounding and need not be at
    // right angles to either. A second pass, from the first one's up, puts that right.
    Vec3 nearly_up = quat_rotate(quat_look(ahead, unit_vec3(up)), (Vec3){0, 1, 0});
    return public_quat(quat_look(ahead, nearly_up));
}

NatinyQuat natiny_quat_between(NatinyVec3 from, NatinyVec3 to)
{
    // In doubles the products are exact, so the axis is true even for nearly opposite directions.
    Vec3 a = unit_vec3(from), b = unit_vec3(to);
    NatinyVec3 axis = {(float)((double)a.y * b.z - (double)a.z * b.y),
                       (float)((double)a.z * b.x - (double)a.x * b.z),
                       (float)((double)a.x * b.y - (double)a.y * b.x)};
    if (is_zero(own_vec3(axis))) // For opposite directions, any axis across them will do.
        axis = public_vec3(vec3_cross(a, fabsf(a.y) < 0.9F ? (Vec3){0, 1, 0} : (Vec3){1, 0, 0}));
    return natiny_quat_from_axis_angle(axis, natiny_vec3_angle_to(from, to));
}

NatinyQuat natiny_quat_multiply(NatinyQuat a, NatinyQuat b)
{
    return public_quat(quat_multiply(unit_quat(a), unit_quat(b)));
}

NatinyVec3 natiny_quat_rotate(NatinyQuat q, NatinyVec3 v)
{
    return public_vec3(quat_rotate(unit_quat(q), own_vec3(v)));
}

NatinyQuat natiny_quat_inverse(NatinyQuat q)
{
    return public_quat(quat_conjugate(unit_quat(q)));
}

/// Returns the degrees of the shortest turn from `a` to `b`, about an axis in `a`'s own space.
static float find_turn(NatinyQuat a, NatinyQuat b, NatinyVec3* axis)
{
    NatinyQuat turn = natiny_quat_multiply(natiny_quat_inverse(a), b);
    *axis = natiny_vec3_scale((NatinyVec3){turn.x, turn.y, turn.z}, turn.w < 0 ? -1 : 1);
    return 2 * arctangent_degrees(natiny_vec3_length(*axis), fabsf(turn.w));
}

float natiny_quat_angle_to(NatinyQuat a, NatinyQuat b)
{
    NatinyVec3 axis;
    return find_turn(a, b, &axis);
}

/// Shoemake, "Animating rotation with quaternion curves" (1985), in the form a (a⁻¹ b)ᵗ, which
/// needs no special case for small angles.
NatinyQuat natiny_quat_slerp(NatinyQuat a, NatinyQuat b, float t)
{
    NatinyVec3 axis;
    float degrees = find_turn(a, b, &axis);
    return natiny_quat_multiply(a, natiny_quat_from_axis_angle(axis, degrees * t));
}
