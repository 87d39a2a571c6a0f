// What batches of quads and of meshes share: turning a material and a target into a draw.
#pragma once

#include "assets/mesh.h"
#include "render/target.h"

// ---- draw.c

/// Like target_resolve, for a draw with a material, or NULL, that treats depth in some way. Also
/// false if the scissor leaves nothing to draw on.
bool draw_find_target(Target* target, const Material* material, GpuDepth depth,
                      const char* function);

/// A NULL material is the built-in one.
GpuState draw_get_state(const Material* material, bool mesh);

/// Checks that a texture can be sampled, as a cube or not, while drawing into `target`; logs if
/// not.
bool draw_check_texture(const Target* target, const GpuTexture* texture, bool cube,
                        const char* function);

/// Fills in a binding for each of the material's samplers (see material_get_bindings), or logs.
bool draw_bind_textures(const Material* material, const Target* target, GpuBinding own,
                        GpuWrap usual_wrap, GpuBinding* bindings, const char* function);

/// Records and counts a draw of either quads or meshes, giving it the target's viewport and
/// scissor. A NULL shader, whose failure was logged, is skipped.
void draw_record(const Target* target, GpuDraw* draw, const GpuQuads* quads,
                 const GpuMeshes* meshes, const char* function);

// ---- constants.c. These return uniform data that lasts until the next call. `world` is NULL for
// 2D.

const void* draw_write_uniforms(const Material* material, const Target* target,
                                const Affine* world);

/// For a built-in shader, whose uniforms are its matrix and perhaps an alpha cutoff.
const void* draw_write_builtin_uniforms(const Target* target, const Affine* world, float cutoff);

// ---- clear.c

/// Overwrites the colour and depth of some pixels with a quad, obeying the target's stencil alone.
void clear_by_drawing(Target target, GpuRect region, const float color[4], const char* function);

// ---- builtin.c. These compile one form of a shader when it is first needed; on failure they log.

/// What some quad of a batch needs. The built-in shader does only what is asked of it.
enum {
    BATCH_FEATURE_BARE = 1,    ///< It has no texture.
    BATCH_FEATURE_CLAMPED = 2, ///< Its texture coordinates are kept within its value.
    BATCH_FEATURE_SHADED = 4,  ///< Its colour differs from vertex to vertex.
    BATCH_FEATURE_CUTOUT = 8,  ///< Pixels under half alpha are left out.
    BATCH_FEATURE_END = 16,
};

GpuShader* builtin_get_batch_shader(uint32_t textures, uint32_t features, const char* function);
GpuShader* builtin_get_clear_shader(uint32_t targets, const char* function);
GpuShader* builtin_get_mesh_shader(MeshAlpha alpha, const char* function);
void builtin_release_all(void);
