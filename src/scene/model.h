// Models: what an entity needs to be drawn.
#pragma once

#include "entity/entity.h"

/// Either may be 0, for no override.
typedef struct {
    Handle material, texture;
} PartOverride;

/// It only names its mesh, materials and textures. Any of them may have been destroyed since.
typedef struct {
    EntityIndex node;
    uint32_t place; ///< In the list of models.
    bool visible;
    Handle mesh, material;
    float color[4];
    float value[4];
    PartOverride* overrides; ///< One for each of the first `override_count` parts.
    uint32_t override_count;
} Model;

/// Returns a handle's model, or logs why not and returns NULL.
Model* model_get(Handle handle, const char* function);

/// Returns every model, oldest first. The list lasts until one is created or destroyed.
Model* const* model_list(size_t* count);
