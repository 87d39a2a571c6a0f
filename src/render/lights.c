// Chooses the lights of a view, and lays them out for shaders/lighting.nsl.
#include "render/lights.h"

#include "natiny/light.h"
#include "natiny/lighting.h"
#include "scene/light.h"

#include <float.h>
#include <string.h>

/// Light under this is lost in an 8-bit picture, even next to black.
static const float least_light = 0.0002F;

#define DAYLIGHT                                                                             \
    {                                                                                        \
        .zenith = {0.13F, 0.26F, 0.56F}, .horizon = {0.52F, 0.60F, 0.70F},                   \
        .ground = {0.24F, 0.22F, 0.19F}, .sky_light = 1, .sky_background = 1, .exposure = 1, \
        .quality = NATINY_LIGHTING_QUALITY_MEDIUM                                            \
    }
const Surroundings default_surroundings = DAYLIGHT;
Surroundings surroundings = DAYLIGHT;

static struct {
    uint64_t changes;
    LightSet* held;
    const GpuTexture* held_color;

    LightSet loose; ///< For draws outside the lit scene.
    uint64_t loose_changes;
    View loose_view;
    const LightSet* bound;
} state = {.changes = 1};

void lights_note_change(void)
{
    gpu_settle();
    state.changes++;
}

uint64_t lights_count_changes(void)
{
    return state.changes + lights.changes;
}

bool lights_are_few(void)
{
    return surroundings.quality == NATINY_LIGHTING_QUALITY_LOW;
}

// ---- Choosing

static bool matters_more(const SeenLight* a, const SeenLight* b)
{
    return a->shadows != b->shadows ? a->shadows : a->worth > b->worth;
}

static void offer(LightSet* set, const SeenLight* light)
{
    uint32_t most = lights_are_few() ? FEW_LIGHTS : MOST_LIGHTS;
    uint32_t place = set->count;
    for (; place > 0 && matters_more(light, &set->seen[place - 1]); place--)
        if (place < most)
            set->seen[place] = set->seen[place - 1];
    if (place < most)
        set->seen[place] = *light;
    set->count = MIN(set->count + 1, most);
}

static float brightest(Vec3 color)
{
    return MAX(MAX(color.x, color.y), color.z);
}

static SeenLight describe(const Light* light)
{
    const Placement* place = entity_get_world(light->node);
    SeenLight seen = {light->kind,           place->matrix.origin,
                      place->rotation,       vec3_scale(light->color, light->intensity),
                      light->range,          .inner = light->inner,
                      .outer = light->outer, .shadows = light->shadows};
    const float pi = 3.14159265F;
    seen.reach = sqrtf(brightest(seen.color) / pi) * sqrtf(surroundings.exposure / least_light);
    if (light->range > 0)
        seen.reach = MIN(seen.reach, light->range);
    return seen;
}

static void offer_lamp(LightSet* set, SeenLight lamp, const View* view)
{
    Vec3 apart = view ? vec3_sub(lamp.position, view->eye.origin) : (Vec3){0, 0, 0};
    lamp.shadows &= !lights_are_few();
    lamp.worth = brightest(lamp.color) / (1 + vec3_dot(apart, apart));
    if (lamp.reach > 0 && vec3_is_finite(lamp.position) &&
        (!view || view_sees(view, (Volume){lamp.position}, lamp.reach)))
        offer(set, &lamp);
}

/// The first directional light is the sky's sun, and the first that wants shadows has the cascades.
static void offer_sun(LightSet* set, SeenLight sun, bool first)
{
    if (first) {
        set->scene.sun_direction.xyz = quat_rotate(sun.rotation, (Vec3){0, 0, 1});
        set->scene.sun_color.xyz = sun.color;
    }
    sun.worth = FLT_MAX;
    sun.shadows &=
        !(set->count && set->seen[0].kind == NATINY_LIGHT_DIRECTIONAL && set->seen[0].shadows);
    if (brightest(sun.color) > 0)
        offer(set, &sun);
}

static void choose(LightSet* set, const View* view)
{
    bool has_sun = false;
    for (const Light* light = lights.first; light; light = light->next) {
        SeenLight seen = describe(light);
        if (light->kind == NATINY_LIGHT_AMBIENT)
            set->scene.ambient.xyz = vec3_add(set->scene.ambient.xyz, seen.color);
        else if (light->kind == NATINY_LIGHT_DIRECTIONAL)
            offer_sun(set, seen, !has_sun);
        else
            offer_lamp(set, seen, view);
        has_sun |= light->kind == NATINY_LIGHT_DIRECTIONAL;
    }
    if (!has_sun)
        offer_sun(set,
                  (SeenLight){NATINY_LIGHT_DIRECTIONAL,
                              .rotation = quat_from_euler((Vec3){-45, 55, 0}),
                              .color = {3, 2.65F, 2.1F}, .shadows = true},
                  true);
}

// ---- Laying out

static void lay_out_light(const SeenLight* light, Row rows[3])
{
    Vec3 back = quat_rotate(light->rotation, (Vec3){0, 0, 1});
    bool far = light->kind == NATINY_LIGHT_DIRECTIONAL;
    float range = MAX(light->range, 1e-6F);
    rows[0] = far ? (Row){back, 0} : (Row){light->position, 1};
    rows[1] = (Row){light->color, far || light->range == 0 ? 0 : 1 / (range * range)};
    rows[2] = (Row){{0, 0, 0}, 1};
    if (light->kind == NATINY_LIGHT_SPOT) {
        float sine, inner, outer;
        sine_cosine_degrees(light->inner, &sine, &inner);
        sine_cosine_degrees(light->outer, &sine, &outer);
        float scale = 1 / MAX(inner - outer, 0.001F);
        rows[2] = (Row){vec3_scale(back, scale), -outer * scale};
    }
}

