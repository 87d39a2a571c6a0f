// Meshes from model files. This is a file apart so that only games that load them link the readers.
#include "assets/mesh_images.h"

#include "base/log.h"
#include "natiny/mesh.h"
#include "platform/file.h"
#include "resource/origin.h"
#include "resource/path.h"
#include "resource/resource.h"

#include <string.h>

typedef struct {
    const Resource* resource;
    const char* function;
    GltfHost host;
    GltfModel model;
    MeshImages images;
    MeshData* data;
    Error error;
} Loader;

static bool read_beside(void* userdata, const char* name, Buffer* contents, Error* error)
{
    const char* model_path = ((const Loader*)userdata)->resource->path;
    if (!model_path)
        return error_set(error, "\"%s\" cannot be found, since a model from memory has no folder",
                         name);

    size_t folder_length = file_is_absolute(name) ? 0 : strlen(model_path);
    while (folder_length > 0 && !strchr("/\\", model_path[folder_length - 1]))
        folder_length--;
    Buffer path = {0};
    buffer_append(&path, model_path, folder_length);
    path_append(&path, name);
    bool read =
        path.failed ? error_out_of_memory(error) : resource_read(path.data, contents, error);
    buffer_free(&path);
    return read;
}

static void warn(void* userdata, const char* message)
{
    const Loader* loader = userdata;
    log_warning(loader->function, "in \"%s\": %s", resource_name(loader->resource), message);
}

// ---- Parts

static GpuSampler convert_sampler(GltfSampler sampler)
{
    static const GpuSampler wraps[] = {[GLTF_WRAP_REPEAT] = GPU_WRAP_REPEAT,
                                       [GLTF_WRAP_CLAMP] = GPU_WRAP_CLAMP,
                                       [GLTF_WRAP_MIRROR] = GPU_WRAP_MIRROR};
    return (sampler.min_nearest ? GPU_SAMPLER_MIN_NEAREST : 0) |
           (sampler.mag_nearest ? GPU_SAMPLER_MAG_NEAREST : 0) |
           wraps[sampler.wrap_u] << GPU_SAMPLER_WRAP_U_SHIFT |
           wraps[sampler.wrap_v] << GPU_SAMPLER_WRAP_V_SHIFT;
}

/// A part that does not blend must be solid, so its factor and vertices lose their alpha. A mask
/// tests the product of all three alphas, so those two move into the cutoff; vertices that differ
/// count as the most opaque of them.
static void make_solid(MeshPart* part, GpuMeshVertex* vertices, uint32_t count)
{
    uint8_t greatest = 0;
    for (uint32_t i = 0; i < count; i++) {
        greatest = MAX(greatest, vertices[i].color[3]);
        vertices[i].color[3] = 255;
    }
    const float above_any_alpha = 2;
    float alpha = part->color[3] * (greatest / 255.0F);
    if (part->alpha_cutoff > 0)
        part->alpha_cutoff =
            alpha >= part->alpha_cutoff ? part->alpha_cutoff / alpha : above_any_alpha;
    part->color[3] = 1;
}

static bool add_part(Loader* loader, const GltfPart* source)
{
    static const MeshAlpha alphas[] = {[GLTF_ALPHA_OPAQUE] = MESH_ALPHA_OPAQUE,
                                       [GLTF_ALPHA_MASK] = MESH_ALPHA_MASK,
                                       [GLTF_ALPHA_BLEND] = MESH_ALPHA_BLEND};
    const GltfMaterial* material = &loader->model.materials[source->material];
    const GltfMap* map = &material->maps[GLTF_MAP_COLOR];
    MeshPart part = {
        .first_index = source->first_index,
        .index_count = source->index_count,
        .sampler = convert_sampler(map->sampler),
        .alpha = alphas[material->alpha],
        .alpha_cutoff = material->alpha == GLTF_ALPHA_MASK ? material->alpha_cutoff : 0,
        .double_sided = material->double_sided,
    };
    bool opaque = material->alpha == GLTF_ALPHA_OPAQUE;
    if (map->image != GLTF_NONE &&
        !mesh_images_get(&loader->images, map->image, opaque, &part.texture, &loader->error))
        return false;
    memcpy(part.color, material->color, sizeof part.color);
    if (material->alpha != GLTF_ALPHA_BLEND)
        make_solid(&part, loader->data->vertices.items + source->first_vertex,
                   source->vertex_count);
    return array_push(&loader->data->parts, part) || error_out_of_memory(&loader->error);
}

static bool copy_geometry(MeshData* data, const GltfBaked* baked, Error* error)
{
    static const GpuPrimitive primitives[] = {
        [GLTF_POINTS] = GPU_POINTS, [GLTF_LINES] = GPU_LINES, [GLTF_TRIANGLES] = GPU_TRIANGLES};
    if (baked->vertices.count > MESH_MOST_VERTICES || baked->indices.count > MESH_MOST_INDICES)
        return error_set(error, "a mesh can have at most %d vertices and %d indices",
                         MESH_MOST_VERTICES, MESH_MOST_INDICES);
    if (!array_reserve(&data->vertices, baked->vertices.count) ||
        !array_reserve(&data->indices, baked->indices.count))
        return error_out_of_memory(error);

    data->primitive = primitives[baked->shape];
    for (size_t i = 0; i < baked->vertices.count; i++) {
        GltfVertex v = baked->vertices.items[i];
        data->vertices.items[data->vertices.count++] = (GpuMeshVertex){
            v.position, v.normal, v.u, v.v, {v.color[0], v.color[1], v.color[2], v.color[3]}};
    }
    for (size_t i = 0; i < baked->indices.count; i++)
        data->indices.items[data->indices.count++] = baked->indices.items[i];
    return true;
}

static bool convert(Loader* loader, const GltfBaked* baked)
{
    loader->images = (MeshImages){&loader->model, &loader->host, loader->data};
    bool converted = copy_geometry(loader->data, baked, &loader->error);
    for (size_t i = 0; converted && i < baked->parts.count; i++)
        converted = add_part(loader, &baked->parts.items[i]);
    mesh_images_free(&loader->images);
    return converted;
}

/// Fills `data`, or logs why not and leaves it empty.
static bool load(MeshData* data, NatinyResource handle, const char* function, int argument)
{
    *data = (MeshData){0};
    const Resource* resource = resource_get(handle, function, argument);
    if (!resource)
        return false;

    Loader loader = {resource, function, {read_beside, warn, &loader}, .data = data};
    GltfModel* model = &loader.model;
    GltfBaked baked = {0};
    bool loaded = gltf_load(model, resource->data, resource->size, &loader.host, &loader.error) &&
                  gltf_bake(&baked, model, model->scene, &loader.host, &loader.error) &&
                  convert(&loader, &baked);
    gltf_baked_free(&baked);
    gltf_free(model);
    if (loaded)
        return true;
    mesh_data_free(data);
    return log_error(function, "cannot load \"%s\": %s", resource_name(resource),
                     loader.error.message);
}

NatinyMesh natiny_mesh_load(NatinyResource resource)
{
    MeshData data;
    bool loaded = gpu_check_started(__func__) && load(&data, resource, __func__, 1);
    return loaded ? origin_note(mesh_adopt(&data, __func__), resource) : 0;
}

int natiny_mesh_reload(NatinyMesh handle, NatinyResource resource)
{
    Mesh* mesh = mesh_get(handle, __func__, 1);
    MeshData data;
    return mesh && load(&data, resource, __func__, 2) && mesh_replace(mesh, &data, __func__) &&
           origin_note(handle, resource);
}
