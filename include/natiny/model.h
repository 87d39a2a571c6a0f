// Models: entities that show a mesh with a material. `natiny_render_tag` draws them.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Makes a visible, white model with no mesh and the built-in material. Returns 0 on failure.
/// Lua can give it a mesh and a material as well.
/// @manual mesh?: NatinyMesh, material?: NatinyMaterial -> NatinyModel
/// @raises
NatinyModel natiny_model_create(void);

/// Destroys a model and everything below it. Its mesh and materials remain.
void natiny_model_destroy(NatinyModel model);

/// Gives a model a mesh, or none with 0, and forgets what was set for the old one's parts.
void natiny_model_set_mesh(NatinyModel model, NatinyMesh mesh);

/// Returns a model's mesh, or 0 if it has none. A prefab owns the meshes of what it spawns.
/// @as return=optional
NatinyMesh natiny_model_get_mesh(NatinyModel model);

/// Gives a model the material whose tags select it. 0 is the built-in one, which is unlit and has
/// only the tag "model".
/// @default material=0
void natiny_model_set_material(NatinyModel model, NatinyMaterial material);

/// Draws one part, counted from 0, with another material; 0 goes back to the model's.
/// @default material=0
void natiny_model_set_part_material(NatinyModel model, uint32_t part, NatinyMaterial material);

/// Draws one part, counted from 0, with another texture; 0 goes back to the mesh's.
/// @default texture=0
void natiny_model_set_part_texture(NatinyModel model, uint32_t part, NatinyTexture texture);

/// Sets the colour that a model's vertex colours are multiplied by, in place of the draw colour.
/// @default r=1 g=1 b=1 a=1
void natiny_model_set_color(NatinyModel model, float r, float g, float b, float a);

/// Sets what a shader's attribute `instance_value` is for this model. Unlike a uniform, it can
/// differ between models that are drawn together. It starts at zero.
/// @default y=0 z=0 w=0
void natiny_model_set_value(NatinyModel model, float x, float y, float z, float w);

/// Shows or hides a model. The entities below it are not affected.
/// @default visible=true
void natiny_model_set_visible(NatinyModel model, bool visible);

/// Tells whether a model is shown.
bool natiny_model_get_visible(NatinyModel model);

/// Has a model cast shadows in `natiny_render_scene`, as it does at first, or not.
/// @default shadows=true
void natiny_model_set_shadows(NatinyModel model, bool shadows);

/// Returns how many morph targets an entity has. Only the models of a prefab have any.
uint32_t natiny_model_get_morph_count(NatinyEntity node);

/// Returns the name of a morph target, counted from 0, or "".
const char* natiny_model_get_morph_name(NatinyModel model, uint32_t index);

/// Sets how much of a morph target, counted from 0, is added to a model's shape.
void natiny_model_set_morph(NatinyModel model, uint32_t index, float weight);

/// Returns the weight of a morph target.
float natiny_model_get_morph(NatinyModel model, uint32_t index);

/// Gives a box along the world's axes that holds every model at or below an entity, as it is posed;
/// with none, just its position.
/// @out min_x min_y min_z max_x max_y max_z
void natiny_entity_get_bounds(NatinyEntity node, float* min_x, float* min_y, float* min_z,
                              float* max_x, float* max_y, float* max_z);

#ifdef __cplusplus
}
#endif
