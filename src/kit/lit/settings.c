// What a game chooses about the lit scene's sky, fog, shadows and post effects.
#include "kit/lit/lit.h"

#include "base/hooks.h"
#include "base/log.h"
#include "natiny/lighting.h"
#include "natiny/post.h"

#include <float.h>

#define DEFAULT_SETTINGS                                                                           \
    {                                                                                              \
        .shadow_distance = 60, .bloom = 0.15F, .bloom_threshold = 1, .fxaa = true, .resolution = 1 \
    }

LitSettings lit_settings = DEFAULT_SETTINGS;

/// Far above any real light, and small enough that the products of a few stay finite.
static const float most_light = 1e9F;

static void shut_down(void)
{
    lights_note_change();
    gpu_texture_destroy(surroundings.environment);
    gpu_texture_destroy(surroundings.panorama);
    surroundings = default_surroundings;
    lit_settings = (LitSettings)DEFAULT_SETTINGS;
}

void lit_note_use(void)
{
    hooks_set(HOOK_SURROUNDINGS, (Hooks){.shutdown = shut_down});
    lights_note_change();
}

/// Checks a number that is about to be set.
static bool accept(float value, float least, float most, const char* name, const char* function)
{
    lit_note_use();
    return (value >= least && value <= most) ||
           log_error(function, "%s is %g; it must be from %g to %g", name, value, least, most);
}

static bool accept_color(Vec3 color, const char* function)
{
    return accept(color.x, 0, most_light, "a red", function) &&
           accept(color.y, 0, most_light, "a green", function) &&
           accept(color.z, 0, most_light, "a blue", function);
}

// ---- Lighting

void natiny_lighting_set_sky(NatinyColor zenith, NatinyColor horizon, NatinyColor ground)
{
    Vec3 above = {zenith.r, zenith.g, zenith.b};
    Vec3 around = {horizon.r, horizon.g, horizon.b};
    Vec3 below = {ground.r, ground.g, ground.b};
    if (accept_color(above, __func__) && accept_color(around, __func__) &&
        accept_color(below, __func__)) {
        surroundings.zenith = above;
        surroundings.horizon = around;
        surroundings.ground = below;
    }
}

void natiny_lighting_set_sky_intensity(float light, float background)
{
    if (accept(light, 0, most_light, "the light", __func__) &&
        accept(background, 0, most_light, "the background", __func__)) {
        surroundings.sky_light = light;
        surroundings.sky_background = background;
    }
}

void natiny_lighting_set_fog(float distance, float r, float g, float b)
{
    const float least_distance = 1e-6F; // The shader is given its inverse.
    if (accept(distance, 0, FLT_MAX, "the distance", __func__) &&
        accept_color((Vec3){r, g, b}, __func__)) {
        surroundings.fog_distance = distance > 0 ? MAX(distance, least_distance) : 0;
        surroundings.fog_color = (Vec3){r, g, b};
    }
}

void natiny_lighting_set_shadow_distance(float distance)
{
    if (accept(distance, 1e-4F, 1e9F, "the distance", __func__))
        lit_settings.shadow_distance = distance;
}

void natiny_lighting_set_quality(uint32_t quality)
{
    lit_note_use();
    if (quality <= NATINY_LIGHTING_QUALITY_HIGH)
        surroundings.quality = quality;
    else
        log_error(__func__, "%u is not a NATINY_LIGHTING_QUALITY_* constant", quality);
}

// ---- Post effects

void natiny_post_set_exposure(float exposure)
{
    if (accept(exposure, 0, most_light, "the exposure", __func__))
        surroundings.exposure = exposure;
}

void natiny_post_set_tone_mapping(uint32_t tone_mapping)
{
    lit_note_use();
    if (tone_mapping <= NATINY_POST_TONE_NONE)
        surroundings.tone_mapping = tone_mapping;
    else
        log_error(__func__, "%u is not a NATINY_POST_TONE_* constant", tone_mapping);
}

void natiny_post_set_bloom(float strength, float threshold)
{
    if (accept(strength, 0, 1000, "the strength", __func__) &&
        accept(threshold, 0, most_light, "the threshold", __func__)) {
        lit_settings.bloom = strength;
        lit_settings.bloom_threshold = threshold;
    }
}

void natiny_post_set_vignette(float strength)
{
    if (accept(strength, 0, 1, "the strength", __func__))
        lit_settings.vignette = strength;
}

void natiny_post_set_fxaa(bool enabled)
{
    lit_note_use();
    lit_settings.fxaa = enabled;
}

void natiny_post_set_resolution_scale(float scale)
{
    if (accept(scale, 0.1F, 2, "the scale", __func__))
        lit_settings.resolution = scale;
}
