// Meshes behind handles, and those that games make from their own vertices.
#include "assets/mesh.h"

#include "base/hooks.h"
#include "base/log.h"
#include "natiny/mesh.h"

_Static_assert(GPU_LINES == NATINY_PRIMITIVE_LINES && GPU_POINTS == NATINY_PRIMITIVE_POINTS,
               "primitives pass between the two unchanged");

Pool mesh_pool = {.kind = HANDLE_MESH};

/// What the latest update replaced in a dynamic mesh. The next is built in it, to allocate nothing.
static MeshData spare;

void mesh_data_free(MeshData* data)
{
    for (size_t i = 0; i < data->textures.count; i++)
        texture_release(data->textures.items[i]);
    array_free(&data->vertices);
    array_free(&data->indices);
    array_free(&data->parts);
    array_free(&data->textures);
}

bool mesh_data_reserve(MeshData* data, uint64_t vertices, uint64_t indices, const char* function)
{
    if (vertices > MESH_MOST_VERTICES || indices > MESH_MOST_INDICES)
        return log_error(function, "a mesh can have at most %d vertices and %d indices",
                         MESH_MOST_VERTICES, MESH_MOST_INDICES);

    data->vertices.count = data->indices.count = data->parts.count = 0;
    MeshPart part = {
        .index_count = (uint32_t)indices, .sampler = MESH_SAMPLER, .color = {1, 1, 1, 1}};
    return (array_reserve(&data->vertices, vertices) && array_reserve(&data->indices, indices) &&
            array_push(&data->parts, part)) ||
           log_error(function, "out of memory");
}

static void release(Mesh* mesh)
{
    gpu_buffer_destroy(mesh->vertex_buffer);
    gpu_buffer_destroy(mesh->index_buffer);
    gpu_buffer_destroy(mesh->spare_buffer);
    mesh_data_free(&mesh->data);
    pool_remove(&mesh_pool, mesh->handle);
    memory_free(mesh);
}

static void shut_down(void)
{
    POOL_EACH (Mesh, mesh, &mesh_pool)
        release(mesh);
    pool_free(&mesh_pool);
    mesh_data_free(&spare);
}

static void measure(Mesh* mesh)
{
    const MeshData* data = &mesh->data;
    Vec3 first = data->vertices.count ? data->vertices.items[0].position : (Vec3){0, 0, 0};
    mesh->bounds = (Bounds){first, first};
    mesh->translucent = false;
    for (size_t i = 0; i < data->vertices.count; i++) {
        const GpuMeshVertex* vertex = &data->vertices.items[i];
        mesh->bounds.low = vec3_min(mesh->bounds.low, vertex->position);
        mesh->bounds.high = vec3_max(mesh->bounds.high, vertex->position);
        mesh->translucent |= vertex->color[3] < 255;
    }
}

/// Uploads `data` and swaps it with the mesh's own, or logs and changes nothing.
static bool exchange(Mesh* mesh, MeshData* data, const char* function)
{
    // The vertices go to the spare buffer, so that a failure with the indices leaves the old ones.
    Error error;
    size_t vertex_size = data->vertices.count * sizeof *data->vertices.items;
    size_t index_size = data->indices.count * sizeof *data->indices.items;
    uint8_t corner_size = data->primitive == GPU_TRIANGLES ? sizeof *data->indices.items : 0;
    if (!gpu_buffer_write(&mesh->spare_buffer, (GpuBufferUse){false, mesh->dynamic},
                          data->vertices.items, vertex_size, &error) ||
        !gpu_buffer_write(&mesh->index_buffer, (GpuBufferUse){true, mesh->dynamic, corner_size},
                          data->indices.items, index_size, &error))
        return log_error(function, "%s", error.message);

    GpuBuffer* old_buffer = mesh->vertex_buffer;
    mesh->vertex_buffer = mesh->spare_buffer;
    mesh->spare_buffer = mesh->dynamic ? old_buffer : NULL;
    if (!mesh->dynamic)
        gpu_buffer_destroy(old_buffer);

    MeshData old = mesh->data;
    mesh->data = *data;
    *data = old;
    measure(mesh);
    return true;
}

bool mesh_replace(Mesh* mesh, MeshData* data, const char* function)
{
    bool replaced = exchange(mesh, data, function);
    mesh_data_free(data);
    return replaced;
}

Handle mesh_adopt(MeshData* data, const char* function)
{
    hooks_set(HOOK_MESHES, (Hooks){.shutdown = shut_down});
    Handle handle;
    Mesh* mesh = pool_create(&mesh_pool, sizeof *mesh, &handle);
    if (!mesh) {
        mesh_data_free(data);
        return log_error(function, "out of memory");
    }
    mesh->handle = handle;
    if (mesh_replace(mesh, data, function))
        return handle;
    release(mesh);
    return 0;
}

// ---- From a game's vertices

typedef struct {
    const NatinyVertex* vertices;
    uint32_t vertex_count;
    const uint32_t* indices;
    uint32_t index_count;
} Given;

