// Ready-made materials. Each call makes a new one with the tag "model", for
// `natiny_material_destroy` to free, or returns 0. A texture of 0 leaves `tex0` to follow the mesh.
// All that show a colour multiply it by `color0` and by the uniform `tint`, and all that show a
// texture repeat it by the uniform `uv_scale`. The lit ones are solid until they are given
// `NATINY_BLEND_ALPHA`; their colour textures are sRGB, and their other colours linear.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// One colour, unlit.
/// @default r=1 g=1 b=1 a=1
/// @raises
NatinyMaterial natiny_preset_flat(float r, float g, float b, float a);

/// A texture, unlit.
/// @default texture=0
/// @raises
NatinyMaterial natiny_preset_textured(NatinyTexture texture);

/// A texture times a colour, unlit. Like the two above, it serves 2D drawing too.
/// @default a=1
/// @raises
NatinyMaterial natiny_preset_tinted(NatinyTexture texture, float r, float g, float b, float a);

/// A texture, unlit, that fades evenly into the uniform `fog_color`, black at first, and is lost in
/// it at `fog_distance`.
/// @default texture=0 distance=40
/// @raises
NatinyMaterial natiny_preset_fog(NatinyTexture texture, float distance);

/// Shows normals in the world as colours: +X is red, +Y green and +Z blue, from 0 at -1 to 1 at 1.
/// @raises
NatinyMaterial natiny_preset_normals(void);

/// Shows the lit scene's sky behind everything else. Draw a cube with it, anywhere.
/// @raises
NatinyMaterial natiny_preset_sky(void);

/// Turns each copy of a `natiny_mesh_plane` to face the camera. Its position and its X and Y scales
/// count, and its rotation does not. Pixels under 2% alpha are dropped.
/// @default texture=0
/// @raises
NatinyMaterial natiny_preset_billboard(NatinyTexture texture);

/// Writes depth and leaves colour alone, for a shadow map of your own or an unseen occluder.
/// @raises
NatinyMaterial natiny_preset_depth(void);

/// Lit and shadowed, with no highlights. It is the cheapest of the lit ones.
/// @default texture=0
/// @raises
NatinyMaterial natiny_preset_lit(NatinyTexture texture);

/// The same, with the bumps of a normal map, whose green is up. The mesh needs no tangents.
/// @default normal_map=0
/// @raises
NatinyMaterial natiny_preset_normal_mapped(NatinyTexture texture, NatinyTexture normal_map);

/// glTF's physically based material. Beside `metallic` and `roughness` it has the uniforms
/// `emissive`, `normal_scale` and `occlusion_strength`, and the samplers `normal_map`,
/// `metallic_roughness_map`, `occlusion_map` and `emissive_map`.
/// @default metallic=0 roughness=0.6 texture=0
/// @raises
NatinyMaterial natiny_preset_pbr(float metallic, float roughness, NatinyTexture texture);

/// The same, rough and with two sides, for leaves and fences: it and its shadow have holes where
/// the alpha is under the uniform `alpha_cutoff`.
/// @default texture=0 cutoff=0.5
/// @raises
NatinyMaterial natiny_preset_cutout(NatinyTexture texture, float cutoff);

#ifdef __cplusplus
}
#endif
