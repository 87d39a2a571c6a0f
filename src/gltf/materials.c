// glTF's images, samplers, textures and materials.
#include "gltf/document.h"

#include <string.h>

// OpenGL's numbers, which the format borrows.
enum {
    NEAREST = 9728,
    NEAREST_MIPMAP_NEAREST = 9984,
    NEAREST_MIPMAP_LINEAR = 9986,
    CLAMP_TO_EDGE = 33071,
    MIRRORED_REPEAT = 33648,
};

void gltf_read_image(GltfDocument* document, Json* object, void* item)
{
    GltfTask* task = document->task;
    GltfImage* image = item;
    image->name = json_name(task, object);

    uint32_t view = json_index(task, object, "bufferView", document->view_count);
    if (view != GLTF_NONE) {
        GltfBytes bytes = document->views[view].bytes;
        image->bytes = (const uint8_t*)task_copy(task, bytes.data, bytes.size);
        image->size = bytes.size;
        return;
    }

    // An image with no source is left empty, so that it fails like any that cannot be decoded.
    const char* uri = json_string(task, object, "uri");
    Buffer decoded = {0};
    bool is_data = !uri || gltf_decode_uri(task, uri, &decoded);
    const char* copy = task_copy(task, decoded.data, decoded.size);
    if (is_data)
        *image = (GltfImage){image->name, NULL, (const uint8_t*)copy, decoded.size};
    else
        image->path = copy;
    buffer_free(&decoded);
}

static GltfWrap read_wrap(GltfTask* task, Json* object, const char* key)
{
    uint32_t wrap = json_whole(task, object, key, 0);
    return wrap == CLAMP_TO_EDGE     ? GLTF_WRAP_CLAMP
           : wrap == MIRRORED_REPEAT ? GLTF_WRAP_MIRROR
                                     : GLTF_WRAP_REPEAT;
}

void gltf_read_sampler(GltfDocument* document, Json* object, void* item)
{
    GltfTask* task = document->task;
    GltfSampler* sampler = item;
    uint32_t min = json_whole(task, object, "minFilter", 0);
    sampler->min_nearest =
        min == NEAREST || min == NEAREST_MIPMAP_NEAREST || min == NEAREST_MIPMAP_LINEAR;
    sampler->mag_nearest = json_whole(task, object, "magFilter", 0) == NEAREST;
    sampler->wrap_u = read_wrap(task, object, "wrapS");
    sampler->wrap_v = read_wrap(task, object, "wrapT");
}

void gltf_read_texture(GltfDocument* document, Json* object, void* item)
{
    GltfTask* task = document->task;
    GltfTexture* texture = item;
    texture->image = json_index(task, object, "source", document->model->image_count);
    if (texture->image == GLTF_NONE)
        task_warn(task, "it has no image in a supported format, and is drawn white");
    uint32_t sampler = json_index(task, object, "sampler", document->sampler_count);
    if (sampler != GLTF_NONE)
        texture->sampler = document->samplers[sampler];
}

/// KHR_texture_transform scales, then turns, then moves. The turn is counter-clockwise as seen
/// with v pointing down.
static void read_transform(GltfTask* task, Json* object, GltfMap* map)
{
    const float degrees_per_radian = 57.29577951308232F;
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    float sine, cosine;
    json_numbers(task, object, "offset", offset, 2);
    json_numbers(task, object, "scale", scale, 2);
    sine_cosine_degrees(json_number(task, object, "rotation", 0) * degrees_per_radian, &sine,
                        &cosine);

    const float transform[2][3] = {{cosine * scale[0], sine * scale[1], offset[0]},
                                   {-sine * scale[0], cosine * scale[1], offset[1]}};
    memcpy(map->transform, transform, sizeof transform);
    map->uv_set = json_whole(task, object, "texCoord", map->uv_set);
}

