// Boxes, spheres and planes: what they hold, and what they overlap. The comparisons are written so
// that NaN fails them.
#include "kit/math_types.h"
#include "natiny/box.h"
#include "natiny/plane.h"
#include "natiny/sphere.h"

static bool is_ordered(NatinyVec3 low, NatinyVec3 high)
{
    return low.x <= high.x && low.y <= high.y && low.z <= high.z;
}

// ---- Boxes

NatinyBox natiny_box_empty(void)
{
    return (NatinyBox){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

bool natiny_box_is_empty(NatinyBox box)
{
    return !is_ordered(box.min, box.max);
}

NatinyVec3 natiny_box_center(NatinyBox box)
{
    return natiny_box_is_empty(box) ? (NatinyVec3){0} : natiny_vec3_lerp(box.min, box.max, 0.5F);
}

NatinyVec3 natiny_box_size(NatinyBox box)
{
    return natiny_box_is_empty(box) ? (NatinyVec3){0} : natiny_vec3_subtract(box.max, box.min);
}

NatinyBox natiny_box_include(NatinyBox box, NatinyVec3 point)
{
    if (!vec3_is_finite(own_vec3(point)))
        return box;
    if (natiny_box_is_empty(box))
        return (NatinyBox){point, point};
    return (NatinyBox){public_vec3(vec3_min(own_vec3(box.min), own_vec3(point))),
                       public_vec3(vec3_max(own_vec3(box.max), own_vec3(point)))};
}

/// Returns the corner that is farthest along a direction.
static NatinyVec3 corner_towards(NatinyBox box, NatinyVec3 direction)
{
    return (NatinyVec3){direction.x > 0 ? box.max.x : box.min.x,
                        direction.y > 0 ? box.max.y : box.min.y,
                        direction.z > 0 ? box.max.z : box.min.z};
}

NatinyBox natiny_box_transform(NatinyBox box, NatinyMat4 matrix)
{
    NatinyBox around = natiny_box_empty();
    for (int i = 0; i < 8 && !natiny_box_is_empty(box); i++) {
        NatinyVec3 direction = {(float)(i & 1), (float)(i & 2), (float)(i & 4)};
        NatinyVec3 corner = corner_towards(box, direction);
        around = natiny_box_include(around, natiny_mat4_transform_point(matrix, corner));
    }
    return around;
}

NatinyVec3 natiny_box_closest_point(NatinyBox box, NatinyVec3 point)
{
    if (natiny_box_is_empty(box))
        return point;
    return public_vec3(vec3_min(own_vec3(box.max), vec3_max(own_vec3(box.min), own_vec3(point))));
}

bool natiny_box_contains(NatinyBox box, NatinyVec3 point)
{
    return is_ordered(box.min, point) && is_ordered(point, box.max);
}

bool natiny_box_overlaps(NatinyBox a, NatinyBox b)
{
    return !natiny_box_is_empty(a) && !natiny_box_is_empty(b) && is_ordered(a.min, b.max) &&
           is_ordered(b.min, a.max);
}

// ---- Spheres

bool natiny_sphere_contains(NatinySphere sphere, NatinyVec3 point)
{
    return natiny_vec3_distance(sphere.center, point) <= sphere.radius;
}

bool natiny_sphere_overlaps(NatinySphere a, NatinySphere b)
{
    return a.radius >= 0 && b.radius >= 0 &&
           natiny_vec3_distance(a.center, b.center) <= a.radius + b.radius;
}

bool natiny_sphere_overlaps_box(NatinySphere sphere, NatinyBox box)
{
    return !natiny_box_is_empty(box) &&
           natiny_sphere_contains(sphere, natiny_box_closest_point(box, sphere.center));
}

// ---- Planes

NatinyPlane natiny_plane_from_point(NatinyVec3 point, NatinyVec3 normal)
{
    NatinyVec3 unit = natiny_vec3_normalize(normal);
    return (NatinyPlane){unit, natiny_vec3_dot(unit, point)};
}

NatinyPlane natiny_plane_from_triangle(NatinyVec3 a, NatinyVec3 b, NatinyVec3 c)
{
    NatinyVec3 normal = natiny_vec3_cross(natiny_vec3_subtract(b, a), natiny_vec3_subtract(c, a));
    return natiny_plane_from_point(a, normal);
}

float natiny_plane_distance(NatinyPlane plane, NatinyVec3 point)
{
    float length = natiny_vec3_length(plane.normal);
    if (length == 0 || !isfinite(length))
        return NAN;
    return (natiny_vec3_dot(plane.normal, point) - plane.offset) / length;
}

NatinyVec3 natiny_plane_closest_point(NatinyPlane plane, NatinyVec3 point)
{
    float distance = natiny_plane_distance(plane, point);
    return public_vec3(vec3_add_scaled(own_vec3(point), unit_vec3(plane.normal), -distance));
}

bool natiny_plane_overlaps_box(NatinyPlane plane, NatinyBox box)
{
    NatinyVec3 front = corner_towards(box, plane.normal);
    NatinyVec3 back = corner_towards(box, natiny_vec3_negate(plane.normal));
    return !natiny_box_is_empty(box) && natiny_plane_distance(plane, front) >= 0 &&
           natiny_plane_distance(plane, back) <= 0;
}

bool natiny_plane_overlaps_sphere(NatinyPlane plane, NatinySphere sphere)
{
    return fabsf(natiny_plane_distance(plane, sphere.center)) <= sphere.radius;
}
