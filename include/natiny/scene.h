// 3D drawing, through the bound camera. Draws of one mesh and material that follow each other cost
// one draw call together. A bound material replaces a model's own.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The order in which a pass draws its models.
/// @also natiny.render
#define NATINY_SORT_MATERIAL 0 ///< By material and then mesh, which costs the fewest draw calls.
#define NATINY_SORT_NONE 1     ///< As they were created.
#define NATINY_SORT_BACK_TO_FRONT 2 ///< By the centres of their bounds, as blending needs.
#define NATINY_SORT_FRONT_TO_BACK 3

/// One copy of a mesh. In Lua, a missing scale or colour channel is 1, and any other field 0.
typedef struct NatinyInstance {
    float x, y, z;
    float rx, ry, rz; ///< In degrees, as for an entity.
    float sx, sy, sz;
    float r, g, b, a;                         ///< Multiplied by the draw colour.
    float value_x, value_y, value_z, value_w; ///< A shader's attribute `instance_value`.
} NatinyInstance;

/// Draws the visible models whose own material has a tag, leaving out those that the camera cannot
/// see. Lua also takes a list of tags, which a material must all have.
/// @manual tag: string|string[], sort?: integer
void natiny_render_tag(const char* tag, uint32_t sort);

/// Draws the visible models whose own material has all of up to 8 tags.
/// @manual tags: string[], sort?: integer
void natiny_render_tags(const char* const* tags, uint32_t count, uint32_t sort);

/// Draws one model, whatever its tags, unless it is hidden.
void natiny_render_model(NatinyModel model);

/// Draws a mesh in the draw colour, placed as an entity with this position, rotation and scale
/// would be.
/// @default x=0 y=0 z=0 rx=0 ry=0 rz=0 sx=1 sy=sx sz=sx
void natiny_render_mesh(NatinyMesh mesh, float x, float y, float z, float rx, float ry, float rz,
                        float sx, float sy, float sz);

/// Draws copies of a mesh, in order.
/// @manual mesh: NatinyMesh, instances: NatinyInstance[]
void natiny_render_mesh_instances(NatinyMesh mesh, const NatinyInstance* instances, uint32_t count);

/// Draws a texture, or plain colour for 0, on a rectangle that is centred on a point and faces the
/// camera. With the built-in material it is hidden by what is nearer, but hides nothing itself.
/// @default h=w
void natiny_render_billboard(NatinyTexture texture, float x, float y, float z, float w, float h);

/// Draws a line one pixel wide between two points of the world.
void natiny_render_line_3d(float x0, float y0, float z0, float x1, float y1, float z1);

/// Draws the edges of a box along the world's axes.
void natiny_render_box_outline(float min_x, float min_y, float min_z, float max_x, float max_y,
                               float max_z);

/// Draws a square of lines at height `y`, `size` across and centred on the Y axis, with up to
/// 10,000 cells along each side.
/// @default size=10 cells=10 y=0
void natiny_render_grid(float size, uint32_t cells, float y);

#ifdef __cplusplus
}
#endif
