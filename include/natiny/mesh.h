// Meshes: shapes in 3D, which models place in the world. Sizes are full sizes, and every generated
// shape is centred on the origin, with normals, texture coordinates and no texture.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a mesh's indices are taken as.
#define NATINY_PRIMITIVE_TRIANGLES 0 ///< Three at a time, anticlockwise seen from the front.
#define NATINY_PRIMITIVE_LINES 1     ///< Two at a time, one pixel wide.
#define NATINY_PRIMITIVE_POINTS 2    ///< One pixel each.

/// A vertex. In Lua it is a list of these numbers in order, of which only the first three are
/// needed: the colour is then white, and the rest 0.
typedef struct NatinyVertex {
    float x, y, z;
    float nx, ny, nz; ///< The normal. If it is zero, the triangles around the vertex give it one.
    float u, v;
    float r, g, b, a;
} NatinyVertex;

/// Loads a glTF, GLB or Wavefront OBJ file as one part for each material, with its nodes'
/// transforms applied. Files that it refers to are found beside it. Returns 0 on failure, in Lua
/// too.
NatinyMesh natiny_mesh_load(NatinyResource mesh_resource);

/// Replaces a mesh with what a file holds; its handle, and the models that use it, stay.
/// Returns 0 and keeps the old mesh if the file cannot be loaded.
/// @as return=boolean
/// @raises
int natiny_mesh_reload(NatinyMesh mesh, NatinyResource mesh_resource);

/// Makes a mesh of one part from copies of vertices and of indices into them, which count from 0.
/// With no indices, the vertices are taken in order.
/// @manual vertices: number[][], indices?: integer[], primitive?: integer -> NatinyMesh
/// @raises
NatinyMesh natiny_mesh_create(const NatinyVertex* vertices, uint32_t vertex_count,
                              const uint32_t* indices, uint32_t index_count, uint32_t primitive);

/// Replaces a mesh's vertices and indices, as `natiny_mesh_create` takes them. Draws that were
/// already made keep the old ones. Returns false and keeps the old mesh on failure.
/// @manual mesh: NatinyMesh, vertices: number[][], indices?: integer[]
/// @raises
bool natiny_mesh_upload(NatinyMesh mesh, const NatinyVertex* vertices, uint32_t vertex_count,
                        const uint32_t* indices, uint32_t index_count);

/// Says that a mesh will be updated often, so that its memory is kept for that. The picture is the
/// same either way.
/// @default dynamic=true
void natiny_mesh_set_dynamic(NatinyMesh mesh, bool dynamic);

/// Frees a mesh and its textures. Models that use it show nothing.
void natiny_mesh_destroy(NatinyMesh mesh);

/// Makes a box with `subdiv` quads along each edge. Each face shows the whole texture.
/// @default w=1 h=w d=w subdiv=1
/// @as subdiv=clamped
/// @raises
NatinyMesh natiny_mesh_cube(float w, float h, float d, uint32_t subdiv);

/// Makes a flat grid that faces +Y. The top of its texture is towards -Z.
/// @default w=1 d=w cols=1 rows=1
/// @as cols=clamped rows=clamped
/// @raises
NatinyMesh natiny_mesh_plane(float w, float d, uint32_t cols, uint32_t rows);

/// Makes a sphere of at least 3 segments around Y and 2 rings from pole to pole.
/// @default radius=1 segments=32 rings=16
/// @as segments=clamped rings=clamped
/// @raises
NatinyMesh natiny_mesh_sphere(float radius, uint32_t segments, uint32_t rings);

/// Makes an upright capsule. `height` includes both ends, and `rings` is for each of them.
/// @default radius=0.5 height=radius*4 segments=32 rings=8
/// @as segments=clamped rings=clamped
/// @raises
NatinyMesh natiny_mesh_capsule(float radius, float height, uint32_t segments, uint32_t rings);

/// Makes an upright cylinder with closed ends.
/// @default radius=1 height=radius*2 segments=32
/// @as segments=clamped
/// @raises
NatinyMesh natiny_mesh_cylinder(float radius, float height, uint32_t segments);

/// Makes a cone that points up, with a closed base.
/// @default radius=1 height=radius*2 segments=32
/// @as segments=clamped
/// @raises
NatinyMesh natiny_mesh_cone(float radius, float height, uint32_t segments);

/// Returns how many parts a mesh has.
uint32_t natiny_mesh_get_part_count(NatinyMesh mesh);

/// Returns the texture that a part, counted from 0, was loaded with; or 0. The mesh owns it.
/// @as index=clamped
NatinyTexture natiny_mesh_get_part_texture(NatinyMesh mesh, uint32_t index);

/// Gives the smallest box along the axes that holds a mesh's vertices.
/// @out min_x min_y min_z max_x max_y max_z
void natiny_mesh_get_bounds(NatinyMesh mesh, float* min_x, float* min_y, float* min_z, float* max_x,
                            float* max_y, float* max_z);

#ifdef __cplusplus
}
#endif
