// The reader of each format, and what they share. A reader reports failure through its task.
#pragma once

#include "gltf/task.h"

typedef struct {
    const uint8_t* data;
    size_t size;
} GltfBytes;

/// Returns a text file as UTF-8 with no byte order mark.
GltfBytes gltf_decode_text(GltfTask* task, GltfBytes file);

/// `binary` is a GLB's binary chunk, and has no data if there is none.
void gltf_read_json(GltfTask* task, GltfModel* model, GltfBytes text, GltfBytes binary);

void gltf_read_glb(GltfTask* task, GltfModel* model, GltfBytes file);

/// Whether any line of the text defines a vertex.
bool obj_recognise(GltfBytes text);

void obj_read(GltfTask* task, GltfModel* model, GltfBytes text);

/// Returns the material of a primitive that names none.
GltfMaterial gltf_default_material(void);

/// Gives a model that has no nodes one for each mesh, and one that has no scenes a scene of all its
/// roots. Then fills in `node_order`, which fails if the nodes form a cycle.
void gltf_finish_hierarchy(GltfTask* task, GltfModel* model);

/// Returns a node with no name, no transform and no references.
GltfNode gltf_default_node(void);

static inline uint32_t gltf_little_endian(const uint8_t* bytes, uint32_t size)
{
    uint32_t value = 0;
    for (uint32_t i = 0; i < size; i++)
        value |= (uint32_t)bytes[i] << (8 * i);
    return value;
}
