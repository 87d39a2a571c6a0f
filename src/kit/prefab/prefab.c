// Loads model files as prefabs.
#include "kit/prefab/prefab.h"

#include "assets/material.h"
#include "base/hooks.h"
#include "base/log.h"
#include "natiny/mesh.h"
#include "natiny/prefab.h"
#include "resource/origin.h"

#include <stdio.h>

Pool prefab_pool = {.kind = HANDLE_PREFAB};

static void release(Prefab* prefab)
{
    for (uint32_t i = 0; prefab->meshes && i < prefab->outline.model.mesh_count; i++) {
        PrefabMesh* mesh = &prefab->meshes[i];
        if (pool_find(&mesh_pool, mesh->handle))
            natiny_mesh_destroy(mesh->handle);
        gpu_texture_destroy(mesh->deformation.texture);
        gltf_deformation_free(&mesh->deformation.layout);
    }
    for (uint32_t i = 0; prefab->materials && i < prefab->material_count; i++) {
        if (material_find(prefab->materials[i].handle))
            natiny_material_destroy(prefab->materials[i].handle);
        memory_free(prefab->materials[i].name);
    }
    mesh_data_free(&prefab->images);
    gltf_free(&prefab->outline.model);
    pool_remove(&prefab_pool, prefab->handle);
    memory_free(prefab->meshes);
    memory_free(prefab->materials);
    memory_free(prefab->numbers);
    memory_free(prefab->shares);
    memory_free(prefab->sample);
    memory_free(prefab);
}

static void shut_down(void)
{
    POOL_EACH (Prefab, prefab, &prefab_pool)
        release(prefab);
    pool_free(&prefab_pool);
}

// ---- Meshes

/// Moves the vectors to the GPU.
static bool upload_deformation(Deformation* deformation, size_t vertex_count, Error* error)
{
    GltfDeformation* layout = &deformation->layout;
    size_t count = vertex_count * layout->stride;
    size_t rows = (count + NSL_POSE_WIDTH - 1) / NSL_POSE_WIDTH;
    if (rows > gpu_get_limits()->texture_side)
        return error_set(error,
                         "a mesh of %zu vertices and %u morph targets is too large for this GPU",
                         vertex_count, layout->target_count);

    deformation->texture = gpu_texture_create(
        (GpuTextureInfo){NSL_POSE_WIDTH, (uint32_t)rows, GPU_FORMAT_RGBA32F, 1, 1}, error);
    bool uploaded =
        deformation->texture &&
        gpu_texture_upload_vectors(deformation->texture, 0, layout->vectors, count, error);
    memory_free(layout->vectors);
    layout->vectors = NULL;
    return uploaded;
}

static bool give_materials(Prefab* prefab, MeshImporter* importer, const GltfBaked* baked,
                           MeshData* data)
{
    for (size_t i = 0; i < baked->parts.count; i++) {
        uint32_t index = baked->parts.items[i].material;
        const GltfMaterial* source = &importer->images.model->materials[index];
        PrefabMaterial* material = &prefab->materials[index];
        if (!material->handle) {
            material->name = memory_copy(source->name, strlen(source->name));
            if (!material->name)
                return error_out_of_memory(&importer->error);
            material->handle = prefab_make_material(importer, source);
            if (!material->handle)
                return false;
        }
        data->parts.items[i].material = material->handle;
    }
    return true;
}

static bool add_mesh(Prefab* prefab, MeshImporter* importer, uint32_t index, uint64_t* spent)
{
    Error* error = &importer->error;
    PrefabMesh* mesh = &prefab->meshes[index];
    Deformation* deformation = &mesh->deformation;
    deformation->target_names = prefab->outline.model.meshes[index].target_names;

    GltfBaked baked;
    MeshData data = {0};
    bool added = gltf_bake_mesh(&baked, &deformation->layout, importer->images.model, index, spent,
                                &importer->host, error) &&
                 mesh_import(importer, &baked, &data) &&
                 give_materials(prefab, importer, &baked, &data) &&
                 (!deformation->layout.stride ||
                  upload_deformation(deformation, baked.vertices.count, error));
    gltf_baked_free(&baked);
    if (!added) {
        mesh_data_free(&data);
        return false;
    }
    mesh->handle = mesh_adopt(&data, importer->function);
    return mesh->handle || error_set(error, "a mesh could not be made");
}

