// Materials: a shader, values for what it declares, and render state.
#pragma once

#include "assets/shader.h"
#include "natiny/material.h"

typedef struct {
    uint8_t constant; ///< The NATINY_CONSTANT_* that fills it.
    bool set;         ///< Whether the game gave it a value, which then outlasts its initialiser.
} MaterialUniform;

typedef struct {
    bool assigned;
    Handle texture; ///< 0 for white.
    GpuSampler filter;
    uint32_t wrap_u, wrap_v; ///< NATINY_WRAP_*.
} MaterialSampler;

/// What <lighting.nsl> declares for the engine to fill.
enum { LIT_SCENE, LIT_LIGHTS, LIT_SHADOW_TILES, LIT_UNIFORM_COUNT };
enum { LIT_SHADOW_MAP, LIT_ENVIRONMENT, LIT_PANORAMA, LIT_SAMPLER_COUNT };

/// What a material holds for each declaration in one version of its shader, in the same order.
typedef struct {
    const NslInterface* interface;
    MaterialUniform* uniforms;
    uint8_t* data;
    MaterialSampler samplers[NSL_MAX_SAMPLERS];
    int draw_sampler; ///< The index of `tex0`, or -1.
    bool lit;         ///< Whether the shader includes the lighting. If so, the rest is set.
    uint32_t lit_offsets[LIT_UNIFORM_COUNT];
    int lit_samplers[LIT_SAMPLER_COUNT];
} MaterialValues;

typedef struct {
    Handle handle;
    Shader* shader;
    MaterialValues values;
    NatinyMaterialState state;
    ARRAY(char*) tags;
    bool has_margin;
    float margin; ///< What the game gave to natiny_material_set_frustum_margin.

    struct { ///< What the latest pass to meet the material worked out, to do so only once.
        uint64_t number;
        bool selected;
        float margin;
    } pass;
} Material;

extern Pool material_pool;

/// Returns a handle's material, or logs why not (see pool_get) and returns NULL.
Material* material_get(Handle handle, const char* function);

/// Returns a handle's material, or NULL, silently.
static inline Material* material_find(Handle handle)
{
    return pool_find(&material_pool, handle);
}

bool material_has_tag(const Material* material, const char* tag);

/// Moves every material of `shader` over to its new declarations; or, if memory runs out, none.
bool material_follow_reload(const Shader* shader, const NslInterface* interface);

void material_release_all(void);

// material_values.c

/// Starts from the shader's initialisers, and keeps from `old`, if given, what still fits.
bool material_values_create(MaterialValues* values, const NslInterface* interface,
                            const MaterialValues* old);

void material_values_free(MaterialValues* values);

/// Returns a declared uniform, or NULL.
const NslUniform* material_find_uniform(const NslInterface* interface, const char* name);

// material_textures.c

/// Returns the index of a declared sampler, or -1.
int material_find_sampler(const NslInterface* interface, const char* name);

/// Whether a draw's own texture makes any difference to this material.
bool material_reads_draw_texture(const Material* material);

/// Fills in a binding for each of the shader's samplers, given the draw's, whose texture may be
/// NULL.
/// An assigned texture for which no wrap mode was chosen gets `usual_wrap`.
void material_get_bindings(const Material* material, GpuBinding draw, GpuWrap usual_wrap,
                           GpuBinding* bindings, const char* function);

// material_meshes.c

/// Describes the variant that draws meshes with this material. Returns false if many at once would
/// change the picture: the variant is then for one at a time, with the world matrix in uniforms.
bool material_get_variant(const Material* material, NslVariant* variant);

/// How far outside a mesh's bounds its vertices may end up, in world units. It may be infinite.
float material_get_margin(const Material* material);
