// Rays, moving spheres and capsules, and overlaps, against one form.
#include "dynamics/collide.h"

enum { MAX_ADVANCES = 32 };

#define ARRIVED 1e-4F // Metres from a surface at which a cast has met it.

/// Clips the ray to each face's plane (Cyrus and Beck, 1978).
static bool ray_meets_faces(const Pair* pair, Vec3 direction, float* distance, Gap* hit)
{
    float enter = -FLT_MAX, leave = *distance;
    Vec3 normal = VEC3_NULL;
    for (int i = 0, count = geometry_face_count(pair->a); i < count; i++) {
        Plane face = geometry_face(pair->a, i);
        float height = vec3_dot(pair->frame.origin, face.normal) - face.offset;
        float closing = -vec3_dot(direction, face.normal);
        if (fabsf(closing) < 1e-12F) {
            if (height > 0)
                return false;
        } else if (closing < 0) {
            leave = MIN(leave, height / closing);
        } else if (height / closing > enter) {
            enter = height / closing;
            normal = face.normal;
        }
    }
    if (enter < 0 || enter > leave)
        return false;
    *distance = enter;
    *hit = (Gap){normal, vec3_add_scaled(pair->frame.origin, direction, enter)};
    return true;
}

/// Two triangles that share an edge compute the same volume for it, with opposite signs, so no ray
/// slips between them (Woop, Benthin and Wald, "Watertight ray/triangle intersection", 2013).
static bool ray_meets_triangle(const Pair* pair, Vec3 direction, float* distance, Gap* hit)
{
    Vec3 origin = pair->frame.origin, u = vec3_perpendicular(direction);
    Vec3 v = vec3_cross(direction, u);
    double x[3], y[3];
    for (int i = 0; i < 3; i++) {
        x[i] = vec3_dot(vec3_sub(pair->a->corners[i], origin), u);
        y[i] = vec3_dot(vec3_sub(pair->a->corners[i], origin), v);
    }
    double a = x[0] * y[1] - y[0] * x[1], b = x[1] * y[2] - y[1] * x[2];
    double c = x[2] * y[0] - y[2] * x[0];
    if ((a < 0 || b < 0 || c < 0) && (a > 0 || b > 0 || c > 0))
        return false;

    Vec3 normal = geometry_face(pair->a, 0).normal;
    normal = vec3_dot(normal, direction) > 0 ? vec3_opposite(normal) : normal;
    float height = vec3_dot(vec3_sub(origin, pair->a->corners[0]), normal);
    float closing = -vec3_dot(direction, normal);
    if (closing < 1e-7F || height < 0 || height > *distance * closing)
        return false;
    *distance = height / closing;
    *hit = (Gap){normal, vec3_add_scaled(origin, direction, *distance)};
    return true;
}

/// Conservative advancement: B can always go as far as the plane through A's nearest point
/// (van den Bergen, "Ray casting against general convex objects", 2004).
static bool advance(Pair pair, Vec3 direction, float* distance, Gap* hit)
{
    Vec3 start = pair.frame.origin;
    float gone = 0;
    pair.margin = FLT_MAX;
    for (int step = 0; step < MAX_ADVANCES; step++) {
        pair.frame.origin = vec3_add_scaled(start, direction, gone);
        Gap gap = collide_gap(&pair);
        float closing = -vec3_dot(gap.normal, direction);
        bool inside = gap.separation < -pair.b->radius;
        if (closing < 1e-6F || (step == 0 && inside))
            return false;
        // Stopping just short keeps the normal well defined for a ray.
        bool arrived = gap.separation < ARRIVED + gone * 1e-6F;
        gone += MAX(gap.separation - (arrived ? 0 : ARRIVED / 2), 0) / closing;
        if (gone > *distance)
            return false;
        if (arrived) {
            *distance = gone;
            *hit = gap;
            return true;
        }
    }
    return false;
}

typedef struct {
    const Pair* pair;
    TreeSweep sweep;
    Gap* result;
    bool found;
} Search;

static void cast_at_triangle(void* context, uint32_t index)
{
    Search* search = context;
    Vec3 corners[3];
    Geometry triangle = geometry_triangle(search->pair->a->mesh, index, corners);
    Pair pair = *search->pair;
    pair.a = &triangle;
    search->found |=
        collide_cast(&pair, search->sweep.direction, &search->sweep.distance, search->result);
}

bool collide_cast(const Pair* pair, Vec3 direction, float* distance, Gap* hit)
{
    GeometryKind kind = pair->a->kind;
    if (kind == GEOMETRY_MESH) {
        Vec3 half = aabb_half(aabb_grow(geometry_bounds(pair->b, &pair->frame), ARRIVED));
        Search search = {pair, {pair->frame.origin, half, direction, *distance}, hit};
        tree_sweep(&pair->a->mesh->tree, &search.sweep, cast_at_triangle, &search);
        *distance = search.sweep.distance;
        return search.found;
    }
    if (pair->b->radius > 0 || kind <= GEOMETRY_CYLINDER)
        return advance(*pair, direction, distance, hit);
    return kind == GEOMETRY_TRIANGLE ? ray_meets_triangle(pair, direction, distance, hit)
                                     : ray_meets_faces(pair, direction, distance, hit);
}

static void overlap_triangle(void* context, uint32_t index)
{
    Search* search = context;
    Vec3 corners[3];
    Geometry triangle = geometry_triangle(search->pair->a->mesh, index, corners);
    Pair pair = *search->pair;
    pair.a = &triangle;
    Gap gap = collide_gap(&pair);
    if (gap.separation < search->result->separation)
        *search->result = gap;
}

bool collide_overlap(const Pair* pair, Gap* gap)
{
    if (pair->a->kind == GEOMETRY_MESH) {
        *gap = (Gap){.separation = FLT_MAX};
        tree_query(&pair->a->mesh->tree,
                   aabb_grow(geometry_bounds(pair->b, &pair->frame), pair->margin),
                   overlap_triangle, &(Search){pair, .result = gap});
    } else {
        *gap = collide_gap(pair);
    }
    return gap->separation < pair->margin;
}
