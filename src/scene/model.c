// Models behind handles.
#include "scene/model.h"

#include "assets/material.h"
#include "assets/mesh.h"
#include "base/hooks.h"
#include "base/log.h"
#include "natiny/model.h"

#include <string.h>

static struct {
    ARRAY(Model*) list; ///< Oldest first, with a NULL where one has been destroyed.
    size_t gaps;
} models;

static void close_gaps(void)
{
    size_t kept = 0;
    for (size_t i = 0; i < models.list.count; i++) {
        Model* model = models.list.items[i];
        if (model) {
            model->place = (uint32_t)kept;
            models.list.items[kept++] = model;
        }
    }
    models.list.count = kept;
    models.gaps = 0;
}

Model* const* model_list(size_t* count)
{
    if (models.gaps)
        close_gaps();
    *count = models.list.count;
    return models.list.items;
}

static void destroy(void* part)
{
    Model* model = part;
    models.list.items[model->place] = NULL;
    if (++models.gaps > models.list.count / 2)
        close_gaps();
    memory_free(model->overrides);
    memory_free(model->rig);
    memory_free(model);
}

static const EntityClass model_class = {"a model", destroy};

Model* model_get(Handle handle, const char* function)
{
    return entity_get_part(handle, &model_class, function, 1);
}

Model* model_find(Handle handle)
{
    return entity_find_part(handle, &model_class);
}

static void shut_down(void)
{
    array_free(&models.list);
    models.gaps = 0;
}

NatinyModel natiny_model_create(void)
{
    hooks_set(HOOK_SCENE, (Hooks){.shutdown = shut_down});
    Model* model = array_reserve(&models.list, 1) ? memory_alloc(sizeof *model) : NULL;
    if (!model)
        return log_error(__func__, "out of memory");
    Handle handle = entity_create(&model_class, model, __func__);
    if (!handle) {
        memory_free(model);
        return 0;
    }
    *model = (Model){entity_index(handle), (uint32_t)models.list.count, true, true,
                     .color = {1, 1, 1, 1}};
    models.list.items[models.list.count++] = model;
    return handle;
}

void natiny_model_destroy(NatinyModel handle)
{
    const Model* model = model_get(handle, __func__);
    if (model)
        entity_destroy(model->node);
}

void natiny_model_set_mesh(NatinyModel handle, NatinyMesh mesh)
{
    Model* model = model_get(handle, __func__);
    if (!model || (mesh && !mesh_get(mesh, __func__, 2)))
        return;
    model->mesh = mesh;
    model->override_count = 0;
    memory_free(model->rig);
    model->rig = NULL;
}

NatinyMesh natiny_model_get_mesh(NatinyModel handle)
{
    const Model* model = model_get(handle, __func__);
    return model && pool_find(&mesh_pool, model->mesh) ? model->mesh : 0;
}

void natiny_model_set_material(NatinyModel handle, NatinyMaterial material)
{
    Model* model = model_get(handle, __func__);
    if (model && (!material || pool_get(&material_pool, material, __func__, 2)))
        model->material = material;
}

/// Returns a part's overrides, making room for them, or logs and returns NULL.
static PartOverride* get_override(NatinyModel handle, uint32_t part, const char* function)
{
    Model* model = model_get(handle, function);
    if (!model)
        return NULL;
    const Mesh* mesh = pool_find(&mesh_pool, model->mesh);
    size_t count = mesh ? mesh->data.parts.count : 0;
    if (part >= count) {
        log_error(function, "there is no part %u: the model's mesh has %zu, and they count from 0",
                  part, count);
        return NULL;
    }

    if (part >= model->override_count) {
        PartOverride* grown = memory_resize(model->overrides, count * sizeof *grown);
        if (!grown) {
            log_error(function, "out of memory");
            return NULL;
        }
        memset(grown + model->override_count, 0, (count - model->override_count) * sizeof *grown);
        model->overrides = grown;
        model->override_count = (uint32_t)count;
    }
    return &model->overrides[part];
}

void natiny_model_set_part_material(NatinyModel handle, uint32_t part, NatinyMaterial material)
{
    PartOverride* override = get_override(handle, part, __func__);
    if (override && (!material || pool_get(&material_pool, material, __func__, 3)))
        override->material = material;
}

