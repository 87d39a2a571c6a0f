// What a shader that includes <lighting.nsl> is given: the lights in view, and their surroundings.
#pragma once

#include "render/target.h"

enum {
    MOST_LIGHTS = 64,
    FEW_LIGHTS = 4, ///< At low quality, where only the sun has shadows.
    MOST_CASCADES = 4,
    MOST_SHADOWED = 13, ///< The sun and twelve lamps.
    MOST_SHADOW_TILES = 36,
};

/// A vec4 of a shader.
typedef struct {
    Vec3 xyz;
    float w;
} Row;

/// The same as natiny_Scene in shaders/lighting.nsl, which describes it.
typedef struct {
    Row eye;
    float light_count, shadowed_count, cascade_count, filter_width;
    float exposure, tone_mapping, solid, shadow_distance;
    Row fog, zenith, horizon, ground, ambient, sun_direction, sun_color;
    Row harmonics[9];
    Row cascades[MOST_CASCADES];
    struct {
        float first_tile, texel, is_cube, unused;
    } shadows[MOST_SHADOWED];
} SceneUniforms;

/// A directional, point or spot light that reaches into a view.
typedef struct {
    uint32_t kind;
    Vec3 position;
    Quat rotation;
    Vec3 color;  ///< With its intensity.
    float range; ///< As it was set.
    float reach; ///< Its range, or the distance at which it is too dim to see.
    float inner, outer;
    bool shadows;
    float worth;
} SeenLight;

/// The lights of one view. Those that want shadows come first, and of those
/// only the first can be directional.
typedef struct {
    SeenLight seen[MOST_LIGHTS];
    uint32_t count;
    SceneUniforms scene;
    Row rows[MOST_LIGHTS][3];
    Mat4 tiles[MOST_SHADOW_TILES];
    GpuTexture* shadow_map; ///< NULL for no shadows.
} LightSet;

/// What the game has chosen. Change it only after lights_note_change.
typedef struct {
    Vec3 zenith, horizon, ground;
    float sky_light, sky_background;
    Vec3 fog_color;
    float fog_distance;
    float exposure;
    uint32_t tone_mapping, quality;
    GpuTexture *environment, *panorama; ///< Both or neither.
    Vec3 harmonics[9];                  ///< Of the environment.
} Surroundings;

extern const Surroundings default_surroundings;
extern Surroundings surroundings;

void lights_note_change(void);

/// Whether the quality is low.
bool lights_are_few(void);

/// Grows whenever a light or the surroundings change.
uint64_t lights_count_changes(void);

/// Finds the lights that matter most to a view, with no shadows. NULL sees all of them.
void lights_gather(LightSet* set, const View* view);

/// Has lit draws into `color`, and into the set's shadow map, use that set; and those into `color`
/// write linear light. NULL for both ends that.
void lights_hold(LightSet* set, const GpuTexture* color);

/// Says what a mesh's shader is to write on a target.
NslOutput lights_get_output(const Target* target);

/// For a lit material: brings the lights up to date for a draw, and gives its samplers their
/// textures.
void lights_bind(const Material* material, const Target* target, GpuBinding* bindings);

/// Writes the lights of the latest lights_bind into a lit material's uniform data.
void lights_write(const Material* material, uint8_t* data);
