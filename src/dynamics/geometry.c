// What collision and dynamics need to know of each form: its mass, bounds and extreme features.
#include "dynamics/geometry.h"

Geometry geometry_sphere(float radius)
{
    return (Geometry){GEOMETRY_SPHERE, radius};
}

Geometry geometry_capsule(float radius, float height)
{
    return height > 2 * radius ? (Geometry){GEOMETRY_CAPSULE, radius, {0, height / 2 - radius, 0}}
                               : geometry_sphere(radius);
}

Geometry geometry_cylinder(float radius, float height)
{
    return (Geometry){GEOMETRY_CYLINDER, 0, {radius, height / 2, radius}};
}

Geometry geometry_box(Vec3 size)
{
    return (Geometry){GEOMETRY_BOX, 0, vec3_scale(size, 0.5F)};
}

void geometry_free(Geometry* geometry)
{
    if (geometry->kind == GEOMETRY_MESH) {
        array_free(&geometry->mesh->points);
        array_free(&geometry->mesh->triangles);
        array_free(&geometry->mesh->tree.nodes);
        memory_free(geometry->mesh);
    } else if (geometry->kind == GEOMETRY_HULL) {
        memory_free(geometry->hull);
    }
    *geometry = (Geometry){0};
}

bool geometry_check_points(PointList points, Error* error)
{
    for (size_t i = 0; i < points.count; i++) {
        Vec3 p = vec3_abs(point_list_get(points, i));
        if (!(p.x <= GEOMETRY_MAX_SIZE && p.y <= GEOMETRY_MAX_SIZE && p.z <= GEOMETRY_MAX_SIZE))
            return error_set(error, "point %zu is NaN, or more than %.0f m from the origin", i,
                             GEOMETRY_MAX_SIZE);
    }
    return true;
}

// ---- Mass and size

static Solid cylinder_solid(float radius, float half_height)
{
    float volume = 2 * DYNAMICS_PI * radius * radius * half_height;
    float across = volume * (radius * radius / 4 + half_height * half_height / 3);
    return (Solid){volume, .inertia = {across, volume * radius * radius / 2, across}};
}

static Solid capsule_solid(float radius, float half_height)
{
    Solid solid = cylinder_solid(radius, half_height);
    float ball = 4 * DYNAMICS_PI / 3 * radius * radius * radius;
    float along = 0.4F * radius * radius;
    float across = along + half_height * (half_height + 0.75F * radius);
    solid.volume += ball;
    solid.inertia = tensor_add_scaled(solid.inertia, (Tensor){across, along, across}, ball);
    return solid;
}

Solid geometry_solid(const Geometry* geometry)
{
    Vec3 half = geometry->half;
    switch (geometry->kind) {
    case GEOMETRY_SPHERE:
    case GEOMETRY_CAPSULE:
        return capsule_solid(geometry->radius, half.y);
    case GEOMETRY_CYLINDER:
        return cylinder_solid(half.x, half.y);
    case GEOMETRY_HULL:
        return geometry->hull->solid;
    case GEOMETRY_BOX: {
        float volume = 8 * half.x * half.y * half.z;
        Tensor corner = tensor_of_point(half);
        return (Solid){volume, .inertia = {corner.xx * volume / 3, corner.yy * volume / 3,
                                           corner.zz * volume / 3}};
    }
    default:
        return (Solid){0};
    }
}

static Vec3 turned_half(const Affine* frame, Vec3 half)
{
    Affine absolute = {vec3_abs(frame->x), vec3_abs(frame->y), vec3_abs(frame->z)};
    return affine_direction(&absolute, half);
}

Bounds geometry_bounds(const Geometry* geometry, const Affine* frame)
{
    if (geometry->kind == GEOMETRY_MESH) {
        const Tree* tree = &geometry->mesh->tree;
        Bounds local = tree->nodes.items[tree->root].bounds;
        return aabb_around(affine_point(frame, aabb_center(local)),
                           turned_half(frame, aabb_half(local)));
    }
    if (geometry->kind == GEOMETRY_HULL) {
        Bounds bounds = AABB_EMPTY;
        for (int i = 0; i < geometry->hull->corner_count; i++)
            bounds = aabb_include(bounds, affine_point(frame, geometry->hull->corners[i]));
        return bounds;
    }
    return aabb_grow(aabb_around(frame->origin, turned_half(frame, geometry->half)),
                     geometry->radius);
}

float geometry_thickness(const Geometry* geometry)
{
    Vec3 half = geometry->half;
    if (geometry->kind != GEOMETRY_HULL)
        return MIN(half.x, MIN(half.y, half.z)) + geometry->radius;
    const Hull* hull = geometry->hull;
    float least = FLT_MAX;
    for (int i = 0; i < hull->face_count; i++) {
        float room = hull->planes[i].offset - vec3_dot(hull->planes[i].normal, hull->solid.center);
        least = MIN(least, room);
    }
    return least;
}

// ---- Extremes

static Vec3 farthest_of(const Vec3* points, int count, Vec3 direction)
{
    int best = 0;
    float best_reach = vec3_dot(points[0], direction);
    for (int i = 1; i < count; i++) {
        float reach = vec3_dot(points[i], direction);
        best = reach > best_reach ? i : best;
        best_reach = MAX(reach, best_reach);
    }
    return points[best];
}

