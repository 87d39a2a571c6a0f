// Meshes from model files. This is a file apart so that only games that load them link the readers.
#include "assets/mesh_file.h"

#include "base/log.h"
#include "natiny/mesh.h"
#include "platform/file.h"
#include "resource/origin.h"
#include "resource/path.h"

#include <string.h>

void mesh_file_find_beside(const char* model_path, const char* name, Buffer* path)
{
    size_t folder_length = file_is_absolute(name) ? 0 : strlen(model_path);
    while (folder_length > 0 && !strchr("/\\", model_path[folder_length - 1]))
        folder_length--;
    buffer_append(path, model_path, folder_length);
    path_append(path, name);
}

static bool read_beside(void* userdata, const char* name, Buffer* contents, Error* error)
{
    const char* model_path = ((const MeshImporter*)userdata)->resource->path;
    if (!model_path)
        return error_set(error, "\"%s\" cannot be found, since a model from memory has no folder",
                         name);

    Buffer path = {0};
    mesh_file_find_beside(model_path, name, &path);
    bool read =
        path.failed ? error_out_of_memory(error) : resource_read(path.data, contents, error);
    buffer_free(&path);
    return read;
}

static void warn(void* userdata, const char* message)
{
    const MeshImporter* importer = userdata;
    log_warning(importer->function, "in \"%s\": %s", resource_name(importer->resource), message);
}

void mesh_import_start(MeshImporter* importer, const Resource* resource, const char* function)
{
    *importer = (MeshImporter){resource, function, {read_beside, warn, importer}};
}

bool mesh_import_finish(MeshImporter* importer, bool succeeded)
{
    mesh_images_free(&importer->images);
    return succeeded || log_error(importer->function, "cannot load \"%s\": %s",
                                  resource_name(importer->resource), importer->error.message);
}

// ---- Parts

static GpuSampler convert_sampler(GltfSampler sampler)
{
    static const GpuSampler wraps[] = {[GLTF_WRAP_REPEAT] = GPU_WRAP_REPEAT,
                                       [GLTF_WRAP_CLAMP] = GPU_WRAP_CLAMP,
                                       [GLTF_WRAP_MIRROR] = GPU_WRAP_MIRROR};
    return (sampler.min_nearest ? GPU_SAMPLER_MIN_NEAREST : 0) |
           (sampler.mag_nearest ? GPU_SAMPLER_MAG_NEAREST : 0) |
           GPU_SAMPLER_WRAPS(wraps[sampler.wrap_u], wraps[sampler.wrap_v]);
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

static bool add_part(MeshImporter* importer, const GltfPart* source, MeshData* data)
{
    static const MeshAlpha alphas[] = {[GLTF_ALPHA_OPAQUE] = MESH_ALPHA_OPAQUE,
                                       [GLTF_ALPHA_MASK] = MESH_ALPHA_MASK,
                                       [GLTF_ALPHA_BLEND] = MESH_ALPHA_BLEND};
    const GltfMaterial* material = &importer->images.model->materials[source->material];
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
        !mesh_images_get(&importer->images, map->image, opaque, &part.texture, &importer->error))
        return false;
    memcpy(part.color, material->color, sizeof part.color);
    if (opaque || (material->alpha == GLTF_ALPHA_MASK && !importer->keeps_masks))
        make_solid(&part, data->vertices.items + source->first_vertex, source->vertex_count);
    return array_push(&data->parts, part) || error_out_of_memory(&importer->error);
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
            v.position, v.normal, v.u, v.v, {v.color[0], v.color[1], v.color[2], v.color[3]},
            v.u1,       v.v1};
    }
    for (size_t i = 0; i < baked->indices.count; i++)
        data->indices.items[data->indices.count++] = baked->indices.items[i];
    return true;
}

bool mesh_import(MeshImporter* importer, const GltfBaked* baked, MeshData* data)
{
    bool converted = copy_geometry(data, baked, &importer->error);
    for (size_t i = 0; converted && i < baked->parts.count; i++)
        converted = add_part(importer, &baked->parts.items[i], data);
    return converted;
}

bool mesh_file_parse(MeshFile* file, const void* bytes, size_t size, const GltfHost* host,
                     Error* error)
{
    return gltf_load(&file->model, bytes, size, host, error) &&
           gltf_bake(&file->baked, &file->model, file->model.scene, host, error);
}

void mesh_file_free(MeshFile* file)
{
    for (size_t i = 0; file->decoded && i < file->model.image_count; i++)
        image_free(&file->decoded[i]);
    memory_free(file->decoded);
    gltf_baked_free(&file->baked);
    gltf_free(&file->model);
    file->decoded = NULL;
}

/// Fills `data`, or logs why not and leaves it empty. It parses the resource if `parsed` is NULL.
static bool load(MeshData* data, const Resource* resource, MeshFile* parsed, const char* function)
{
    *data = (MeshData){0};
    if (!resource)
        return false;

    MeshFile own = {0};
    MeshFile* file = parsed ? parsed : &own;
    MeshImporter importer;
    mesh_import_start(&importer, resource, function);
    importer.images = (MeshImages){&file->model, &importer.host, data, file->decoded};
    bool loaded = (parsed || mesh_file_parse(&own, resource->data, resource->size, &importer.host,
                                             &importer.error)) &&
                  mesh_import(&importer, &file->baked, data);
    mesh_file_free(&own);
    if (!loaded)
        mesh_data_free(data);
    return mesh_import_finish(&importer, loaded);
}

Handle mesh_file_adopt(MeshFile* file, const Resource* resource, const char* function)
{
    MeshData data;
    return load(&data, resource, file, function) ? mesh_adopt(&data, function) : 0;
}

NatinyMesh natiny_mesh_load(NatinyResource resource)
{
    MeshData data;
    bool loaded = gpu_check_started(__func__) &&
                  load(&data, resource_get(resource, __func__, 1), NULL, __func__);
    return loaded ? origin_note(mesh_adopt(&data, __func__), resource) : 0;
}

int natiny_mesh_reload(NatinyMesh handle, NatinyResource resource)
{
    Mesh* mesh = mesh_get(handle, __func__, 1);
    MeshData data;
    return mesh && load(&data, resource_get(resource, __func__, 2), NULL, __func__) &&
           mesh_replace(mesh, &data, __func__) && origin_note(handle, resource);
}
