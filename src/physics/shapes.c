// Making bodies, and adding shapes to them.
#include "physics/physics.h"

#include "assets/mesh.h"

static NatinyBody make_body(Geometry geometry, const char* function)
{
    return physics_adopt(dynamics_add_body(physics.world, geometry, 0), function);
}

NatinyBody natiny_physics_cube(float w, float h, float d)
{
    bool valid = physics_get_world(__func__) && physics_check_box((Vec3){w, h, d}, __func__);
    return valid ? make_body(geometry_box((Vec3){w, h, d}), __func__) : 0;
}

NatinyBody natiny_physics_sphere(float radius)
{
    bool valid = physics_get_world(__func__) && physics_check_size(radius, "the radius", __func__);
    return valid ? make_body(geometry_sphere(radius), __func__) : 0;
}

NatinyBody natiny_physics_capsule(float radius, float height)
{
    bool valid = physics_get_world(__func__) && physics_check_capsule(radius, height, __func__);
    return valid ? make_body(geometry_capsule(radius, height), __func__) : 0;
}

NatinyBody natiny_physics_cylinder(float radius, float height)
{
    bool valid = physics_get_world(__func__) && physics_check_round(radius, height, __func__);
    return valid ? make_body(geometry_cylinder(radius, height), __func__) : 0;
}

static PointList positions_of(const Mesh* mesh)
{
    _Static_assert(offsetof(GpuMeshVertex, position) == 0, "a vertex starts with its position");
    return (PointList){mesh->data.vertices.items, sizeof(GpuMeshVertex), mesh->data.vertices.count};
}

static bool wrap_mesh(Geometry* hull, NatinyMesh handle, const char* function, int argument)
{
    const Mesh* mesh = mesh_get(handle, function, argument);
    Error error;
    return mesh && (geometry_hull(hull, positions_of(mesh), &error) ||
                    log_error(function, "%s", error.message));
}

NatinyBody natiny_physics_hull(NatinyMesh mesh)
{
    Geometry hull = {0};
    return physics_get_world(__func__) && wrap_mesh(&hull, mesh, __func__, 1)
               ? make_body(hull, __func__)
               : 0;
}

NatinyBody natiny_physics_mesh(NatinyMesh handle)
{
    const Mesh* mesh = physics_get_world(__func__) ? mesh_get(handle, __func__, 1) : NULL;
    if (!mesh)
        return 0;
    if (mesh->data.primitive != GPU_TRIANGLES)
        return log_error(__func__, "the mesh is of lines or points, not triangles");
    Geometry geometry;
    Error error;
    if (!geometry_mesh(&geometry, positions_of(mesh), mesh->data.indices.items,
                       mesh->data.indices.count / 3, &error))
        return log_error(__func__, "%s", error.message);
    return make_body(geometry, __func__);
}

static NatinyBody make_terrain(const float* heights, uint32_t count, uint32_t columns, Vec3 size,
                               const char* function)
{
    if (!physics_get_world(function) || !physics_check_box(size, function))
        return 0;
    if (!heights || columns < 2 || count % columns || count / columns < 2)
        return log_error(function,
                         "%u heights do not make two or more rows of %u, which must be two or more",
                         heights ? count : 0, columns);
    Geometry geometry;
    Error error;
    if (!geometry_height_field(&geometry, heights, columns, count / columns, size.x, size.z,
                               &error))
        return log_error(function, "%s", error.message);
    return make_body(geometry, function);
}

NatinyBody natiny_physics_plane(float w, float d)
{
    return make_terrain((float[4]){0}, 4, 2, (Vec3){w, 1, d}, __func__);
}

NatinyBody natiny_physics_height_field(const float* heights, uint32_t count, uint32_t columns,
                                       float w, float d)
{
    return make_terrain(heights, count, columns, (Vec3){w, 1, d}, __func__);
}

// ---- More shapes

typedef struct {
    const BodyPart* part; ///< NULL if the call was refused.
    Pose local;
} Addition;

static Addition check_addition(NatinyBody body, Vec3 position, Vec3 euler, const char* function)
{
    const BodyPart* part = physics_get_part(body, function, 1);
    if (!part || !physics_check_point(position, "the position", function) ||
        !physics_check_vector(euler, "the rotation", function))
        return (Addition){0};
    if (physics_body(part)->character != DYNAMICS_NONE) {
        log_error(function, "a character has only its capsule");
        return (Addition){0};
    }
    return (Addition){part, {position, quat_from_euler(euler)}};
}

static bool add(Addition addition, Geometry geometry, const char* function)
{
    return dynamics_add_shape(physics.world, addition.part->body, geometry, addition.local) ||
           log_error(function, "out of memory");
}

bool natiny_physics_add_cube(NatinyBody body, float w, float h, float d, float x, float y, float z,
                             float rx, float ry, float rz)
{
    Addition addition = check_addition(body, (Vec3){x, y, z}, (Vec3){rx, ry, rz}, __func__);
    return addition.part && physics_check_box((Vec3){w, h, d}, __func__) &&
           add(addition, geometry_box((Vec3){w, h, d}), __func__);
}

bool natiny_physics_add_sphere(NatinyBody body, float radius, float x, float y, float z)
{
    Addition addition = check_addition(body, (Vec3){x, y, z}, VEC3_NULL, __func__);
    return addition.part && physics_check_size(radius, "the radius", __func__) &&
           add(addition, geometry_sphere(radius), __func__);
}

bool natiny_physics_add_capsule(NatinyBody body, float radius, float height, float x, float y,
                                float z, float rx, float ry, float rz)
{
    Addition addition = check_addition(body, (Vec3){x, y, z}, (Vec3){rx, ry, rz}, __func__);
    return addition.part && physics_check_capsule(radius, height, __func__) &&
           add(addition, geometry_capsule(radius, height), __func__);
}

bool natiny_physics_add_cylinder(NatinyBody body, float radius, float height, float x, float y,
                                 float z, float rx, float ry, float rz)
{
    Addition addition = check_addition(body, (Vec3){x, y, z}, (Vec3){rx, ry, rz}, __func__);
    return addition.part && physics_check_round(radius, height, __func__) &&
           add(addition, geometry_cylinder(radius, height), __func__);
}

bool natiny_physics_add_hull(NatinyBody body, NatinyMesh mesh, float x, float y, float z, float rx,
                             float ry, float rz)
{
    Addition addition = check_addition(body, (Vec3){x, y, z}, (Vec3){rx, ry, rz}, __func__);
    Geometry hull = {0};
    return addition.part && wrap_mesh(&hull, mesh, __func__, 2) && add(addition, hull, __func__);
}
