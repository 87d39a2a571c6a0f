// The generated meshes. Each is made of sheets: grids of vertices, in rows from the texture's top,
// that are seen from outside with u to the right.
#include "assets/mesh.h"

#include "base/log.h"
#include "natiny/mesh.h"

static void add_vertex(MeshData* data, Vec3 position, Vec3 normal, float u, float v)
{
    data->vertices.items[data->vertices.count++] =
        (GpuMeshVertex){position, normal, u, v, {255, 255, 255, 255}};
}

/// Leaves out a triangle with two corners in one place, as at a pole.
static void add_triangle(MeshData* data, uint32_t a, uint32_t b, uint32_t c)
{
    const uint32_t corners[3] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        Vec3 from = data->vertices.items[corners[i]].position;
        Vec3 to = data->vertices.items[corners[(i + 1) % 3]].position;
        if (from.x == to.x && from.y == to.y && from.z == to.z)
            return;
    }
    for (int i = 0; i < 3; i++)
        data->indices.items[data->indices.count++] = corners[i];
}

/// Joins the latest row of vertices to the one before it.
static void join_rows(MeshData* data, uint32_t columns)
{
    uint32_t below = (uint32_t)data->vertices.count - (columns + 1);
    uint32_t above = below - (columns + 1);
    for (uint32_t i = 0; i < columns; i++) {
        add_triangle(data, above + i, below + i, below + i + 1);
        add_triangle(data, above + i, below + i + 1, above + i + 1);
    }
}

/// Checks a shape's sizes, given their sum, and makes room for `rows` rows of `columns` quads in
/// `sheets` sheets.
static bool begin(MeshData* data, float sizes, uint64_t columns, uint64_t rows, uint64_t sheets,
                  const char* function)
{
    if (!gpu_check_started(function))
        return false;
    if (!isfinite(sizes)) {
        log_error(function, "a size is NaN or infinite");
        return false;
    }

    columns = MIN(columns, MESH_MOST_VERTICES); // Too many still, but the products cannot overflow.
    rows = MIN(rows, MESH_MOST_VERTICES);
    if (mesh_data_reserve(data, (columns + 1) * (rows + sheets), columns * rows * 6, function))
        return true;
    mesh_data_free(data);
    return false;
}

static NatinyMesh finish(MeshData* data, const char* function)
{
    data->parts.items[0].index_count = (uint32_t)data->indices.count;
    return mesh_adopt(data, function);
}

// ---- Flat sheets

static Vec3 stretch(Vec3 v, Vec3 size)
{
    return (Vec3){v.x * size.x, v.y * size.y, v.z * size.z};
}

/// Adds one face of a box. `right` and `down` are the unit axes along u and v.
static void add_face(MeshData* data, Vec3 size, Vec3 right, Vec3 down, uint32_t columns,
                     uint32_t rows)
{
    Vec3 normal = vec3_cross(down, right);
    for (uint32_t row = 0; row <= rows; row++) {
        for (uint32_t column = 0; column <= columns; column++) {
            float u = (float)column / (float)columns;
            float v = (float)row / (float)rows;
            Vec3 unit = vec3_add_scaled(vec3_add_scaled(vec3_scale(normal, 0.5F), right, u - 0.5F),
                                        down, v - 0.5F);
            add_vertex(data, stretch(unit, size), normal, u, v);
        }
        if (row > 0)
            join_rows(data, columns);
    }
}

NatinyMesh natiny_mesh_cube(float w, float h, float d, uint32_t subdiv)
{
    static const Vec3 faces[6][2] = {
        {{0, 0, -1}, {0, -1, 0}}, {{0, 0, 1}, {0, -1, 0}},  // +X, -X
        {{1, 0, 0}, {0, 0, 1}},   {{1, 0, 0}, {0, 0, -1}},  // +Y, -Y
        {{1, 0, 0}, {0, -1, 0}},  {{-1, 0, 0}, {0, -1, 0}}, // +Z, -Z
    };
    MeshData data = {0};
    subdiv = MAX(subdiv, 1);
    if (!begin(&data, w + h + d, subdiv, 6 * (uint64_t)subdiv, 6, __func__))
        return 0;
    for (size_t i = 0; i < COUNT_OF(faces); i++)
        add_face(&data, vec3_abs((Vec3){w, h, d}), faces[i][0], faces[i][1], subdiv, subdiv);
    return finish(&data, __func__);
}

NatinyMesh natiny_mesh_plane(float w, float d, uint32_t cols, uint32_t rows)
{
    MeshData data = {0};
    cols = MAX(cols, 1);
    rows = MAX(rows, 1);
    if (!begin(&data, w + d, cols, rows, 1, __func__))
        return 0;
    add_face(&data, vec3_abs((Vec3){w, 0, d}), (Vec3){1, 0, 0}, (Vec3){0, 0, 1}, cols, rows);
    return finish(&data, __func__);
}

