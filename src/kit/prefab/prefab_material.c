// Turns a glTF material into a form of the presets. Its colour and its colour map are not here:
// they belong to the mesh's part, so that a game's own material gets them too.
#include "kit/prefab/prefab.h"

#include "kit/lit/lit.h"

/// How a map's coordinates are made: `map_places` in shaders/lit.nsl.
typedef struct {
    float u[4], v[4]; ///< Each is multiplied by a vertex's two pairs of coordinates.
    float offset[4];
} MapPlace;

static Affine transform_of(const GltfMap* map)
{
    const float(*rows)[3] = map->transform;
    return (Affine){
        {rows[0][0], rows[1][0]}, {rows[0][1], rows[1][1]}, {0, 0, 1}, {rows[0][2], rows[1][2]}};
}

static bool is_placed_like(const GltfMap* a, const GltfMap* b)
{
    bool alike = a->uv_set == b->uv_set;
    for (size_t i = 0; i < 6; i++)
        alike &= a->transform[i / 3][i % 3] == b->transform[i / 3][i % 3];
    return alike;
}

/// A vertex's first pair has the colour map's transform in it already, which must be undone.
static MapPlace find_place(const GltfMap* map, const GltfMap* color)
{
    Affine t = transform_of(map);
    if (map->uv_set != color->uv_set)
        return (MapPlace){{0, 0, t.x.x, t.y.x}, {0, 0, t.x.y, t.y.y}, {t.origin.x, t.origin.y}};

    Affine applied = transform_of(color);
    Affine undo = AFFINE_IDENTITY;
    affine_invert(&applied, &undo);
    t = affine_multiply(&t, &undo);
    return (MapPlace){{t.x.x, t.y.x}, {t.x.y, t.y.y}, {t.origin.x, t.origin.y}};
}

static uint32_t choose_form(const GltfMaterial* source)
{
    uint32_t form = source->alpha == GLTF_ALPHA_MASK ? FORM_CUTOUT : 0;
    if (source->unlit)
        return form | FORM_UNLIT | FORM_TEXTURED | FORM_LINEAR_COLORS |
               (source->alpha == GLTF_ALPHA_BLEND ? 0 : FORM_SOLID);

    for (const GltfMap* map = source->maps; map < source->maps + GLTF_MAP_COUNT; map++)
        if (map->image != GLTF_NONE && !is_placed_like(map, &source->maps[GLTF_MAP_COLOR]))
            form |= FORM_MOVED_MAPS;
    return form | FORM_PBR | FORM_NORMAL_MAP;
}

static bool set_map(MeshImporter* importer, NatinyMaterial material, const char* name,
                    const GltfMap* map)
{
    static const uint32_t wraps[] = {[GLTF_WRAP_REPEAT] = NATINY_WRAP_REPEAT,
                                     [GLTF_WRAP_CLAMP] = NATINY_WRAP_CLAMP,
                                     [GLTF_WRAP_MIRROR] = NATINY_WRAP_MIRROR};
    Texture* texture = NULL;
    if (map->image != GLTF_NONE &&
        !mesh_images_get(&importer->images, map->image, true, &texture, &importer->error))
        return false;
    if (texture) {
        natiny_material_set_texture(material, name, texture->handle,
                                    map->sampler.min_nearest ? NATINY_FILTER_NEAREST : 0,
                                    map->sampler.mag_nearest ? NATINY_FILTER_NEAREST : 0);
        natiny_material_set_wrap(material, name, wraps[map->sampler.wrap_u],
                                 wraps[map->sampler.wrap_v]);
    }
    return true;
}

static bool set_lit_values(MeshImporter* importer, NatinyMaterial material,
                           const GltfMaterial* source, uint32_t form)
{
    static const char* const names[GLTF_MAP_COUNT] = {
        [GLTF_MAP_METALLIC_ROUGHNESS] = "metallic_roughness_map",
        [GLTF_MAP_NORMAL] = "normal_map",
        [GLTF_MAP_OCCLUSION] = "occlusion_map",
        [GLTF_MAP_EMISSIVE] = "emissive_map",
    };
    natiny_material_set_floats(material, "metallic", &source->metallic, 1);
    natiny_material_set_floats(material, "roughness", &source->roughness, 1);
    natiny_material_set_floats(material, "normal_scale", &source->normal_scale, 1);
    natiny_material_set_floats(material, "occlusion_strength", &source->occlusion_strength, 1);
    natiny_material_set_floats(material, "emissive", source->emissive, 3);

    float places[(GLTF_MAP_COUNT - 1) * sizeof(MapPlace) / sizeof(float)];
    for (size_t i = 1; i < GLTF_MAP_COUNT; i++) {
        MapPlace place = find_place(&source->maps[i], &source->maps[GLTF_MAP_COLOR]);
        memcpy((char*)places + (i - 1) * sizeof place, &place, sizeof place);
        if (!set_map(importer, material, names[i], &source->maps[i]))
            return false;
    }
    if (form & FORM_MOVED_MAPS)
        natiny_material_set_floats(material, "map_places", places, COUNT_OF(places));
    return true;
}

Handle prefab_make_material(MeshImporter* importer, const GltfMaterial* source)
{
    uint32_t form = choose_form(source);
    NatinyMaterialState state = {NATINY_BLEND_NONE};
    if (source->alpha == GLTF_ALPHA_BLEND)
        state = (NatinyMaterialState){NATINY_BLEND_ALPHA, .depth = NATINY_DEPTH_TEST};
    NatinyMaterial material = preset_create(form, state, importer->function);
    if (!material)
        return error_set(&importer->error, "a material could not be made");

    if (form & FORM_CUTOUT)
        natiny_material_set_floats(material, "alpha_cutoff", &source->alpha_cutoff, 1);
    if (source->unlit || set_lit_values(importer, material, source, form))
        return material;
    natiny_material_destroy(material);
    return 0;
}
