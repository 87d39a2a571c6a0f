// Casts, overlaps and debug lines.
#include "physics/physics.h"

/// `valid` is whether the geometry's sizes were.
static bool cast(bool valid, Geometry geometry, Vec3 origin, Vec3 direction, float distance,
                 uint32_t mask, NatinyRaycastHit* result, const char* function)
{
    if (result)
        *result = (NatinyRaycastHit){0};
    if (!valid || !physics_get_world(function) ||
        !physics_check_point(origin, "the origin", function) ||
        !physics_check_vector(direction, "the direction", function))
        return false;
    if (!isfinite(distance))
        return log_error(function, "the distance is NaN or infinite");

    Probe probe = {geometry, {origin, QUAT_IDENTITY}, mask};
    direction = vec3_normalize(direction);
    Hit hit;
    if (distance <= 0 || vec3_squared(direction) == 0 ||
        !dynamics_cast(physics.world, &probe, direction, MIN(distance, PHYSICS_MAX_VALUE), &hit))
        return false;
    if (result) {
        *result = (NatinyRaycastHit){dynamics_body(physics.world, hit.body)->user,
                                     .distance = hit.distance};
        vec3_store(hit.point, &result->x, &result->y, &result->z);
        vec3_store(hit.normal, &result->nx, &result->ny, &result->nz);
    }
    return true;
}

bool natiny_physics_raycast(float ox, float oy, float oz, float dx, float dy, float dz,
                            float max_distance, NatinyRaycastHit* hit)
{
    return cast(true, geometry_sphere(0), (Vec3){ox, oy, oz}, (Vec3){dx, dy, dz}, max_distance,
                NATINY_PHYSICS_ALL_LAYERS, hit, __func__);
}

bool natiny_physics_cast_ray(float ox, float oy, float oz, float dx, float dy, float dz,
                             float max_distance, uint32_t mask, NatinyRaycastHit* hit)
{
    return cast(true, geometry_sphere(0), (Vec3){ox, oy, oz}, (Vec3){dx, dy, dz}, max_distance,
                mask, hit, __func__);
}

bool natiny_physics_cast_sphere(float radius, float ox, float oy, float oz, float dx, float dy,
                                float dz, float max_distance, uint32_t mask, NatinyRaycastHit* hit)
{
    return cast(physics_check_size(radius, "the radius", __func__), geometry_sphere(radius),
                (Vec3){ox, oy, oz}, (Vec3){dx, dy, dz}, max_distance, mask, hit, __func__);
}

bool natiny_physics_cast_capsule(float radius, float height, float ox, float oy, float oz, float dx,
                                 float dy, float dz, float max_distance, uint32_t mask,
                                 NatinyRaycastHit* hit)
{
    return cast(physics_check_capsule(radius, height, __func__), geometry_capsule(radius, height),
                (Vec3){ox, oy, oz}, (Vec3){dx, dy, dz}, max_distance, mask, hit, __func__);
}

// ---- Overlaps

/// The caller's array, and how many items there are, whether or not they fit.
typedef struct {
    void* items;
    uint32_t capacity, count;
} Results;

static void list_body(void* context, const Hit* hit)
{
    Results* results = context;
    BodyPart* part = physics.parts.items[hit->body];
    if (part->last_query == physics.query_count)
        return;
    part->last_query = physics.query_count;
    if (results->items && results->count < results->capacity)
        ((NatinyBody*)results->items)[results->count] = physics_body(part)->user;
    results->count++;
}

static uint32_t overlap(bool valid, Geometry geometry, Vec3 center, uint32_t mask, Results results,
                        const char* function)
{
    if (!valid || !physics_get_world(function) ||
        !physics_check_point(center, "the centre", function))
        return 0;
    physics.query_count++;
    dynamics_overlap(physics.world, &(Probe){geometry, {center, QUAT_IDENTITY}, mask}, list_body,
                     &results);
    return results.count;
}

uint32_t natiny_physics_overlap_sphere(float radius, float x, float y, float z, uint32_t mask,
                                       NatinyBody* bodies, uint32_t capacity)
{
    return overlap(physics_check_size(radius, "the radius", __func__), geometry_sphere(radius),
                   (Vec3){x, y, z}, mask, (Results){bodies, capacity}, __func__);
}

uint32_t natiny_physics_overlap_capsule(float radius, float height, float x, float y, float z,
                                        uint32_t mask, NatinyBody* bodies, uint32_t capacity)
{
    return overlap(physics_check_capsule(radius, height, __func__),
                   geometry_capsule(radius, height), (Vec3){x, y, z}, mask,
                   (Results){bodies, capacity}, __func__);
}

uint32_t natiny_physics_overlap_cube(float w, float h, float d, float x, float y, float z,
                                     uint32_t mask, NatinyBody* bodies, uint32_t capacity)
{
    return overlap(physics_check_box((Vec3){w, h, d}, __func__), geometry_box((Vec3){w, h, d}),
                   (Vec3){x, y, z}, mask, (Results){bodies, capacity}, __func__);
}

// ---- Lines

typedef struct {
    void (*visit)(void* context, const NatinyPhysicsLine* line);
    void* context;
} Painter;

static void paint(void* context, Vec3 from, Vec3 to, LineKind kind)
{
    static const Vec3 colors[] = {
        [LINE_STATIC] = {0.6F, 0.6F, 0.6F}, [LINE_KINEMATIC] = {0.2F, 0.6F, 1},
        [LINE_AWAKE] = {0.2F, 1, 0.3F},     [LINE_ASLEEP] = {0.6F, 0.4F, 1},
        [LINE_SENSOR] = {1, 1, 0.2F},       [LINE_CONTACT] = {1, 0.15F, 0.15F},
        [LINE_JOINT] = {1, 0.6F, 0.1F}};
    const Painter* painter = context;
    Vec3 color = colors[kind];
    painter->visit(painter->context, &(NatinyPhysicsLine){from.x, from.y, from.z, to.x, to.y, to.z,
                                                          color.x, color.y, color.z});
}

void physics_outline(void (*visit)(void* context, const NatinyPhysicsLine* line), void* context,
                     const char* function)
{
    if (physics_get_world(function))
        dynamics_outline(physics.world, paint, &(Painter){visit, context});
}

static void list_line(void* context, const NatinyPhysicsLine* line)
{
    Results* results = context;
    if (results->items && results->count < results->capacity)
        ((NatinyPhysicsLine*)results->items)[results->count] = *line;
    results->count++;
}

uint32_t natiny_physics_get_lines(NatinyPhysicsLine* lines, uint32_t capacity)
{
    Results results = {lines, capacity};
    physics_outline(list_line, &results, __func__);
    return results.count;
}