void natiny_model_set_part_texture(NatinyModel handle, uint32_t part, NatinyTexture texture)
{
    PartOverride* override = get_override(handle, part, __func__);
    if (override && (!texture || texture_get(texture, __func__, 3)))
        override->texture = texture;
}

static void set_four(float* kept, const float given[4], const char* function)
{
    if (isfinite(given[0] + given[1] + given[2] + given[3]))
        memcpy(kept, given, sizeof(float[4]));
    else
        log_error(function, "an argument is NaN or infinite");
}

void natiny_model_set_color(NatinyModel handle, float r, float g, float b, float a)
{
    Model* model = model_get(handle, __func__);
    if (model)
        set_four(model->color, (float[]){r, g, b, a}, __func__);
}

void natiny_model_set_value(NatinyModel handle, float x, float y, float z, float w)
{
    Model* model = model_get(handle, __func__);
    if (model)
        set_four(model->value, (float[]){x, y, z, w}, __func__);
}

void natiny_model_set_visible(NatinyModel handle, bool visible)
{
    Model* model = model_get(handle, __func__);
    if (model)
        model->visible = visible;
}

bool natiny_model_get_visible(NatinyModel handle)
{
    const Model* model = model_get(handle, __func__);
    return model && model->visible;
}

void natiny_model_set_shadows(NatinyModel handle, bool shadows)
{
    Model* model = model_get(handle, __func__);
    if (model)
        model->shadows = shadows;
}

// ---- Morph targets

static uint32_t count_morphs(const Model* model)
{
    return model && model->rig && pool_find(&mesh_pool, model->mesh) ? model->rig->target_count : 0;
}

/// Returns the rig of a model that has a morph target `index`, or logs why not and returns NULL.
static Rig* get_morphed(NatinyModel handle, uint32_t index, const char* function)
{
    const Model* model = model_get(handle, function);
    if (model && index >= count_morphs(model))
        log_error(function, "there is no morph target %u: the model has %u, and they count from 0",
                  index, count_morphs(model));
    return model && index < count_morphs(model) ? model->rig : NULL;
}

uint32_t natiny_model_get_morph_count(NatinyEntity node)
{
    return entity_get(node, __func__, 1) == ENTITY_NONE ? 0 : count_morphs(model_find(node));
}

const char* natiny_model_get_morph_name(NatinyModel handle, uint32_t index)
{
    const Rig* rig = get_morphed(handle, index, __func__);
    return rig ? rig->deformation->target_names[index] : "";
}

void natiny_model_set_morph(NatinyModel handle, uint32_t index, float weight)
{
    Rig* rig = get_morphed(handle, index, __func__);
    if (rig && isfinite(weight))
        rig->weights[index] = weight;
    else if (rig)
        log_error(__func__, "the weight is NaN or infinite");
}

float natiny_model_get_morph(NatinyModel handle, uint32_t index)
{
    const Rig* rig = get_morphed(handle, index, __func__);
    return rig ? rig->weights[index] : 0;
}

// ---- Bounds

/// Returns a box around the models from `root` down.
static Bounds find_bounds(EntityIndex root)
{
    if (root == ENTITY_NONE)
        return (Bounds){0};

    Vec3 origin = entity_get_world(root)->matrix.origin;
    Bounds bounds = {origin, origin};
    bool first = true;
    for (EntityIndex at = root; at != ENTITY_NONE; at = entity_walk(at, root, true)) {
        const Model* model = model_find(entity_handle(at));
        const Mesh* mesh = model ? pool_find(&mesh_pool, model->mesh) : NULL;
        if (!mesh)
            continue;
        if (model->rig)
            rig_pose(model->rig, at, &mesh->bounds, NULL);
        Volume volume = model_get_volume(model, &mesh->bounds);
        bounds = bounds_add_volume(first ? (Bounds){volume.center, volume.center} : bounds, volume);
        first = false;
    }
    return bounds;
}

void natiny_entity_get_bounds(NatinyEntity node, float* min_x, float* min_y, float* min_z,
                              float* max_x, float* max_y, float* max_z)
{
    Bounds bounds = find_bounds(entity_get(node, __func__, 1));
    vec3_store(bounds.low, min_x, min_y, min_z);
    vec3_store(bounds.high, max_x, max_y, max_z);
}
