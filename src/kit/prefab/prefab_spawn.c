// Makes a prefab's tree of entities.
#include "kit/prefab/prefab.h"

#include "base/log.h"
#include "natiny/camera.h"
#include "natiny/entity.h"
#include "natiny/light.h"
#include "natiny/math.h"
#include "natiny/model.h"
#include "natiny/pivot.h"
#include "natiny/prefab.h"

// Each of these returns an entity with no parent, or logs why not and returns 0.

static Handle make_camera(const GltfCamera* source)
{
    const float endless = 100000; // Times the near plane: as much as a depth buffer can tell apart.
    NatinyCamera camera = natiny_camera_create();
    if (!camera)
        return 0;
    if (source->orthographic)
        natiny_camera_set_orthographic(camera, 2 * fabsf(source->half_height));
    else
        natiny_camera_set_fov(camera, source->field_of_view);
    natiny_camera_set_clip(camera, source->near_plane,
                           source->far_plane > 0 ? source->far_plane
                                                 : source->near_plane * endless);
    return camera;
}

static Handle make_light(const GltfLight* source)
{
    static const uint32_t kinds[] = {[GLTF_LIGHT_DIRECTIONAL] = NATINY_LIGHT_DIRECTIONAL,
                                     [GLTF_LIGHT_POINT] = NATINY_LIGHT_POINT,
                                     [GLTF_LIGHT_SPOT] = NATINY_LIGHT_SPOT};
    NatinyLight light = natiny_light_create(kinds[source->kind]);
    if (!light)
        return 0;
    natiny_light_set_color(light, source->color[0], source->color[1], source->color[2]);
    natiny_light_set_intensity(light, source->intensity);
    natiny_light_set_range(light, source->range);
    float outer = CLAMP(natiny_math_degrees(source->outer_angle), 0, 90);
    if (source->kind == GLTF_LIGHT_SPOT)
        natiny_light_set_cone(light, CLAMP(natiny_math_degrees(source->inner_angle), 0, outer),
                              outer);
    return light;
}

/// A skin's joints are left for bind_joints.
static Handle make_model(const Prefab* prefab, const GltfNode* node, const char* function)
{
    const PrefabMesh* mesh = &prefab->meshes[node->mesh];
    const GltfDeformation* layout = &mesh->deformation.layout;
    NatinyModel handle = natiny_model_create();
    if (!handle)
        return 0;
    Model* model = model_find(handle);
    model->mesh = mesh->handle;

    const GltfSkin* skin = node->skin == GLTF_NONE || node->instances
                               ? NULL
                               : &prefab->outline.model.skins[node->skin];
    bool skinned = skin && layout->joint_count && layout->joint_count <= skin->joint_count;
    if (!skinned && !layout->target_count)
        return handle;
    model->rig = rig_create(&mesh->deformation, skinned ? skin->inverse_binds : NULL);
    if (!model->rig) {
        entity_destroy(model->node);
        return log_error(function, "out of memory");
    }
    if (node->weights)
        memcpy(model->rig->weights, node->weights, layout->target_count * sizeof(float));
    return handle;
}

// ---- The tree

static bool hang(Handle child, Handle parent)
{
    if (child)
        natiny_entity_set_parent(child, parent);
    return child != 0;
}

static void place(Handle entity, Vec3 position, Quat rotation, Vec3 scale)
{
    Node* node = &entities.nodes[entity_index(entity)];
    node->position = position;
    node->rotation = quat_normalize(rotation);
    node->scale = scale;
    node->has_euler = false;
    entity_note_change(entity_index(entity), ENTITY_MOVED | ENTITY_TURNED);
}

static bool add_copies(const Prefab* prefab, const GltfNode* node, Handle parent,
                       const char* function)
{
    for (uint32_t i = 0; i < node->instance_count; i++) {
        Handle copy = make_model(prefab, node, function);
        if (!hang(copy, parent))
            return false;
        GltfNode split = {.local = node->instances[i]};
        gltf_split_local(&split);
        place(copy, split.translation, split.rotation, split.scale);
    }
    return true;
}

/// A node is the first of its model, camera and light that it has, and the others hang from it.
static Handle add_node(const Prefab* prefab, const GltfNode* node, Handle parent,
                       const char* function)
{
    const GltfModel* model = &prefab->outline.model;
    bool has_mesh = node->mesh != GLTF_NONE && prefab->meshes[node->mesh].handle;
    bool is_model = has_mesh && !node->instances;
    bool is_camera = !is_model && node->camera != GLTF_NONE;
    bool is_light = !is_model && !is_camera && node->light != GLTF_NONE;
    Handle entity = is_model    ? make_model(prefab, node, function)
                    : is_camera ? make_camera(&model->cameras[node->camera])
                    : is_light  ? make_light(&model->lights[node->light])
                                : natiny_pivot_create();
    if (!hang(entity, parent) ||
        (has_mesh && !is_model && !add_copies(prefab, node, entity, function)) ||
        (node->camera != GLTF_NONE && !is_camera &&
         !hang(make_camera(&model->cameras[node->camera]), entity)) ||
        (node->light != GLTF_NONE && !is_light &&
         !hang(make_light(&model->lights[node->light]), entity)))
        return 0;

    place(entity, node->translation, node->rotation, node->scale);
    if (*node->name)
        natiny_entity_set_name(entity, node->name);
    return !*node->name || entities.nodes[entity_index(entity)].name ? entity : 0;
}

static void bind_joints(const GltfOutline* outline, const Handle* nodes)
{
    for (uint32_t i = 0; i < outline->shown_count; i++) {
        const GltfNode* node = &outline->model.nodes[outline->shown[i]];
        const Model* model = model_find(nodes[outline->shown[i]]);
        for (uint32_t j = 0; model && model->rig && j < model->rig->joint_count; j++)
            model->rig->joints[j] = nodes[outline->model.skins[node->skin].joints[j]];
    }
}

NatinyEntity natiny_prefab_spawn(NatinyPrefab handle, NatinyEntity parent)
{
    const Prefab* prefab = pool_get(&prefab_pool, handle, __func__, 1);
    if (!prefab || (parent && entity_get(parent, __func__, 2) == ENTITY_NONE))
        return 0;
    Handle* nodes;
    Handle root = animation_create_root(prefab, &nodes, __func__);
    if (!hang(root, parent))
        return 0;

    const GltfOutline* outline = &prefab->outline;
    for (uint32_t i = 0; i < outline->shown_count; i++) {
        const GltfNode* node = &outline->model.nodes[outline->shown[i]];
        nodes[outline->shown[i]] = add_node(
            prefab, node, node->parent == GLTF_NONE ? root : nodes[node->parent], __func__);
        if (!nodes[outline->shown[i]]) {
            entity_destroy(entity_index(root));
            return 0;
        }
    }
    bind_joints(outline, nodes);
    return root;
}