static bool copy_vertices(MeshData* data, const Given* given, const char* function)
{
    for (uint32_t i = 0; i < given->vertex_count; i++) {
        const NatinyVertex* v = &given->vertices[i];
        if (!isfinite(v->x + v->y + v->z + v->nx + v->ny + v->nz + v->u + v->v + v->r + v->g +
                      v->b + v->a))
            return log_error(function, "vertex %u, counting from 0, has a NaN or an infinity", i);
        data->vertices.items[data->vertices.count++] = (GpuMeshVertex){
            {v->x, v->y, v->z},
            {v->nx, v->ny, v->nz},
            v->u,
            v->v,
            {unit_to_byte(v->r), unit_to_byte(v->g), unit_to_byte(v->b), unit_to_byte(v->a)}};
    }
    return true;
}

static bool lacks_normal(const NatinyVertex* vertex)
{
    return vertex->nx == 0 && vertex->ny == 0 && vertex->nz == 0;
}

/// Gives each vertex that lacks a normal the mean of its triangles', weighted by their areas.
static void complete_normals(MeshData* data, const Given* given)
{
    GpuMeshVertex* vertices = data->vertices.items;
    for (size_t i = 0; data->primitive == GPU_TRIANGLES && i < data->indices.count; i += 3) {
        const uint32_t* corners = &data->indices.items[i];
        Vec3 a = vertices[corners[0]].position;
        Vec3 normal = vec3_cross(vec3_sub(vertices[corners[1]].position, a),
                                 vec3_sub(vertices[corners[2]].position, a));
        for (int corner = 0; corner < 3; corner++)
            if (lacks_normal(&given->vertices[corners[corner]]))
                vertices[corners[corner]].normal =
                    vec3_add(vertices[corners[corner]].normal, normal);
    }
    for (size_t i = 0; i < data->vertices.count; i++)
        if (lacks_normal(&given->vertices[i]))
            vertices[i].normal = vec3_normalize(vertices[i].normal);
}

static bool build(MeshData* data, const Given* given, const char* function)
{
    uint32_t count = given->index_count ? given->index_count : given->vertex_count;
    uint32_t corners = 3 - data->primitive;
    if ((given->vertex_count && !given->vertices) || (given->index_count && !given->indices))
        return log_error(function, "an array is NULL, but its count is not 0");
    if (count % corners)
        return log_error(function, "%u %s are not a multiple of %u", count,
                         given->index_count ? "indices" : "vertices", corners);
    if (!mesh_data_reserve(data, given->vertex_count, count, function) ||
        !copy_vertices(data, given, function))
        return false;

    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = given->index_count ? given->indices[i] : i;
        if (index >= given->vertex_count)
            return log_error(function,
                             "an index is %u, but there are %u vertices and they count from 0",
                             index, given->vertex_count);
        data->indices.items[data->indices.count++] = index;
    }
    complete_normals(data, given);
    return true;
}

NatinyMesh natiny_mesh_create(const NatinyVertex* vertices, uint32_t vertex_count,
                              const uint32_t* indices, uint32_t index_count, uint32_t primitive)
{
    if (!gpu_check_started(__func__))
        return 0;
    if (primitive > NATINY_PRIMITIVE_POINTS)
        return log_error(__func__, "%u is not a NATINY_PRIMITIVE_* constant", primitive);

    MeshData data = {.primitive = (GpuPrimitive)primitive};
    if (build(&data, &(Given){vertices, vertex_count, indices, index_count}, __func__))
        return mesh_adopt(&data, __func__);
    mesh_data_free(&data);
    return 0;
}

bool natiny_mesh_upload(NatinyMesh handle, const NatinyVertex* vertices, uint32_t vertex_count,
                        const uint32_t* indices, uint32_t index_count)
{
    Mesh* mesh = mesh_get(handle, __func__, 1);
    if (!mesh)
        return false;

    spare.primitive = mesh->data.primitive;
    bool updated =
        build(&spare, &(Given){vertices, vertex_count, indices, index_count}, __func__) &&
        exchange(mesh, &spare, __func__);
    if (!mesh->dynamic || spare.textures.count)
        mesh_data_free(&spare);
    return updated;
}

// ---- The rest

void natiny_mesh_set_dynamic(NatinyMesh handle, bool dynamic)
{
    Mesh* mesh = mesh_get(handle, __func__, 1);
    if (mesh)
        mesh->dynamic = dynamic;
}

void natiny_mesh_destroy(NatinyMesh handle)
{
    Mesh* mesh = mesh_get(handle, __func__, 1);
    if (mesh)
        release(mesh);
}

uint32_t natiny_mesh_get_part_count(NatinyMesh handle)
{
    const Mesh* mesh = mesh_get(handle, __func__, 1);
    return mesh ? (uint32_t)mesh->data.parts.count : 0;
}

NatinyTexture natiny_mesh_get_part_texture(NatinyMesh handle, uint32_t index)
{
    const Mesh* mesh = mesh_get(handle, __func__, 1);
    const Texture* texture =
        mesh && index < mesh->data.parts.count ? mesh->data.parts.items[index].texture : NULL;
    return texture ? texture->handle : 0;
}

void natiny_mesh_get_bounds(NatinyMesh handle, float* min_x, float* min_y, float* min_z,
                            float* max_x, float* max_y, float* max_z)
{
    const Mesh* mesh = mesh_get(handle, __func__, 1);
    Bounds bounds = mesh ? mesh->bounds : (Bounds){0};
    vec3_store(bounds.low, min_x, min_y, min_z);
    vec3_store(bounds.high, max_x, max_y, max_z);
}
