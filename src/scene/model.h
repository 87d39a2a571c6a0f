// Models: what an entity needs to be drawn.
#pragma once

#include "scene/rig.h"

/// Either may be 0, for no override.
typedef struct {
    Handle material, texture;
} PartOverride;

/// It only names its mesh, materials and textures. Any of them may have been destroyed since.
typedef struct {
    EntityIndex node;
    uint32_t place; ///< In the list of models.
    bool visible, shadows;
    Handle mesh, material;
    float color[4];
    float value[4];
    PartOverride* overrides; ///< One for each of the first `override_count` parts.
    uint32_t override_count;
    Rig* rig; ///< NULL unless the mesh is skinned or morphed. The model owns it.
} Model;

/// Returns a handle's model, or logs why not and returns NULL.
Model* model_get(Handle handle, const char* function);

/// Returns every model, oldest first. The list lasts until one is created or destroyed.
Model* const* model_list(size_t* count);

/// Returns a handle's model, or NULL, silently.
Model* model_find(Handle handle);

/// Returns a box that holds a model whose mesh has `bounds`. With a rig, it is that of its last
/// pose.
static inline Volume model_get_volume(const Model* model, const Bounds* bounds)
{
    return model->rig ? model->rig->pose.volume
                      : volume_from_bounds(bounds, &entity_get_world(model->node)->matrix);
}

/// Whether a model is inside out. With a rig, that too is as of its last pose.
static inline bool model_is_mirrored(const Model* model)
{
    return model->rig ? model->rig->pose.mirrored : entity_get_world(model->node)->mirrored;
}