static bool add_meshes(Prefab* prefab, MeshImporter* importer)
{
    uint64_t spent = 0;
    const GltfOutline* outline = &prefab->outline;
    for (uint32_t i = 0; i < outline->shown_count; i++) {
        uint32_t mesh = outline->model.nodes[outline->shown[i]].mesh;
        if (mesh != GLTF_NONE && !prefab->meshes[mesh].handle &&
            importer->images.model->meshes[mesh].primitive_count > 0 &&
            !add_mesh(prefab, importer, mesh, &spent))
            return false;
    }
    return true;
}

// ---- Loading

static bool make_lists(Prefab* prefab, const GltfModel* model, Error* error)
{
    uint32_t widest = 4;
    for (uint32_t i = 0; i < model->mesh_count; i++)
        widest = MAX(widest, model->meshes[i].target_count);

    prefab->material_count = model->material_count;
    prefab->meshes = memory_zeroed(model->mesh_count, sizeof *prefab->meshes);
    prefab->materials = memory_zeroed(model->material_count, sizeof *prefab->materials);
    prefab->numbers = memory_zeroed(model->animation_count, sizeof *prefab->numbers);
    prefab->shares = memory_zeroed(model->node_count, sizeof *prefab->shares);
    prefab->sample = memory_zeroed(widest, sizeof *prefab->sample);
    if (!prefab->meshes || !prefab->materials || !prefab->numbers || !prefab->shares ||
        !prefab->sample)
        return error_out_of_memory(error);

    for (uint32_t i = 0; i < model->animation_count; i++) {
        GltfAnimation* animation = &prefab->outline.model.animations[i];
        snprintf(prefab->numbers[i], sizeof *prefab->numbers, "%u", i);
        if (!*animation->name)
            animation->name = prefab->numbers[i];
    }
    return true;
}

static bool load(Prefab* prefab, const Resource* resource, const char* function)
{
    GltfModel model = {0};
    MeshImporter importer;
    mesh_import_start(&importer, resource, function);
    importer.images = (MeshImages){&model, &importer.host, &prefab->images};
    importer.keeps_masks = true;

    Error* error = &importer.error;
    bool loaded = gltf_load(&model, resource->data, resource->size, &importer.host, error) &&
                  gltf_outline(&prefab->outline, &model, error) &&
                  make_lists(prefab, &model, error) && add_meshes(prefab, &importer);
    gltf_free(&model);
    return mesh_import_finish(&importer, loaded);
}

NatinyPrefab natiny_prefab_load(NatinyResource handle)
{
    const Resource* resource =
        gpu_check_started(__func__) ? resource_get(handle, __func__, 1) : NULL;
    if (!resource)
        return 0;
    hooks_set(HOOK_PREFABS, (Hooks){.shutdown = shut_down});
    Handle made;
    Prefab* prefab = pool_create(&prefab_pool, sizeof *prefab, &made);
    if (!prefab)
        return log_error(__func__, "out of memory");

    prefab->handle = made;
    if (load(prefab, resource, __func__))
        return origin_note(prefab->handle, handle);
    release(prefab);
    return 0;
}

void natiny_prefab_destroy(NatinyPrefab handle)
{
    Prefab* prefab = pool_get(&prefab_pool, handle, __func__, 1);
    if (prefab)
        release(prefab);
}

NatinyMaterial natiny_prefab_get_material(NatinyPrefab handle, const char* name)
{
    const Prefab* prefab = pool_get(&prefab_pool, handle, __func__, 1);
    if (prefab && !name)
        return log_error(__func__, "the name is NULL");
    for (uint32_t i = 0; prefab && i < prefab->material_count; i++)
        if (material_find(prefab->materials[i].handle) &&
            strcmp(prefab->materials[i].name, name) == 0)
            return prefab->materials[i].handle;
    return 0;
}
