// The gap between two convex forms: GJK (Gilbert, Johnson and Keerthi, 1988) while their cores are
// apart, and the expanding polytope algorithm (van den Bergen, 2001) when they are not.
//
// Both look for the point nearest to the origin on the surface of the set of all B - A.
#include "dynamics/collide.h"
#include "dynamics/polytope.h"

enum { MAX_STEPS = 40 };

#define TOUCHING 1e-5      // Metres. A smaller gap between floats has no direction to trust.
#define GAP_PRECISION 1e-6 // Metres.
#define DEPTH_PRECISION 2e-5

typedef struct {
    Corner corners[4];
    double weights[4];
    int count;
    Precise nearest;
} Simplex;

static Corner farthest_difference(const void* shape, Precise direction)
{
    const Pair* pair = shape;
    const Affine* frame = &pair->frame;
    Vec3 along = precise_round(direction);
    Vec3 a = geometry_farthest(pair->a, vec3_opposite(along));
    Vec3 b =
        affine_direction(frame, geometry_farthest(pair->b, affine_local_direction(frame, along)));
    Precise offset = precise_sub(precise_from(frame->origin), precise_from(a));
    return (Corner){precise_add_scaled(offset, precise_from(b), 1), a};
}

// ---- The part of a simplex that is nearest to the origin

static void keep_nearer(Simplex* best, const Simplex* other)
{
    if (!best->count ||
        precise_dot(other->nearest, other->nearest) < precise_dot(best->nearest, best->nearest))
        *best = *other;
}

static Simplex nearest_on_line(Corner a, Corner b)
{
    Precise edge = precise_sub(b.point, a.point);
    double along = -precise_dot(a.point, edge), length = precise_dot(edge, edge);
    if (along <= 0 || along >= length) {
        Corner end = along <= 0 ? a : b;
        return (Simplex){{end}, {1}, 1, end.point};
    }
    double t = along / length;
    return (Simplex){{a, b}, {1 - t, t}, 2, precise_add_scaled(a.point, edge, t)};
}

static Simplex nearest_on_triangle(Corner a, Corner b, Corner c)
{
    Precise normal = precise_cross(precise_sub(b.point, a.point), precise_sub(c.point, a.point));
    double area = precise_dot(normal, normal);
    Simplex whole = {{a, b, c}, .count = 3}, best = {0};
    for (int i = 0; i < 3; i++) {
        Corner from = whole.corners[(i + 1) % 3], to = whole.corners[(i + 2) % 3];
        double share = precise_dot(precise_cross(from.point, to.point), normal);
        if (share > 0 && area > 1e-30) {
            whole.weights[i] = share / area;
        } else {
            Simplex edge = nearest_on_line(from, to);
            keep_nearer(&best, &edge);
        }
    }
    if (best.count)
        return best;
    whole.nearest = precise_scale(normal, precise_dot(a.point, normal) / area);
    return whole;
}

/// The last corner is the newest, so the face without it is already known to be no nearer.
static Simplex nearest_on_tetrahedron(const Corner corners[4])
{
    Simplex best = {0};
    for (int i = 0; i < 3; i++) {
        Corner a = corners[i], b = corners[(i + 1) % 3], c = corners[3];
        Precise normal =
            precise_cross(precise_sub(b.point, a.point), precise_sub(c.point, a.point));
        double inside = precise_dot(precise_sub(corners[(i + 2) % 3].point, a.point), normal);
        if (precise_dot(a.point, normal) * inside >= 0) {
            Simplex face = nearest_on_triangle(a, b, c);
            keep_nearer(&best, &face);
        }
    }
    return best.count ? best
                      : (Simplex){{corners[0], corners[1], corners[2], corners[3]}, .count = 4};
}

static Simplex add_corner(Simplex simplex, Corner corner)
{
    const Corner* c = simplex.corners;
    simplex.corners[simplex.count] = corner;
    return simplex.count == 1   ? nearest_on_line(c[0], c[1])
           : simplex.count == 2 ? nearest_on_triangle(c[0], c[1], c[2])
                                : nearest_on_tetrahedron(c);
}

// ---- The gap

static Gap make_gap(const Pair* pair, const Simplex* simplex, Precise normal, double cores_apart)
{
    Precise point = precise_scale(normal, pair->a->radius);
    for (int i = 0; i < simplex->count; i++)
        point = precise_add_scaled(point, precise_from(simplex->corners[i].source),
                                   simplex->weights[i]);
    return (Gap){precise_round(normal), precise_round(point),
                 (float)(cores_apart - pair->a->radius - pair->b->radius)};
}

