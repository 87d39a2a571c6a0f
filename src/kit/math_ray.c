// Rays against shapes. Each test works in doubles on the direction as it was given, since rounding
// it to a unit length would let a ray that just touches a shape slip past.
#include "kit/math_types.h"
#include "natiny/ray.h"

#include <float.h>

typedef struct {
    double axis[3];
} Wide;

static Wide widen(NatinyVec3 v)
{
    return (Wide){{v.x, v.y, v.z}};
}

static Wide from_origin(NatinyRay ray, NatinyVec3 point)
{
    return (Wide){{(double)point.x - ray.origin.x, (double)point.y - ray.origin.y,
                   (double)point.z - ray.origin.z}};
}

static double dot(Wide a, Wide b)
{
    return a.axis[0] * b.axis[0] + a.axis[1] * b.axis[1] + a.axis[2] * b.axis[2];
}

static Wide cross(Wide a, Wide b)
{
    return (Wide){{a.axis[1] * b.axis[2] - a.axis[2] * b.axis[1],
                   a.axis[2] * b.axis[0] - a.axis[0] * b.axis[2],
                   a.axis[0] * b.axis[1] - a.axis[1] * b.axis[0]}};
}

/// Reports a hit at `t` times the direction, unless that is behind the origin or no number, or the
/// ray is not a proper one.
static bool hit_at(NatinyRay ray, double t, float* distance)
{
    double length = wide_length(ray.direction.x, ray.direction.y, ray.direction.z, 0);
    if (!(vec3_is_finite(own_vec3(ray.origin)) && length > 0 && t >= 0 && t * length <= FLT_MAX))
        return false;
    if (distance)
        *distance = (float)fabs(t * length); // Never -0.
    return true;
}

NatinyVec3 natiny_ray_at(NatinyRay ray, float distance)
{
    return public_vec3(vec3_add_scaled(own_vec3(ray.origin), unit_vec3(ray.direction), distance));
}

bool natiny_ray_hit_plane(NatinyRay ray, NatinyPlane plane, float* distance)
{
    if (natiny_plane_distance(plane, ray.origin) == 0)
        return hit_at(ray, 0, distance);
    Wide normal = widen(plane.normal);
    double gap = plane.offset - dot(normal, widen(ray.origin));
    return hit_at(ray, gap / dot(normal, widen(ray.direction)), distance);
}

/// The slabs of Kay and Kajiya, "Ray tracing complex scenes" (1986).
bool natiny_ray_hit_box(NatinyRay ray, NatinyBox box, float* distance)
{
    Wide low = from_origin(ray, box.min), high = from_origin(ray, box.max);
    Wide direction = widen(ray.direction);
    double enter = 0, leave = INFINITY;
    for (int i = 0; i < 3; i++) {
        double speed = direction.axis[i];
        if (speed != 0) {
            enter = fmax(enter, (speed > 0 ? low : high).axis[i] / speed);
            leave = fmin(leave, (speed > 0 ? high : low).axis[i] / speed);
        } else if (low.axis[i] > 0 || high.axis[i] < 0) {
            return false;
        }
    }
    return !natiny_box_is_empty(box) && enter <= leave && hit_at(ray, enter, distance);
}

/// The discriminant comes from a cross product, as the textbook's difference of squares loses a
/// small sphere that is far away.
bool natiny_ray_hit_sphere(NatinyRay ray, NatinySphere sphere, float* distance)
{
    Wide center = from_origin(ray, sphere.center), direction = widen(ray.direction);
    if (sqrt(dot(center, center)) <= sphere.radius)
        return hit_at(ray, 0, distance);
    Wide aside = cross(center, direction);
    double square = dot(direction, direction);
    double discriminant = square * sphere.radius * sphere.radius - dot(aside, aside);
    double closest = dot(center, direction);
    return sphere.radius >= 0 && discriminant >= 0 && closest >= 0 &&
           hit_at(ray, fmax(closest - sqrt(discriminant), 0) / square, distance);
}

static bool has_both_signs(Wide v)
{
    const double* n = v.axis;
    return (n[0] < 0 || n[1] < 0 || n[2] < 0) && (n[0] > 0 || n[1] > 0 || n[2] > 0);
}

static bool reaches_zero(Wide v)
{
    return has_both_signs(v) || v.axis[0] == 0 || v.axis[1] == 0 || v.axis[2] == 0;
}

/// After Woop, Benthin and Wald, "Watertight ray/triangle intersection" (2013). The corners are
/// sheared so that the ray runs along an axis; an edge then gives both of its triangles the same
/// number, but for the sign.
bool natiny_ray_hit_triangle(NatinyRay ray, NatinyVec3 a, NatinyVec3 b, NatinyVec3 c,
                             float* distance)
{
    Wide wide = widen(ray.direction);
    const double* direction = wide.axis;
    int z = fabs(direction[1]) > fabs(direction[0]);
    z = fabs(direction[2]) > fabs(direction[z]) ? 2 : z;
    int x = (z + 1) % 3, y = (z + 2) % 3;

    Wide corners[3] = {from_origin(ray, a), from_origin(ray, b), from_origin(ray, c)};
    Wide across, up, along; // Each holds one coordinate of all three corners.
    for (int i = 0; i < 3; i++) {
        const double* corner = corners[i].axis;
        across.axis[i] = corner[x] * direction[z] - direction[x] * corner[z];
        up.axis[i] = corner[y] * direction[z] - direction[y] * corner[z];
        along.axis[i] = corner[z] / direction[z];
    }

    // Seen edge on, the weights are all rounding, so the ray must be among the corners as well.
    Wide weights = cross(across, up);
    return reaches_zero(across) && reaches_zero(up) && !has_both_signs(weights) &&
           hit_at(ray, dot(weights, along) / dot(weights, (Wide){{1, 1, 1}}), distance);
}