/// Adds the light of half of the procedural sky, which goes from the horizon's colour to the pole's
/// as (1 - |y|) to some power does from 1 to 0. Its harmonics are then beta integrals.
static void add_half_sky(Row harmonics[3], Vec3 pole, float power, float side)
{
    float mean = 1 / (power + 1);
    float first = mean / (power + 2);
    float second = 2 * first / (power + 3);
    const float of_pole[3] = {0.5F, side * 0.5F, 0};
    const float of_haze[3] = {0.5F * mean, side * first, 5.0F / 32 * (3 * second - mean)};
    Vec3 haze = vec3_sub(surroundings.horizon, pole);
    for (int i = 0; i < 3; i++)
        harmonics[i].xyz =
            vec3_add_scaled(vec3_add_scaled(harmonics[i].xyz, pole, of_pole[i]), haze, of_haze[i]);
}

static void lay_out_surroundings(SceneUniforms* scene)
{
    const Surroundings* around = &surroundings;
    scene->exposure = around->exposure;
    scene->tone_mapping = (float)around->tone_mapping;
    scene->fog = (Row){around->fog_color, around->fog_distance > 0 ? 1 / around->fog_distance : 0};
    scene->zenith = (Row){around->zenith, around->sky_light};
    scene->horizon = (Row){around->horizon, around->sky_background};
    scene->ground.xyz = around->ground;
    if (around->environment) {
        scene->ground.w = (float)around->environment->info.levels - 1;
        for (size_t i = 0; i < COUNT_OF(scene->harmonics); i++)
            scene->harmonics[i].xyz = around->harmonics[i];
    } else {
        add_half_sky(scene->harmonics, around->zenith, 4, 1);
        add_half_sky(scene->harmonics, around->ground, 16, -1);
    }
}

void lights_gather(LightSet* set, const View* view)
{
    set->count = 0;
    set->shadow_map = NULL;
    set->scene = (SceneUniforms){.eye = {{0, 0, 1}}};
    if (view)
        set->scene.eye =
            view->lens.orthographic ? (Row){view->eye.z, 0} : (Row){view->eye.origin, 1};

    choose(set, view);
    lay_out_surroundings(&set->scene);
    set->scene.light_count = (float)set->count;
    for (uint32_t i = 0; i < set->count; i++)
        lay_out_light(&set->seen[i], set->rows[i]);
}

// ---- Drawing

void lights_hold(LightSet* set, const GpuTexture* color)
{
    gpu_settle();
    state.held = set;
    state.held_color = color;
}

NslOutput lights_get_output(const Target* target)
{
    const GpuTexture* color = target->textures.colors[0];
    return !color                      ? NSL_OUTPUT_DEPTH
           : color == state.held_color ? NSL_OUTPUT_LINEAR
                                       : NSL_OUTPUT_PLAIN;
}

static const LightSet* find_set(const Target* target)
{
    if (state.held &&
        (lights_get_output(target) == NSL_OUTPUT_LINEAR ||
         (state.held->shadow_map && target->textures.depth == state.held->shadow_map)))
        return state.held;

    View view = target->camera ? *target->camera : (View){0};
    if (state.loose_changes != lights_count_changes() || !view_equals(&view, &state.loose_view)) {
        lights_gather(&state.loose, target->camera);
        state.loose_changes = lights_count_changes();
        state.loose_view = view;
    }
    return &state.loose;
}

void lights_bind(const Material* material, const Target* target, GpuBinding* bindings)
{
    const LightSet* set = state.bound = find_set(target);
    const GpuBinding own[LIT_SAMPLER_COUNT] = {
        [LIT_SHADOW_MAP] = {set->shadow_map == target->textures.depth ? NULL : set->shadow_map},
        [LIT_ENVIRONMENT] = {surroundings.environment},
        [LIT_PANORAMA] = {surroundings.panorama,
                          GPU_SAMPLER_WRAPS(GPU_WRAP_REPEAT, GPU_WRAP_CLAMP)},
    };
    for (size_t i = 0; i < LIT_SAMPLER_COUNT; i++)
        if (own[i].texture)
            bindings[material->values.lit_samplers[i]] = own[i];
}

void lights_write(const Material* material, uint8_t* data)
{
    const LightSet* set = state.bound;
    SceneUniforms scene = set->scene;
    scene.solid = material->state.blend == NATINY_BLEND_NONE;
    const struct {
        const void* bytes;
        size_t size;
    } parts[LIT_UNIFORM_COUNT] = {
        [LIT_SCENE] = {&scene, sizeof scene},
        [LIT_LIGHTS] = {set->rows, set->count * sizeof *set->rows},
        [LIT_SHADOW_TILES] = {set->tiles, set->shadow_map ? sizeof set->tiles : 0},
    };
    const MaterialValues* values = &material->values;
    for (size_t i = 0; i < LIT_UNIFORM_COUNT; i++) {
        size_t offset = values->lit_offsets[i]; // A shader could declare smaller ones of its own.
        memcpy(data + offset, parts[i].bytes,
               MIN(parts[i].size, values->interface->data_size - offset));
    }
}