// ---- Sheets turned about Y. Their seam is at -Z, so the middle of the texture faces +Z.

/// A point of the outline that is turned, and the normal there.
typedef struct {
    float radius, y;
    float outward, upward;
    float v;
} Ring;

static void add_ring(MeshData* data, Ring ring, uint32_t segments, bool joined)
{
    for (uint32_t i = 0; i <= segments; i++) {
        float u = (float)i / (float)segments;
        float sine;
        float cosine;
        sine_cosine_degrees(360 * u - 180, &sine, &cosine);
        add_vertex(data, (Vec3){ring.radius * sine, ring.y, ring.radius * cosine},
                   (Vec3){ring.outward * sine, ring.upward, ring.outward * cosine}, u, ring.v);
    }
    if (joined)
        join_rows(data, segments);
}

/// Adds a flat end that faces up or down, with the texture laid across it as on a cube.
static void add_cap(MeshData* data, float radius, float y, float upward, uint32_t segments)
{
    size_t first = data->vertices.count;
    add_ring(data, (Ring){upward > 0 ? 0 : radius, y, 0, upward}, segments, false);
    add_ring(data, (Ring){upward > 0 ? radius : 0, y, 0, upward}, segments, true);
    for (size_t i = first; radius > 0 && i < data->vertices.count; i++) {
        GpuMeshVertex* vertex = &data->vertices.items[i];
        vertex->u = 0.5F + vertex->position.x / radius / 2;
        vertex->v = 0.5F + vertex->position.z / radius / 2 * upward;
    }
}

/// Adds the rings of a sphere between two angles from its top. `v` runs over the same range.
static void add_dome(MeshData* data, float radius, float y, const float degrees[2],
                     const float v[2], uint32_t segments, uint32_t rings)
{
    for (uint32_t i = 0; i <= rings; i++) {
        float part = (float)i / (float)rings;
        Ring ring = {.v = v[0] + (v[1] - v[0]) * part};
        sine_cosine_degrees(degrees[0] + (degrees[1] - degrees[0]) * part, &ring.outward,
                            &ring.upward);
        ring.radius = radius * ring.outward;
        ring.y = y + radius * ring.upward;
        add_ring(data, ring, segments, data->vertices.count > 0);
    }
}

NatinyMesh natiny_mesh_sphere(float radius, uint32_t segments, uint32_t rings)
{
    MeshData data = {0};
    segments = MAX(segments, 3);
    rings = MAX(rings, 2);
    if (!begin(&data, radius, segments, rings, 1, __func__))
        return 0;
    add_dome(&data, MAX(radius, 0), 0, (float[]){0, 180}, (float[]){0, 1}, segments, rings);
    return finish(&data, __func__);
}

NatinyMesh natiny_mesh_capsule(float radius, float height, uint32_t segments, uint32_t rings)
{
    MeshData data = {0};
    segments = MAX(segments, 3);
    rings = MAX(rings, 1);
    if (!begin(&data, radius + height, segments, 2 * (uint64_t)rings + 1, 1, __func__))
        return 0;

    radius = MAX(radius, 0);
    float side = MAX(height - 2 * radius, 0);
    float arc = radius * 1.57079633F;
    float shoulder = arc > 0 ? arc / (2 * arc + side) : 0; // Where v is when the top dome ends.
    add_dome(&data, radius, side / 2, (float[]){0, 90}, (float[]){0, shoulder}, segments, rings);
    add_dome(&data, radius, -side / 2, (float[]){90, 180}, (float[]){1 - shoulder, 1}, segments,
             rings);
    return finish(&data, __func__);
}

/// A cylinder, or with a `top_radius` of 0 a cone.
static NatinyMesh make_frustum(float top_radius, float radius, float height, uint32_t segments,
                               const char* function)
{
    MeshData data = {0};
    segments = MAX(segments, 3);
    if (!begin(&data, radius + height, segments, 3, 3, function))
        return 0;

    top_radius = MAX(top_radius, 0);
    radius = MAX(radius, 0);
    height = MAX(height, 0);
    Vec3 slope = vec3_normalize((Vec3){height, radius - top_radius, 0});
    add_ring(&data, (Ring){top_radius, height / 2, slope.x, slope.y, 0}, segments, false);
    add_ring(&data, (Ring){radius, -height / 2, slope.x, slope.y, 1}, segments, true);
    if (top_radius > 0)
        add_cap(&data, top_radius, height / 2, 1, segments);
    add_cap(&data, radius, -height / 2, -1, segments);
    return finish(&data, function);
}

NatinyMesh natiny_mesh_cylinder(float radius, float height, uint32_t segments)
{
    return make_frustum(radius, radius, height, segments, __func__);
}

NatinyMesh natiny_mesh_cone(float radius, float height, uint32_t segments)
{
    return make_frustum(0, radius, height, segments, __func__);
}
