// Filling in a GltfDeformation while a mesh is baked.
#pragma once

#include "gltf/task.h"

/// Sizes a zeroed deformation for a mesh.
bool deform_reserve(GltfTask* task, GltfDeformation* deformation, const GltfMesh* mesh,
                    size_t vertex_count);

/// Fills in the baked vertex `index`, which is the primitive's vertex `source`.
void deform_add_vertex(GltfDeformation* deformation, size_t index, const GltfPrimitive* primitive,
                       size_t source);
