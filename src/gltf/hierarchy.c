// Completes a model's forest of nodes, whatever format it came from.
#include "gltf/formats.h"

GltfNode gltf_default_node(void)
{
    return (GltfNode){.name = "",
                      .parent = GLTF_NONE,
                      .mesh = GLTF_NONE,
                      .skin = GLTF_NONE,
                      .camera = GLTF_NONE,
                      .light = GLTF_NONE,
                      .scale = {1, 1, 1},
                      .rotation = QUAT_IDENTITY,
                      .local = AFFINE_IDENTITY,
                      .instance_count = 1};
}

static void add_node_for_each_mesh(GltfTask* task, GltfModel* model)
{
    model->nodes = task_alloc(task, model->mesh_count, sizeof *model->nodes);
    model->node_count = model->nodes ? model->mesh_count : 0;
    for (uint32_t i = 0; i < model->node_count; i++) {
        model->nodes[i] = gltf_default_node();
        model->nodes[i].name = model->meshes[i].name;
        model->nodes[i].mesh = i;
        model->nodes[i].weights = model->meshes[i].weights;
    }
}

static void add_scene_of_roots(GltfTask* task, GltfModel* model)
{
    GltfScene* scene = task_alloc(task, 1, sizeof *scene);
    uint32_t* roots = task_alloc(task, model->node_count, sizeof *roots);
    if (!scene || !roots)
        return;
    *scene = (GltfScene){"", roots, 0};
    for (uint32_t i = 0; i < model->node_count; i++)
        if (model->nodes[i].parent == GLTF_NONE)
            roots[scene->root_count++] = i;
    model->scenes = scene;
    model->scene_count = 1;
}

/// Climbs from each node to the nearest ancestor that has its place, and places those passed on
/// the way from the top down. Meeting a node of the same climb means a cycle.
static void order_nodes(GltfTask* task, GltfModel* model)
{
    uint32_t* order = task_alloc(task, model->node_count, sizeof *order);
    uint32_t* climbs = task_alloc(task, model->node_count, sizeof *climbs);
    if (!order || !climbs)
        return;

    uint32_t placed = 0;
    for (uint32_t start = 0; start < model->node_count; start++) {
        uint32_t top = start;
        for (; top != GLTF_NONE && !climbs[top]; top = model->nodes[top].parent) {
            climbs[top] = start + 1;
            placed++;
        }
        if (top != GLTF_NONE && climbs[top] == start + 1) {
            task_fail(task, "nodes[%u] is its own ancestor", top);
            return;
        }
        uint32_t place = placed;
        for (uint32_t node = start; node != top; node = model->nodes[node].parent)
            order[--place] = node;
    }
    model->node_order = order;
}

void gltf_finish_hierarchy(GltfTask* task, GltfModel* model)
{
    if (model->node_count == 0 && model->scene_count == 0)
        add_node_for_each_mesh(task, model);
    if (model->scene_count == 0)
        add_scene_of_roots(task, model);
    order_nodes(task, model);
}
