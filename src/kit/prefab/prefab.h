// Prefabs, and the trees of entities that are spawned from them.
#pragma once

#include "assets/mesh_file.h"
#include "scene/model.h"

typedef struct {
    Handle handle; ///< 0 if no node shows it, or it has nothing to show.
    Deformation deformation;
} PrefabMesh;

typedef struct {
    Handle handle; ///< 0 if nothing uses it. The game may have destroyed it.
    char* name;
} PrefabMaterial;

typedef struct {
    Handle handle;
    GltfOutline outline;
    PrefabMesh* meshes; ///< One for each of the outline's.
    PrefabMaterial* materials;
    uint32_t material_count;
    MeshData images;     ///< Only its textures, which the meshes and materials share.
    char (*numbers)[12]; ///< For each animation, what it is called if it has no name.
    float (*shares)[4];  ///< Scratch for blending: one for each node and GltfProperty.
    float* sample;       ///< Scratch: room for the widest channel's value.
} Prefab;

extern Pool prefab_pool;

// ---- prefab_material.c

/// Makes the material for one of the importer's model's, or returns 0 with the importer's error
/// set.
Handle prefab_make_material(MeshImporter* importer, const GltfMaterial* source);

// ---- animation.c

/// Makes the entity that a prefab's nodes hang from, or logs why not and returns 0. `*nodes` is
/// then its list of them, zeroed, for the caller to fill.
Handle animation_create_root(const Prefab* prefab, Handle** nodes, const char* function);
