// Convex hulls of points. As in Quickhull (Barber, Dobkin and Huhdanpaa, 1996) the point that is
// farthest outside always comes next, so a hull that runs out of corners is still a close fit.
#include "dynamics/geometry.h"
#include "dynamics/polytope.h"

/// Points nearer to the hull than this part of its size add nothing.
#define FLATNESS 1e-4

static Corner farthest_point(const void* shape, Precise direction)
{
    const PointList* points = shape;
    Vec3 best = point_list_get(*points, 0);
    double best_reach = precise_dot(precise_from(best), direction);
    for (size_t i = 1; i < points->count; i++) {
        Vec3 point = point_list_get(*points, i);
        double reach = precise_dot(precise_from(point), direction);
        if (reach > best_reach) {
            best = point;
            best_reach = reach;
        }
    }
    return (Corner){precise_from(best), best};
}

static void wrap(Polytope* polytope, const PointList* points, double tolerance)
{
    while (polytope->corner_count < HULL_MAX_CORNERS) {
        PolytopeFace* worst = polytope->faces;
        for (int i = 0; i < polytope->face_count; i++) {
            PolytopeFace* face = &polytope->faces[i];
            if (face->excess < 0)
                face->excess =
                    fabs(precise_dot(farthest_point(points, face->normal).point, face->normal) -
                         face->offset);
            worst = face->excess > worst->excess ? face : worst;
        }
        if (worst->excess <= tolerance)
            return;
        if (!polytope_expand(polytope, farthest_point(points, worst->normal)))
            worst->excess = 0;
    }
}

/// Joins the triangles that lie in one plane with `first` into one face, and marks them as used.
static void add_flat_face(Hull* hull, const Polytope* polytope, int first, bool* used)
{
    Precise normal = polytope->faces[first].normal;
    uint64_t edges[HULL_MAX_CORNERS] = {0};
    for (int i = first; i < polytope->face_count; i++) {
        const PolytopeFace* face = &polytope->faces[i];
        if (used[i] || (i != first && precise_dot(face->normal, normal) < 1 - 1e-7))
            continue;
        used[i] = true;
        for (int k = 0; k < 3; k++)
            edges[face->corners[k]] |= 1ULL << face->corners[(k + 1) % 3];
    }

    int next[HULL_MAX_CORNERS] = {0}, start = 0, outline = 0;
    for (int from = 0; from < hull->corner_count; from++)
        for (int to = 0; to < hull->corner_count; to++)
            if ((edges[from] >> to & 1) && !(edges[to] >> from & 1)) {
                next[from] = to;
                start = from;
                outline++;
            }

    int end = hull->ring_starts[hull->face_count], corner = start;
    do {
        hull->rings[end++] = (uint8_t)corner;
        corner = next[corner];
    } while (corner != start && --outline > 0);
    hull->planes[hull->face_count++] =
        (Plane){precise_round(normal), (float)polytope->faces[first].offset};
    hull->ring_starts[hull->face_count] = (uint16_t)end;
}

/// Sums the tetrahedra between one corner and each face (Tonon, 2004).
static Solid measure(const Polytope* polytope)
{
    Vec3 apex = polytope->corners[0].source;
    Solid solid = {0};
    for (int i = 0; i < polytope->face_count; i++) {
        Vec3 p[4];
        for (int k = 0; k < 3; k++)
            p[k] = vec3_sub(polytope->corners[polytope->faces[i].corners[k]].source, apex);
        p[3] = vec3_add(vec3_add(p[0], p[1]), p[2]);
        float volume = vec3_dot(p[0], vec3_cross(p[1], p[2])) / 6;
        solid.volume += volume;
        solid.center = vec3_add_scaled(solid.center, p[3], volume / 4);
        for (int k = 0; k < 4; k++)
            solid.inertia = tensor_add_scaled(solid.inertia, tensor_of_point(p[k]), volume / 20);
    }
    solid.center = vec3_scale(solid.center, 1 / solid.volume);
    solid.inertia = tensor_add_scaled(solid.inertia, tensor_of_point(solid.center), -solid.volume);
    solid.center = vec3_add(solid.center, apex);
    return solid;
}

bool geometry_hull(Geometry* geometry, PointList points, Error* error)
{
    if (points.count < 4)
        return error_set(error, "a hull needs at least 4 points, not %zu", points.count);
    if (!geometry_check_points(points, error))
        return false;
    Bounds bounds = AABB_EMPTY;
    for (size_t i = 0; i < points.count; i++)
        bounds = aabb_include(bounds, point_list_get(points, i));
    double tolerance = FLATNESS * vec3_length(aabb_half(bounds));

    Polytope polytope = {.corners = {farthest_point(&points, (Precise){1, 0.7, 0.3})},
                         .corner_count = 1};
    if (!polytope_start(&polytope, farthest_point, &points, MAX(tolerance, GEOMETRY_MIN_SIZE / 2),
                        &(Precise){0}))
        return error_set(error, "the points lie in one plane, so their hull has no volume");
    wrap(&polytope, &points, tolerance);

    Hull* hull = memory_zeroed(1, sizeof *hull);
    if (!hull)
        return error_out_of_memory(error);
    hull->corner_count = polytope.corner_count;
    for (int i = 0; i < polytope.corner_count; i++)
        hull->corners[i] = polytope.corners[i].source;
    bool used[POLYTOPE_MAX_FACES] = {0};
    for (int i = 0; i < polytope.face_count; i++)
        if (!used[i])
            add_flat_face(hull, &polytope, i, used);
    hull->solid = measure(&polytope);
    *geometry = (Geometry){GEOMETRY_HULL, .hull = hull};
    return true;
}