/// Returns the map's object, for the members that only some maps have.
static Json* read_map(GltfDocument* document, Json* parent, const char* key, GltfMap* map)
{
    GltfTask* task = document->task;
    Json* object = json_object(task, parent, key);
    uint32_t texture =
        object ? json_required_index(task, object, "index", document->texture_count) : GLTF_NONE;
    if (texture == GLTF_NONE)
        return NULL;

    map->image = document->textures[texture].image;
    map->sampler = document->textures[texture].sampler;
    map->uv_set = json_whole(task, object, "texCoord", 0);
    read_transform(task, json_extension(task, object, "KHR_texture_transform"), map);
    if (map->uv_set >= GLTF_UV_SETS) {
        task_warn(task, "\"%s\" uses TEXCOORD_%u, but only %d sets are kept", key, map->uv_set,
                  GLTF_UV_SETS);
        map->uv_set = 0;
    }
    return object;
}

static void read_metallic_roughness(GltfDocument* document, Json* object, GltfMaterial* material)
{
    GltfTask* task = document->task;
    json_numbers(task, object, "baseColorFactor", material->color, 4);
    material->metallic = json_number(task, object, "metallicFactor", 1);
    material->roughness = json_number(task, object, "roughnessFactor", 1);
    read_map(document, object, "baseColorTexture", &material->maps[GLTF_MAP_COLOR]);
    read_map(document, object, "metallicRoughnessTexture",
             &material->maps[GLTF_MAP_METALLIC_ROUGHNESS]);
}

/// The older workflow becomes a non-metal of its diffuse colour.
static void read_specular_glossiness(GltfDocument* document, Json* object, GltfMaterial* material)
{
    GltfTask* task = document->task;
    json_numbers(task, object, "diffuseFactor", material->color, 4);
    material->metallic = 0;
    material->roughness = 1 - json_number(task, object, "glossinessFactor", 1);
    read_map(document, object, "diffuseTexture", &material->maps[GLTF_MAP_COLOR]);
}

static void read_emission(GltfDocument* document, Json* object, GltfMaterial* material)
{
    GltfTask* task = document->task;
    Json* extension = json_extension(task, object, "KHR_materials_emissive_strength");
    float strength = json_number(task, extension, "emissiveStrength", 1);
    json_numbers(task, object, "emissiveFactor", material->emissive, 3);
    for (int i = 0; i < 3; i++)
        material->emissive[i] *= strength;
    if (!isfinite(material->emissive[0] + material->emissive[1] + material->emissive[2]))
        task_fail(task, "its emission is too strong to represent");
    read_map(document, object, "emissiveTexture", &material->maps[GLTF_MAP_EMISSIVE]);
}

GltfMaterial gltf_default_material(void)
{
    GltfMaterial material = {.name = "",
                             .color = {1, 1, 1, 1},
                             .metallic = 1,
                             .roughness = 1,
                             .normal_scale = 1,
                             .occlusion_strength = 1,
                             .alpha_cutoff = 0.5F};
    for (int i = 0; i < GLTF_MAP_COUNT; i++)
        material.maps[i] = (GltfMap){.image = GLTF_NONE, .transform = {{1, 0, 0}, {0, 1, 0}}};
    return material;
}

void gltf_read_material(GltfDocument* document, Json* object, void* item)
{
    static const char* const alpha_names[] = {"OPAQUE", "MASK", "BLEND", NULL};
    GltfTask* task = document->task;
    GltfMaterial* material = item;
    *material = gltf_default_material();
    material->name = json_name(task, object);
    material->alpha = json_choice(task, object, "alphaMode", alpha_names);
    material->alpha_cutoff = json_number(task, object, "alphaCutoff", material->alpha_cutoff);
    material->double_sided = json_flag(task, object, "doubleSided");
    material->unlit = json_extension(task, object, "KHR_materials_unlit") != NULL;

    Json* older = json_extension(task, object, "KHR_materials_pbrSpecularGlossiness");
    if (older)
        read_specular_glossiness(document, older, material);
    else
        read_metallic_roughness(document, json_object(task, object, "pbrMetallicRoughness"),
                                material);

    GltfMap* maps = material->maps;
    Json* normal = read_map(document, object, "normalTexture", &maps[GLTF_MAP_NORMAL]);
    Json* occlusion = read_map(document, object, "occlusionTexture", &maps[GLTF_MAP_OCCLUSION]);
    material->normal_scale = json_number(task, normal, "scale", 1);
    material->occlusion_strength = json_number(task, occlusion, "strength", 1);
    read_emission(document, object, material);
}
