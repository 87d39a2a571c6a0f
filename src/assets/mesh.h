// Meshes: indexed vertices in parts, kept both in memory and on the device.
#pragma once

#include "assets/texture.h"

enum {
    MESH_MOST_VERTICES = 1 << 24,
    MESH_MOST_INDICES = 1 << 27,
    /// How a texture is sampled on a mesh unless its file says otherwise.
    MESH_SAMPLER = GPU_SAMPLER_WRAPS(GPU_WRAP_REPEAT, GPU_WRAP_REPEAT),
};

/// What the built-in material makes of a part's texture's alpha.
typedef enum {
    MESH_ALPHA_BLEND,
    MESH_ALPHA_OPAQUE, ///< Ignores it.
    MESH_ALPHA_MASK,   ///< Drops what is under `alpha_cutoff`, and ignores it for the rest.
} MeshAlpha;

typedef struct {
    uint32_t first_index, index_count;
    Texture* texture;   ///< NULL, or one of the mesh's own.
    GpuSampler sampler; ///< For the texture, with its wrap modes.
    float color[4];     ///< Multiplies the vertices' colours.
    MeshAlpha alpha;
    float alpha_cutoff;
    bool double_sided;
    Handle material; ///< 0, or what draws it when its model has none: a prefab's.
} MeshPart;

/// A mesh's contents. Every index is under the count of vertices, and every position is finite.
typedef struct {
    GpuPrimitive primitive;
    ARRAY(GpuMeshVertex) vertices;
    ARRAY(uint32_t) indices;
    ARRAY(MeshPart) parts;
    ARRAY(Texture*) textures; ///< Owned, with the owner "a mesh".
} MeshData;

typedef struct {
    Handle handle;
    MeshData data;
    Bounds bounds;
    bool translucent; ///< Whether any vertex is.
    GpuBuffer* vertex_buffer;
    GpuBuffer* index_buffer;
    GpuBuffer* spare_buffer; ///< For the next vertices.
    bool dynamic;
} Mesh;

extern Pool mesh_pool;

/// Returns a handle's mesh, or logs why not (see pool_get) and returns NULL.
static inline Mesh* mesh_get(Handle handle, const char* function, int argument)
{
    return pool_get(&mesh_pool, handle, function, argument);
}

/// Empties `data` and makes room in it, giving it one white part of that many indices; or logs.
bool mesh_data_reserve(MeshData* data, uint64_t vertices, uint64_t indices, const char* function);

/// Releases the arrays and the textures.
void mesh_data_free(MeshData* data);

/// Gives `data` a handle and takes it over, even on failure, when it logs and returns 0.
Handle mesh_adopt(MeshData* data, const char* function);

/// Replaces a mesh's contents and takes `data` over, even on failure, when it logs and leaves the
/// mesh as it was.
bool mesh_replace(Mesh* mesh, MeshData* data, const char* function);
