// Materials: a shader with values for its uniforms, its textures, and how its result is blended. A
// change affects only the draws made after it. A name that the shader does not declare is reported.
#pragma once

#include "texture.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How a drawn colour is combined with the one in the target.
#define NATINY_BLEND_ALPHA 0         ///< Laid over it by its alpha. The default.
#define NATINY_BLEND_NONE 1          ///< Replaces it.
#define NATINY_BLEND_ADD 2           ///< Added to it.
#define NATINY_BLEND_PREMULTIPLIED 3 ///< Laid over it, being already multiplied by its alpha.
#define NATINY_BLEND_MULTIPLY 4      ///< Multiplied with it.

/// Which faces are left out.
#define NATINY_CULL_DEFAULT 0 ///< None in 2D, the back ones in 3D.
#define NATINY_CULL_NONE 1
#define NATINY_CULL_BACK 2
#define NATINY_CULL_FRONT 3

/// How the depth buffer is used.
#define NATINY_DEPTH_DEFAULT 0 ///< Off in 2D, on in 3D.
#define NATINY_DEPTH_OFF 1     ///< Neither tested nor written.
#define NATINY_DEPTH_ON 2      ///< Tested and written.
#define NATINY_DEPTH_TEST 3    ///< Tested only.

/// What a texture shows beyond its edges.
/// @also natiny.texture
#define NATINY_WRAP_DEFAULT 0 ///< Clamps in 2D, repeats on meshes.
#define NATINY_WRAP_CLAMP 1   ///< Its edge pixels.
#define NATINY_WRAP_REPEAT 2  ///< Itself again.
#define NATINY_WRAP_MIRROR 3  ///< Itself, flipped each time.

/// What the engine can put into a uniform for each draw. All are a mat4 unless noted.
/// @strip NATINY_CONSTANT_
#define NATINY_CONSTANT_USER 0           ///< Nothing: the uniform keeps what you set.
#define NATINY_CONSTANT_WORLD 1          ///< From the object to the world.
#define NATINY_CONSTANT_VIEW 2           ///< From the world to the camera.
#define NATINY_CONSTANT_PROJECTION 3     ///< From the camera to clip space.
#define NATINY_CONSTANT_WORLDVIEW 4      ///< From the object to the camera.
#define NATINY_CONSTANT_VIEWPROJ 5       ///< From the world to clip space.
#define NATINY_CONSTANT_WORLDVIEWPROJ 6  ///< From the object to clip space.
#define NATINY_CONSTANT_NORMAL 7         ///< Normals from the object to the camera.
#define NATINY_CONSTANT_INV_VIEW 8       ///< From the camera to the world.
#define NATINY_CONSTANT_INV_PROJECTION 9 ///< From clip space to the camera.
#define NATINY_CONSTANT_INV_VIEWPROJ 10  ///< From clip space to the world.
#define NATINY_CONSTANT_CAMERA_POS 11    ///< A vec4: the camera's place in the world.
#define NATINY_CONSTANT_TARGET_SIZE 12 ///< A vec4: width and height in pixels, then their inverses.

/// A material's render state. All zeros is the default, and in Lua a missing field is zero.
typedef struct NatinyMaterialState {
    uint32_t blend; ///< A `NATINY_BLEND_*`.
    uint32_t cull;  ///< A `NATINY_CULL_*`.
    uint32_t depth; ///< A `NATINY_DEPTH_*`.
} NatinyMaterialState;

/// Makes a material for a shader. Returns 0 on failure. Lua can give it its first tags as well.
/// @manual shader: NatinyShader, tags?: string|string[] -> NatinyMaterial
/// @raises
NatinyMaterial natiny_material_create(NatinyShader shader);

/// Frees a material, and unbinds it if it is bound.
void natiny_material_destroy(NatinyMaterial material);

/// Returns a material's shader, or 0 if that has been destroyed.
/// @as return=optional
NatinyShader natiny_material_get_shader(NatinyMaterial material);

/// Draws with a material from now on; 0 is the built-in one. These binds do not nest.
/// @scope natiny_material_unbind
void natiny_material_bind(NatinyMaterial material);

/// Goes back to the built-in material.
void natiny_material_unbind(void);

/// Sets a material's blending, culling and use of depth, all at once.
void natiny_material_set_state(NatinyMaterial material, const NatinyMaterialState* state);

/// Sets a scalar or vector uniform, or one element of an array, as in "lights[2]". Components that
/// it does not have are ignored, and the others are converted to its type.
/// @default y=0 z=0 w=0
void natiny_material_set_constant(NatinyMaterial material, const char* name, float x, float y,
                                  float z, float w);

/// Sets a mat4 uniform from 16 numbers, column after column.
/// @length values16=16
void natiny_material_set_matrix(NatinyMaterial material, const char* name, const float* values16);

/// Sets a uniform of any type, or an array, from its components with no padding between them;
/// matrices go column after column. They are converted to the uniform's type. An index in `name`,
/// as in "weights[2]", starts at that element. More values than fit are refused.
/// @length values=count
void natiny_material_set_floats(NatinyMaterial material, const char* name, const float* values,
                                uint32_t count);

/// Does what `natiny_material_set_floats` does, from signed integers.
/// @length values=count
void natiny_material_set_ints(NatinyMaterial material, const char* name, const int32_t* values,
                              uint32_t count);

/// Does what `natiny_material_set_floats` does, from unsigned integers.
/// @length values=count
void natiny_material_set_uints(NatinyMaterial material, const char* name, const uint32_t* values,
                               uint32_t count);

/// Has the engine fill a uniform with a `NATINY_CONSTANT_*`. It does so unasked for `mtx_world`,
/// `mtx_view`, `mtx_proj`, `mtx_worldview`, `mtx_viewproj`, `mtx_worldviewproj`, `mtx_normal`,
/// `camera_pos` and `target_size`.
void natiny_material_set_vertex_constant(NatinyMaterial material, const char* name,
                                         uint32_t constant_type);

/// Gives a sampler its texture, 0 for plain white, and a `NATINY_FILTER_*` for shrinking and for
/// enlarging. Once `tex0` is given one, it no longer follows the texture being drawn.
/// @default texture=0 min_filter=NATINY_FILTER_LINEAR mag_filter=min_filter
void natiny_material_set_texture(NatinyMaterial material, const char* texture_name,
                                 NatinyTexture texture, uint32_t min_filter, uint32_t mag_filter);

/// Gives a sampler a `NATINY_WRAP_*` for each axis.
/// @default wrap_v=wrap_u
void natiny_material_set_wrap(NatinyMaterial material, const char* texture_name, uint32_t wrap_u,
                              uint32_t wrap_v);

/// Promises that a material's shader keeps vertices within `margin` world units of their mesh's
/// bounds, so that models out of view are skipped; a negative margin has them all drawn. Unless
/// told, the engine skips them only for a shader that plainly leaves `position` where it is.
void natiny_material_set_frustum_margin(NatinyMaterial material, float margin);

/// Labels a material with a tag.
void natiny_material_add_tag(NatinyMaterial material, const char* tag);

/// Tells whether a material has a tag.
bool natiny_material_has_tag(NatinyMaterial material, const char* tag);

#ifdef __cplusplus
}
#endif