Vec3 geometry_farthest(const Geometry* geometry, Vec3 direction)
{
    Vec3 half = geometry->half;
    switch (geometry->kind) {
    case GEOMETRY_HULL:
        return farthest_of(geometry->hull->corners, geometry->hull->corner_count, direction);
    case GEOMETRY_TRIANGLE:
        return farthest_of(geometry->corners, 3, direction);
    case GEOMETRY_CYLINDER: {
        Vec3 out = vec3_normalize((Vec3){direction.x, 0, direction.z});
        return (Vec3){out.x * half.x, copysignf(half.y, direction.y), out.z * half.x};
    }
    default:
        return (Vec3){copysignf(half.x, direction.x), copysignf(half.y, direction.y),
                      copysignf(half.z, direction.z)};
    }
}

int geometry_face_count(const Geometry* geometry)
{
    static const int counts[GEOMETRY_MESH + 1] = {
        [GEOMETRY_CYLINDER] = 2, [GEOMETRY_BOX] = 6, [GEOMETRY_TRIANGLE] = 2};
    return geometry->kind == GEOMETRY_HULL ? geometry->hull->face_count : counts[geometry->kind];
}

Plane geometry_face(const Geometry* geometry, int index)
{
    float sign = index % 2 ? -1 : 1;
    if (geometry->kind == GEOMETRY_HULL)
        return geometry->hull->planes[index];
    if (geometry->kind == GEOMETRY_TRIANGLE) {
        const Vec3* p = geometry->corners;
        Vec3 normal = vec3_normalize(vec3_cross(vec3_sub(p[1], p[0]), vec3_sub(p[2], p[0])));
        return (Plane){vec3_scale(normal, sign), vec3_dot(normal, p[0]) * sign};
    }
    int axis = geometry->kind == GEOMETRY_CYLINDER ? 1 : index / 2;
    return (Plane){vec3_on_axis(axis, sign), vec3_component(geometry->half, axis)};
}

static void box_feature(Vec3 half, Vec3 direction, Feature* feature)
{
    Vec3 size = vec3_abs(direction);
    int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    float sign = copysignf(1, vec3_component(direction, axis));
    feature->normal = vec3_on_axis(axis, sign);
    Vec3 n = feature->normal;
    Vec3 center = vec3_times(n, half);
    Vec3 u = vec3_times((Vec3){n.z, n.x, n.y}, half);
    Vec3 v = vec3_times(vec3_abs((Vec3){n.y, n.z, n.x}), half);
    feature->count = 4;
    feature->points[0] = vec3_add(vec3_add(center, u), v);
    feature->points[1] = vec3_add(vec3_sub(center, u), v);
    feature->points[2] = vec3_sub(vec3_sub(center, u), v);
    feature->points[3] = vec3_sub(vec3_add(center, u), v);
}

static void line_feature(Vec3 out, float half_height, Feature* feature)
{
    feature->count = half_height > 0 ? 2 : 1;
    feature->points[0] = (Vec3){out.x, out.y - half_height, out.z};
    feature->points[1] = (Vec3){out.x, out.y + half_height, out.z};
}

/// The side is a true line, so a cylinder rolls smoothly. An end is an octagon; when it is tilted,
/// the nearest corner moves round to the lowest point of the rim.
static void cylinder_feature(Vec3 half, Vec3 direction, Feature* feature)
{
    const float d = 0.70710678F;
    const float ring[8][2] = {{1, 0}, {d, -d}, {0, -1}, {-d, -d}, {-1, 0}, {-d, d}, {0, 1}, {d, d}};
    Vec3 out = vec3_normalize((Vec3){direction.x, 0, direction.z});
    if (fabsf(direction.y) < d) {
        line_feature(vec3_scale(out, half.x), half.y, feature);
        return;
    }
    float sign = copysignf(1, direction.y);
    bool tilted = fabsf(direction.y) < 0.99999F;
    feature->normal = (Vec3){0, sign, 0};
    feature->count = 8;
    for (int i = 0; i < 8; i++) {
        Vec3 spoke = {ring[i][0], 0, ring[i][1] * sign};
        spoke = tilted && vec3_dot(spoke, out) > 0.9239F ? out : spoke;
        feature->points[i] = (Vec3){spoke.x * half.x, sign * half.y, spoke.z * half.x};
    }
}

static void hull_feature(const Hull* hull, Vec3 direction, Feature* feature)
{
    int best = 0;
    for (int i = 1; i < hull->face_count; i++)
        if (vec3_dot(hull->planes[i].normal, direction) >
            vec3_dot(hull->planes[best].normal, direction))
            best = i;
    feature->normal = hull->planes[best].normal;
    feature->count = hull->ring_starts[best + 1] - hull->ring_starts[best];
    for (int i = 0; i < feature->count; i++)
        feature->points[i] = hull->corners[hull->rings[hull->ring_starts[best] + i]];
}

static void triangle_feature(const Geometry* triangle, Vec3 direction, Feature* feature)
{
    Vec3 normal = geometry_face(triangle, 0).normal;
    bool behind = vec3_dot(normal, direction) < 0;
    feature->normal = behind ? vec3_opposite(normal) : normal;
    feature->count = 3;
    for (int i = 0; i < 3; i++)
        feature->points[i] = triangle->corners[behind ? 2 - i : i];
}

void geometry_feature(const Geometry* geometry, Vec3 direction, Feature* feature)
{
    feature->normal = direction;
    if (geometry->kind == GEOMETRY_BOX)
        box_feature(geometry->half, direction, feature);
    else if (geometry->kind == GEOMETRY_CYLINDER)
        cylinder_feature(geometry->half, direction, feature);
    else if (geometry->kind == GEOMETRY_HULL)
        hull_feature(geometry->hull, direction, feature);
    else if (geometry->kind == GEOMETRY_TRIANGLE)
        triangle_feature(geometry, direction, feature);
    else
        line_feature(vec3_scale(direction, geometry->radius), geometry->half.y, feature);
}
