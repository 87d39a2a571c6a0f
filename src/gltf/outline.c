// Copies the parts of a model that outlive loading, so that its geometry and pictures can go.
#include "gltf/task.h"

#include <string.h>

static void* copy_items(GltfTask* task, const void* items, uint64_t count, size_t size)
{
    void* copy = items ? task_alloc(task, count, size) : NULL;
    return copy ? memcpy(copy, items, (size_t)count * size) : NULL;
}

static const char* copy_name(GltfTask* task, const char* name)
{
    return task_copy(task, name, strlen(name));
}

static void keep_mesh(GltfTask* task, GltfMesh* mesh)
{
    *mesh =
        (GltfMesh){"", .target_count = mesh->target_count, .joints_named = mesh->joints_named,
                   .target_names = (const char**)copy_items(task, (const void*)mesh->target_names,
                                                            mesh->target_count, sizeof(char*))};
    for (uint32_t i = 0; mesh->target_names && i < mesh->target_count; i++)
        mesh->target_names[i] = copy_name(task, mesh->target_names[i]);
}

static void keep_node(GltfTask* task, GltfNode* node, const GltfModel* model)
{
    uint32_t targets = node->mesh == GLTF_NONE ? 0 : model->meshes[node->mesh].target_count;
    node->name = copy_name(task, node->name);
    node->weights = copy_items(task, targets ? node->weights : NULL, targets, sizeof(float));
    node->instances = copy_items(task, node->instances, node->instance_count, sizeof(Affine));
}

static void keep_skin(GltfTask* task, GltfSkin* skin)
{
    skin->name = "";
    skin->joints = copy_items(task, skin->joints, skin->joint_count, sizeof(uint32_t));
    skin->inverse_binds = copy_items(task, skin->inverse_binds, skin->joint_count, sizeof(Affine));
}

static bool have_same_times(const GltfChannel* a, const GltfChannel* b)
{
    return a->times && b->times && a->key_count == b->key_count &&
           memcmp(a->times, b->times, a->key_count * sizeof(float)) == 0;
}

static void keep_animation(GltfTask* task, GltfAnimation* animation)
{
    GltfChannel* channels =
        copy_items(task, animation->channels, animation->channel_count, sizeof *channels);
    animation->name = copy_name(task, animation->name);
    animation->channels = channels;
    for (uint32_t i = 0; !task->failed && i < animation->channel_count; i++) {
        GltfChannel* channel = &channels[i];
        uint64_t values = (uint64_t)channel->key_count * channel->width *
                          (channel->interpolation == GLTF_CUBIC ? 3 : 1);
        channel->times = i > 0 && have_same_times(channel - 1, channel)
                             ? channel[-1].times
                             : copy_items(task, channel->times, channel->key_count, sizeof(float));
        channel->values = copy_items(task, channel->values, values, sizeof(float));
    }
}

/// Lists the nodes of the model's own scene, each after its parent.
static void keep_order(GltfTask* task, GltfOutline* outline, const GltfModel* model)
{
    bool* shown = task_alloc(task, model->node_count, sizeof *shown);
    uint32_t* order = task_alloc(task, model->node_count, sizeof *order);
    if (task->failed)
        return;

    const GltfScene* scene = &model->scenes[model->scene];
    for (uint32_t i = 0; i < scene->root_count; i++)
        shown[scene->roots[i]] = true;
    for (uint32_t i = 0; i < model->node_count; i++) {
        uint32_t node = model->node_order[i];
        uint32_t parent = model->nodes[node].parent;
        shown[node] |= parent != GLTF_NONE && shown[parent];
        if (shown[node])
            order[outline->shown_count++] = node;
    }
    outline->shown = order;
}

/// Whoever builds the scene makes an object for each copy of a mesh, with weights and joints of its
/// own. The file can ask for millions of those in a few bytes.
static void spend_on_copies(GltfTask* task, const GltfOutline* outline, const GltfModel* model)
{
    enum { OBJECT_SIZE = 512, JOINT_SIZE = 8 };
    for (uint32_t i = 0; i < outline->shown_count; i++) {
        const GltfNode* node = &model->nodes[outline->shown[i]];
        if (node->mesh == GLTF_NONE)
            continue;
        const GltfMesh* mesh = &model->meshes[node->mesh];
        uint64_t joints = node->skin == GLTF_NONE ? 0 : mesh->joints_named;
        task_spend(task, node->instance_count,
                   OBJECT_SIZE + mesh->target_count * sizeof(float) + joints * JOINT_SIZE);
    }
}

bool gltf_outline(GltfOutline* outline, const GltfModel* model, Error* error)
{
    GltfTask task = {.error = error, .file_bytes = model->file_bytes};
    *outline = (GltfOutline){0};
    GltfModel* kept = &outline->model;
#define KEEP(list, count)                                                           \
    kept->list = copy_items(&task, model->list, model->count, sizeof *model->list); \
    kept->count = model->count
    KEEP(meshes, mesh_count);
    KEEP(nodes, node_count);
    KEEP(skins, skin_count);
    KEEP(cameras, camera_count);
    KEEP(lights, light_count);
    KEEP(animations, animation_count);
#undef KEEP

    for (uint32_t i = 0; !task.failed && i < kept->mesh_count; i++)
        keep_mesh(&task, &kept->meshes[i]);
    for (uint32_t i = 0; !task.failed && i < kept->node_count; i++)
        keep_node(&task, &kept->nodes[i], model);
    for (uint32_t i = 0; !task.failed && i < kept->skin_count; i++)
        keep_skin(&task, &kept->skins[i]);
    for (uint32_t i = 0; !task.failed && i < kept->camera_count; i++)
        kept->cameras[i].name = "";
    for (uint32_t i = 0; !task.failed && i < kept->light_count; i++)
        kept->lights[i].name = "";
    for (uint32_t i = 0; !task.failed && i < kept->animation_count; i++)
        keep_animation(&task, &kept->animations[i]);
    keep_order(&task, outline, model);
    spend_on_copies(&task, outline, model);

    task_hand_over(&task, kept);
    if (task.failed)
        outline->shown_count = 0;
    return !task.failed;
}
