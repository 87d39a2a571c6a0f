// The ready-made materials. Those of one form share a shader, which is compiled when first needed.
#include "natiny/preset.h"

#include "assets/texture.h"
#include "base/log.h"
#include "kit/lit/lit.h"

#include <stdio.h>

extern const unsigned char lit_shader_source[], sky_shader_source[], unlit_shader_source[];

enum { FORM_SKY = FORM_LINEAR_COLORS << 1, MOST_FORMS = 32 }; ///< The engine asks for 17 forms.

static const char* const form_names[] = {"UNLIT",      "CUTOUT",   "PBR",          "NORMAL_MAP",
                                         "MOVED_MAPS", "TEXTURED", "FOG",          "NORMALS",
                                         "BILLBOARD",  "SOLID",    "LINEAR_COLORS"};

/// A shader here may have been destroyed since, by the game or by a shutdown.
static struct {
    uint32_t form;
    Handle shader;
} known[MOST_FORMS];

static Handle get_shader(uint32_t form, const char* function)
{
    size_t place = 0;
    while (place < MOST_FORMS - 1 && known[place].shader && known[place].form != form)
        place++;
    if (known[place].form == form && shader_find(known[place].shader))
        return known[place].shader;

    char prelude[COUNT_OF(form_names) * 32];
    size_t length = 0;
    for (size_t i = 0; i < COUNT_OF(form_names); i++)
        length += (size_t)snprintf(prelude + length, sizeof prelude - length, "#define %s %u\n",
                                   form_names[i], form >> i & 1);
    Handle shader = form & FORM_SKY ? shader_from_text("sky.nsl", sky_shader_source, NULL, function)
                    : form & FORM_UNLIT
                        ? shader_from_text("unlit.nsl", unlit_shader_source, prelude, function)
                        : shader_from_text("lit.nsl", lit_shader_source, prelude, function);
    if (shader) {
        known[place].form = form;
        known[place].shader = shader;
    }
    return shader;
}

NatinyMaterial preset_create(uint32_t form, NatinyMaterialState state, const char* function)
{
    Handle shader = gpu_check_started(function) ? get_shader(form, function) : 0;
    NatinyMaterial material = shader ? natiny_material_create(shader) : 0;
    if (!material)
        return 0;
    natiny_material_set_state(material, &state);
    natiny_material_add_tag(material, "model");
    if (natiny_material_has_tag(material, "model"))
        return material;
    natiny_material_destroy(material);
    return 0;
}

/// What a preset starts with.
typedef struct {
    uint32_t form;
    NatinyMaterialState state;
    NatinyTexture textures[2]; ///< For `tex0` and `normal_map`.
    int first_texture;         ///< Which argument the first of them is.
    struct {
        const char* name;
        float value[4];
    } uniforms[2];
} Recipe;

static bool check_recipe(const Recipe* recipe, const char* function)
{
    for (int i = 0; i < 2; i++) {
        const float* value = recipe->uniforms[i].value;
        const Texture* texture =
            recipe->textures[i]
                ? texture_get(recipe->textures[i], function, MAX(recipe->first_texture, 1) + i)
                : NULL;
        if (recipe->textures[i] && !texture)
            return false;
        if (texture && texture->binding.texture && texture->binding.texture->info.cube)
            return log_error(function,
                             "a cube map can only be sampled by a material's samplerCube");
        if (!isfinite(value[0] + value[1] + value[2] + value[3]))
            return log_error(function, "an argument is NaN or infinite");
    }
    return true;
}

static NatinyMaterial make(Recipe recipe, const char* function)
{
    static const char* const samplers[] = {"tex0", "normal_map"};
    NatinyMaterial material =
        check_recipe(&recipe, function) ? preset_create(recipe.form, recipe.state, function) : 0;
    for (size_t i = 0; material && i < 2; i++) {
        const Texture* texture = pool_find(&texture_pool, recipe.textures[i]);
        const float* value = recipe.uniforms[i].value;
        if (texture) // It keeps the filters that the texture was given.
            natiny_material_set_texture(
                material, samplers[i], texture->handle,
                texture->binding.sampler & GPU_SAMPLER_MIN_NEAREST ? NATINY_FILTER_NEAREST : 0,
                texture->binding.sampler & GPU_SAMPLER_MAG_NEAREST ? NATINY_FILTER_NEAREST : 0);
        if (recipe.uniforms[i].name)
            natiny_material_set_constant(material, recipe.uniforms[i].name, value[0], value[1],
                                         value[2], value[3]);
    }
    return material;
}

// ---- Unlit

NatinyMaterial natiny_preset_flat(float r, float g, float b, float a)
{
    return make((Recipe){FORM_UNLIT, .uniforms = {{"tint", {r, g, b, a}}}}, __func__);
}

NatinyMaterial natiny_preset_textured(NatinyTexture texture)
{
    return make((Recipe){FORM_UNLIT | FORM_TEXTURED, .textures = {texture}}, __func__);
}

NatinyMaterial natiny_preset_tinted(NatinyTexture texture, float r, float g, float b, float a)
{
    return make((Recipe){FORM_UNLIT | FORM_TEXTURED, .textures = {texture},
                         .uniforms = {{"tint", {r, g, b, a}}}},
                __func__);
}

NatinyMaterial natiny_preset_fog(NatinyTexture texture, float distance)
{
    return make((Recipe){FORM_UNLIT | FORM_TEXTURED | FORM_FOG, .textures = {texture},
                         .uniforms = {{"fog_distance", {distance}}}},
                __func__);
}

NatinyMaterial natiny_preset_normals(void)
{
    return make((Recipe){FORM_UNLIT | FORM_NORMALS}, __func__);
}

NatinyMaterial natiny_preset_sky(void)
{
    return make((Recipe){FORM_SKY, {NATINY_BLEND_NONE, NATINY_CULL_NONE, NATINY_DEPTH_TEST}},
                __func__);
}

NatinyMaterial natiny_preset_billboard(NatinyTexture texture)
{
    return make((Recipe){FORM_UNLIT | FORM_TEXTURED | FORM_BILLBOARD | FORM_CUTOUT,
                         {.cull = NATINY_CULL_NONE},
                         {texture}},
                __func__);
}

NatinyMaterial natiny_preset_depth(void)
{
    return make((Recipe){FORM_UNLIT, .uniforms = {{"tint", {0, 0, 0, 0}}}}, __func__);
}

// ---- Lit

NatinyMaterial natiny_preset_lit(NatinyTexture texture)
{
    return make((Recipe){0, {NATINY_BLEND_NONE}, {texture}}, __func__);
}

NatinyMaterial natiny_preset_normal_mapped(NatinyTexture texture, NatinyTexture normal_map)
{
    return make((Recipe){FORM_NORMAL_MAP, {NATINY_BLEND_NONE}, {texture, normal_map}}, __func__);
}

NatinyMaterial natiny_preset_pbr(float metallic, float roughness, NatinyTexture texture)
{
    return make((Recipe){FORM_PBR | FORM_NORMAL_MAP,
                         {NATINY_BLEND_NONE},
                         {texture},
                         3,
                         {{"metallic", {metallic}}, {"roughness", {roughness}}}},
                __func__);
}

NatinyMaterial natiny_preset_cutout(NatinyTexture texture, float cutoff)
{
    return make((Recipe){FORM_PBR | FORM_NORMAL_MAP | FORM_CUTOUT,
                         {NATINY_BLEND_NONE, NATINY_CULL_NONE},
                         {texture},
                         .uniforms = {{"alpha_cutoff", {cutoff}}}},
                __func__);
}
