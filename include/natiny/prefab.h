// Prefabs: model files kept as they were authored, to be spawned any number of times as trees of
// entities with their names, lit materials, skins, lights, cameras and animations.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A model file, ready to be spawned.
typedef uint64_t NatinyPrefab;

/// Loads a glTF, GLB or Wavefront OBJ file. Files that it refers to are found beside it.
/// @raises
NatinyPrefab natiny_prefab_load(NatinyResource resource);

/// Frees a prefab with its meshes, materials and textures. What was spawned from it remains, but
/// shows nothing and stops moving.
void natiny_prefab_destroy(NatinyPrefab prefab);

/// Makes an entity for each node of the file's scene, and returns one more, which they hang from
/// and which plays their animations. `natiny_entity_find` finds a node or a bone by its name, and
/// what is given a bone as its parent follows it. `natiny_entity_destroy` removes them all.
/// @default parent=0
/// @raises
NatinyEntity natiny_prefab_spawn(NatinyPrefab prefab, NatinyEntity parent);

/// Returns the first of a prefab's materials that has a name, or 0. All that is spawned shares it,
/// and it has the uniforms of `natiny_preset_pbr`.
/// @as return=optional
NatinyMaterial natiny_prefab_get_material(NatinyPrefab prefab, const char* name);

#ifdef __cplusplus
}
#endif