static const PolytopeFace* nearest_face(const Polytope* polytope)
{
    const PolytopeFace* best = polytope->faces;
    for (int i = 1; i < polytope->face_count; i++)
        best = polytope->faces[i].offset < best->offset ? &polytope->faces[i] : best;
    return best;
}

static Gap find_depth(const Pair* pair, const Simplex* start)
{
    Polytope polytope;
    polytope.corner_count = start->count;
    for (int i = 0; i < start->count; i++)
        polytope.corners[i] = start->corners[i];
    Precise flat;
    if (!polytope_start(&polytope, farthest_difference, pair, TOUCHING, &flat))
        return make_gap(pair, start, flat, 0);

    // On a curved surface the search may stop short, and the best bound need not be the last.
    Precise normal = {0, -1, 0};
    double depth = DBL_MAX;
    const PolytopeFace* face = nearest_face(&polytope);
    for (;; face = nearest_face(&polytope)) {
        Corner corner = farthest_difference(pair, face->normal);
        double reach = precise_dot(corner.point, face->normal);
        if (reach < depth && precise_dot(face->normal, face->normal) > 0) {
            depth = reach;
            normal = face->normal;
        }
        if (reach - face->offset < DEPTH_PRECISION || !polytope_expand(&polytope, corner))
            break;
    }

    // Several triangles may share the nearest plane, and only one of them has the nearest point.
    Simplex best = {0};
    for (int i = 0; i < polytope.face_count; i++) {
        const uint8_t* ring = polytope.faces[i].corners;
        if (polytope.faces[i].offset <= face->offset + DEPTH_PRECISION) {
            Simplex part = nearest_on_triangle(polytope.corners[ring[0]], polytope.corners[ring[1]],
                                               polytope.corners[ring[2]]);
            keep_nearer(&best, &part);
        }
    }
    return make_gap(pair, &best, precise_scale(normal, -1), depth < DBL_MAX ? -depth : 0);
}

static Gap search(const Pair* pair)
{
    double enough = (double)pair->margin + pair->a->radius + pair->b->radius;
    Corner first = farthest_difference(pair, precise_from(vec3_opposite(pair->frame.origin)));
    Simplex simplex = {{first}, {1}, 1, first.point};
    for (int step = 0;; step++) {
        double distance = sqrt(precise_dot(simplex.nearest, simplex.nearest));
        if (distance < TOUCHING)
            return find_depth(pair, &simplex);

        Precise normal = precise_scale(simplex.nearest, 1 / distance);
        Corner corner = farthest_difference(pair, precise_scale(normal, -1));
        double at_least = precise_dot(corner.point, normal);
        if (at_least > enough)
            return make_gap(pair, &simplex, normal, at_least);
        if (distance - at_least < GAP_PRECISION || step == MAX_STEPS)
            return make_gap(pair, &simplex, normal, distance);

        Simplex next = add_corner(simplex, corner);
        if (sqrt(precise_dot(next.nearest, next.nearest)) >= distance)
            return make_gap(pair, &simplex, normal, distance);
        simplex = next;
    }
}

/// A is a box, or has a core that is a box with no width: a sphere or a capsule.
static Gap gap_to_sphere(const Pair* pair)
{
    Vec3 center = pair->frame.origin, half = pair->a->half;
    Vec3 nearest = vec3_max(vec3_min(center, half), vec3_opposite(half));
    Vec3 offset = vec3_sub(center, nearest);
    float distance = vec3_length(offset);
    Vec3 normal;
    if (distance > (float)TOUCHING) {
        normal = vec3_scale(offset, 1 / distance);
    } else {
        Vec3 room = vec3_sub(half, vec3_abs(center));
        int axis = room.y <= room.x && room.y <= room.z ? 1 : room.x <= room.z ? 0 : 2;
        normal = vec3_on_axis(axis, vec3_component(center, axis) < 0 ? -1 : 1);
        distance = -vec3_component(room, axis);
        nearest = vec3_add_scaled(center, normal, -distance);
    }
    return (Gap){normal, vec3_add_scaled(nearest, normal, pair->a->radius),
                 distance - pair->a->radius - pair->b->radius};
}

Gap collide_gap(const Pair* pair)
{
    bool simple = pair->a->kind == GEOMETRY_BOX || pair->a->kind <= GEOMETRY_CAPSULE;
    return simple && pair->b->kind == GEOMETRY_SPHERE ? gap_to_sphere(pair) : search(pair);
}
