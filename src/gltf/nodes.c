// glTF's nodes and scenes, and the skins, cameras and lights that nodes carry.
#include "gltf/document.h"

static Affine affine_from_columns(const float m[16])
{
    return (Affine){
        {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

void gltf_split_local(GltfNode* node)
{
    const Affine* local = &node->local;
    float sign = affine_determinant(local) < 0 ? -1 : 1;
    node->translation = local->origin;
    node->scale =
        (Vec3){sign * vec3_length(local->x), vec3_length(local->y), vec3_length(local->z)};

    // An axis that is scaled to nothing has lost its direction, which the other two still give.
    Vec3 axes[3] = {vec3_normalize(vec3_scale(local->x, sign)), vec3_normalize(local->y),
                    vec3_normalize(local->z)};
    for (int i = 0; i < 3; i++)
        if (vec3_length(axes[i]) == 0)
            axes[i] = vec3_cross(axes[(i + 1) % 3], axes[(i + 2) % 3]);
    node->rotation = quat_from_axes(axes[0], axes[1], axes[2]);
}

static Vec3 read_vector(GltfTask* task, Json* object, const char* key, Vec3 fallback)
{
    float v[3] = {fallback.x, fallback.y, fallback.z};
    json_numbers(task, object, key, v, 3);
    return (Vec3){v[0], v[1], v[2]};
}

static void check_scale(GltfTask* task, Vec3 scale)
{
    if (!isfinite(vec3_length(scale)))
        task_fail(task, "its scale is too large to represent");
}

static void read_transform(GltfTask* task, Json* object, GltfNode* node)
{
    float matrix[16] = {0};
    float q[4] = {0, 0, 0, 1};
    if (json_numbers(task, object, "matrix", matrix, 16)) {
        node->local = affine_from_columns(matrix);
        gltf_split_local(node);
    } else {
        json_numbers(task, object, "rotation", q, 4);
        node->rotation = quat_normalize((Quat){q[0], q[1], q[2], q[3]});
        node->translation = read_vector(task, object, "translation", node->translation);
        node->scale = read_vector(task, object, "scale", node->scale);
        node->local = affine_compose(node->translation, node->rotation, node->scale);
    }
    check_scale(task, node->scale);
}

/// Reads what depends on the node's mesh.
static void read_deformation(GltfDocument* document, Json* object, GltfNode* node)
{
    GltfTask* task = document->task;
    const GltfModel* model = document->model;
    const GltfMesh* mesh = &model->meshes[node->mesh];
    node->weights = mesh->weights;
    if (mesh->target_count > 0 && json_member(object, "weights")) {
        float* weights = task_alloc(task, mesh->target_count, sizeof *weights);
        json_numbers(task, object, "weights", weights, mesh->target_count);
        node->weights = weights;
    }

    node->skin = json_index(task, object, "skin", model->skin_count);
    if (node->skin != GLTF_NONE && mesh->joints_named > model->skins[node->skin].joint_count)
        task_fail(task, "its mesh names joint %u of a skin that has %u", mesh->joints_named - 1,
                  model->skins[node->skin].joint_count);
}

static void read_instances(GltfDocument* document, Json* attributes, GltfNode* node)
{
    static const char* const keys[] = {"TRANSLATION", "ROTATION", "SCALE"};
    static const uint32_t widths[] = {3, 4, 3};
    GltfTask* task = document->task;
    const float* values[3];
    uint32_t count = GLTF_NONE;
    for (int i = 0; i < 3; i++) {
        GltfAccessor* accessor =
            gltf_find_accessor(document, attributes, keys[i], widths[i], widths[i]);
        values[i] = gltf_get_finite_floats(task, accessor, keys[i]);
        if (accessor && count != GLTF_NONE && count != accessor->count)
            task_fail(task, "its instances' attributes differ in length");
        count = accessor ? accessor->count : count;
    }
    if (count == GLTF_NONE || count == 0)
        return;

    Affine* instances = task_alloc(task, count, sizeof *instances);
    for (size_t i = 0; instances && i < count; i++) {
        Vec3 translation = values[0] ? ((const Vec3*)values[0])[i] : (Vec3){0, 0, 0};
        Quat rotation = values[1] ? ((const Quat*)values[1])[i] : QUAT_IDENTITY;
        Vec3 scale = values[2] ? ((const Vec3*)values[2])[i] : (Vec3){1, 1, 1};
        check_scale(task, scale);
        instances[i] = affine_compose(translation, quat_normalize(rotation), scale);
    }
    node->instances = instances;
    node->instance_count = count;
}

void gltf_read_node(GltfDocument* document, Json* object, void* item)
{
    GltfTask* task = document->task;
    const GltfModel* model = document->model;
    GltfNode* node = item;
    *node = gltf_default_node();
    node->name = json_name(task, object);
    node->mesh = json_index(task, object, "mesh", model->mesh_count);
    node->camera = json_index(task, object, "camera", model->camera_count);
    node->light = json_index(task, json_extension(task, object, "KHR_lights_punctual"), "light",
                             model->light_count);
    read_transform(task, object, node);
    if (node->mesh != GLTF_NONE)
        read_deformation(document, object, node);
    Json* instancing = json_extension(task, object, "EXT_mesh_gpu_instancing");
    read_instances(document, json_object(task, instancing, "attributes"), node);
}

void gltf_link_nodes(GltfDocument* document)
{
    GltfTask* task = document->task;
    GltfModel* model = document->model;
    JsonList nodes = json_list(task, document->root, "nodes");
    task->list = "nodes";
    task->item = 0;
    for (Json* object; (object = json_next(task, &nodes)); task->item++) {
        JsonList children = json_list(task, object, "children");
        for (Json* value; (value = json_next(task, &children));) {
            uint32_t index = json_as_index(task, value, "children", model->node_count);
            if (index == GLTF_NONE)
                break;
            GltfNode* child = &model->nodes[index];
            if (child->parent != GLTF_NONE && child->parent != task->item)
                task_fail(task, "nodes[%u] is already a child of nodes[%u]", index, child->parent);
            child->parent = (uint32_t)task->item;
        }
    }
    task->list = NULL;
}

static const uint32_t* read_node_list(GltfDocument* document, Json* object, const char* key,
                                      uint32_t* count)
{
    GltfTask* task = document->task;
    JsonList list = json_list(task, object, key);
    uint32_t* nodes = task_alloc(task, list.count, sizeof *nodes);
    for (Json* value; nodes && (value = json_next(task, &list));)
        nodes[(*count)++] = json_as_index(task, value, key, document->model->node_count);
    return nodes;
}

void gltf_read_scene(GltfDocument* document, Json* object, void* item)
{
    GltfScene* scene = item;
    scene->name = json_name(document->task, object);
    scene->roots = read_node_list(document, object, "nodes", &scene->root_count);
}

void gltf_read_skin(GltfDocument* document, Json* object, void* item)
{
    static const char key[] = "inverseBindMatrices";
    GltfTask* task = document->task;
    GltfSkin* skin = item;
    skin->name = json_name(task, object);
    skin->joints = read_node_list(document, object, "joints", &skin->joint_count);

    GltfAccessor* accessor = gltf_find_accessor(document, object, key, 16, 16);
    const float* matrices = gltf_get_finite_floats(task, accessor, key);
    if (matrices && accessor->count < skin->joint_count)
        task_fail(task, "it has %u matrices for %u joints", accessor->count, skin->joint_count);
    Affine* binds = task_alloc(task, skin->joint_count, sizeof *binds);
    for (size_t i = 0; binds && i < skin->joint_count; i++)
        binds[i] = matrices ? affine_from_columns(matrices + 16 * i) : AFFINE_IDENTITY;
    skin->inverse_binds = binds;
}

void gltf_read_camera(GltfDocument* document, Json* object, void* item)
{
    static const char* const kinds[] = {"perspective", "orthographic", NULL};
    GltfTask* task = document->task;
    GltfCamera* camera = item;
    camera->name = json_name(task, object);
    camera->orthographic = json_choice(task, object, "type", kinds) == 1;

    json_require(task, object, kinds[camera->orthographic]);
    Json* lens = json_object(task, object, kinds[camera->orthographic]);
    camera->field_of_view = json_number(task, lens, "yfov", 0);
    camera->aspect = json_number(task, lens, "aspectRatio", 0);
    camera->half_width = json_number(task, lens, "xmag", 0);
    camera->half_height = json_number(task, lens, "ymag", 0);
    camera->near_plane = json_number(task, lens, "znear", 0);
    camera->far_plane = json_number(task, lens, "zfar", 0);
}

void gltf_read_light(GltfDocument* document, Json* object, void* item)
{
    static const char* const kinds[] = {"directional", "point", "spot", NULL};
    const float eighth_turn = 0.7853981634F;
    GltfTask* task = document->task;
    GltfLight* light = item;
    *light = (GltfLight){.name = json_name(task, object), .color = {1, 1, 1}};
    json_require(task, object, "type");
    light->kind = json_choice(task, object, "type", kinds);
    json_numbers(task, object, "color", light->color, 3);
    light->intensity = json_number(task, object, "intensity", 1);
    light->range = json_number(task, object, "range", 0);

    Json* spot = json_object(task, object, "spot");
    light->inner_angle = json_number(task, spot, "innerConeAngle", 0);
    light->outer_angle = json_number(task, spot, "outerConeAngle", eighth_turn);
}
