// Morph targets, linear blend skinning and node transforms, applied on the CPU.
#include "gltf/pose.h"

GltfPose pose_at_rest(GltfTask* task, const GltfModel* model)
{
    GltfPose pose = {model};
    pose.nodes = task_alloc(task, model->node_count, sizeof *pose.nodes);
    pose.joints = task_alloc(task, model->skin_count, sizeof *pose.joints);
    if (!pose.nodes || !pose.joints)
        return pose;

    for (uint32_t i = 0; i < model->node_count; i++) {
        uint32_t index = model->node_order[i];
        const GltfNode* node = &model->nodes[index];
        pose.nodes[index] = node->parent == GLTF_NONE
                                ? node->local
                                : affine_multiply(&pose.nodes[node->parent], &node->local);
    }
    for (uint32_t i = 0; i < model->skin_count; i++) {
        const GltfSkin* skin = &model->skins[i];
        Affine* joints = pose.joints[i] = task_alloc(task, skin->joint_count, sizeof *joints);
        for (uint32_t j = 0; joints && j < skin->joint_count; j++)
            joints[j] = affine_multiply(&pose.nodes[skin->joints[j]], &skin->inverse_binds[j]);
    }
    return pose;
}

static float largest_component(Vec3 v)
{
    v = vec3_abs(v);
    return MAX(MAX(v.x, v.y), v.z);
}

static Vec3 divide(Vec3 v, float divisor)
{
    return (Vec3){v.x / divisor, v.y / divisor, v.z / divisor};
}

Vec3 pose_direction(Vec3 v)
{
    float largest = largest_component(v);
    return largest > 0 && vec3_is_finite(v) ? vec3_normalize(divide(v, largest)) : (Vec3){0, 0, 0};
}

typedef struct {
    Affine points;
    Affine normals; ///< The inverse transpose, times some positive number.
    bool mirrors;
} Placement;

/// The cofactors stand in for the inverse transpose, and exist for a transform that flattens too.
static Placement make_placement(Affine points)
{
    float size = largest_component(
        vec3_max(vec3_max(vec3_abs(points.x), vec3_abs(points.y)), vec3_abs(points.z)));
    if (!(size > 0))
        return (Placement){points};

    Affine unit = {divide(points.x, size), divide(points.y, size), divide(points.z, size)};
    bool mirrors = affine_determinant(&unit) < 0;
    float sign = mirrors ? -1 : 1;
    Affine normals = {vec3_scale(vec3_cross(unit.y, unit.z), sign),
                      vec3_scale(vec3_cross(unit.z, unit.x), sign),
                      vec3_scale(vec3_cross(unit.x, unit.y), sign)};
    return (Placement){points, normals, mirrors};
}

/// Weights need not sum to 1. A vertex that has none follows the first joint that it names.
static Affine blend_joints(const Affine* joints, const GltfPrimitive* primitive, size_t vertex)
{
    Affine sum = {0};
    float total = 0;
    for (int set = 0; set < GLTF_JOINT_SETS && primitive->joints[set]; set++) {
        for (size_t i = vertex * 4; i < vertex * 4 + 4; i++) {
            const Affine* joint = &joints[primitive->joints[set][i]];
            float weight = primitive->weights[set][i];
            sum.x = vec3_add_scaled(sum.x, joint->x, weight);
            sum.y = vec3_add_scaled(sum.y, joint->y, weight);
            sum.z = vec3_add_scaled(sum.z, joint->z, weight);
            sum.origin = vec3_add_scaled(sum.origin, joint->origin, weight);
            total += weight;
        }
    }
    if (!(total > 0))
        return joints[primitive->joints[0][vertex * 4]];
    return (Affine){divide(sum.x, total), divide(sum.y, total), divide(sum.z, total),
                    divide(sum.origin, total)};
}

static void morph(const GltfTarget* targets, const float* weights, uint32_t count, size_t source,
                  GltfVertex* vertex)
{
    for (uint32_t i = 0; i < count; i++) {
        if (weights[i] != 0 && targets[i].positions)
            vertex->position =
                vec3_add_scaled(vertex->position, targets[i].positions[source], weights[i]);
        if (weights[i] != 0 && targets[i].normals)
            vertex->normal =
                vec3_add_scaled(vertex->normal, targets[i].normals[source], weights[i]);
    }
}

uint32_t gltf_second_uv_set(const GltfMaterial* material)
{
    const GltfMap* maps = material->maps;
    for (size_t i = 0; i < GLTF_MAP_COUNT; i++)
        if (maps[i].image != GLTF_NONE && maps[i].uv_set != maps[GLTF_MAP_COLOR].uv_set)
            return maps[i].uv_set;
    return 1;
}

GltfVertex pose_read_vertex(const GltfPrimitive* primitive, const GltfMaterial* material,
                            size_t source)
{
    GltfVertex vertex = {primitive->positions[source]};
    if (primitive->normals)
        vertex.normal = primitive->normals[source];

    const GltfMap* map = &material->maps[GLTF_MAP_COLOR];
    const float* uvs = primitive->uvs[map->uv_set];
    float u = uvs ? uvs[source * 2] : 0;
    float v = uvs ? uvs[source * 2 + 1] : 0;
    vertex.u = map->transform[0][0] * u + map->transform[0][1] * v + map->transform[0][2];
    vertex.v = map->transform[1][0] * u + map->transform[1][1] * v + map->transform[1][2];
    const float* second = primitive->uvs[gltf_second_uv_set(material)];
    vertex.u1 = second ? second[source * 2] : 0;
    vertex.v1 = second ? second[source * 2 + 1] : 0;

    uint32_t width = primitive->color_width;
    for (uint32_t i = 0; i < 4; i++)
        vertex.color[i] = i < width ? unit_to_byte(primitive->colors[source * width + i]) : 255;
    return vertex;
}

bool pose_vertices(const GltfPose* pose, uint32_t node_index, uint32_t instance,
                   const GltfPrimitive* primitive, const uint32_t* sources, size_t count,
                   GltfVertex* vertices)
{
    const GltfModel* model = pose->model;
    const GltfNode* node = &model->nodes[node_index];
    const GltfMaterial* material = &model->materials[primitive->material];
    uint32_t target_count = primitive->targets ? model->meshes[node->mesh].target_count : 0;

    // A skinned mesh follows its joints alone, and not its own node.
    bool skinned = node->skin != GLTF_NONE && primitive->joints[0];
    const Affine* world = &pose->nodes[node_index];
    Placement placement = make_placement(
        node->instances ? affine_multiply(world, &node->instances[instance]) : *world);
    size_t mirrored = 0;
    for (size_t i = 0; i < count; i++) {
        size_t source = sources[i];
        GltfVertex vertex = pose_read_vertex(primitive, material, source);
        morph(primitive->targets, node->weights, target_count, source, &vertex);
        if (skinned)
            placement = make_placement(blend_joints(pose->joints[node->skin], primitive, source));
        mirrored += placement.mirrors;

        vertex.position = affine_point(&placement.points, vertex.position);
        vertex.normal = primitive->normals
                            ? pose_direction(affine_direction(&placement.normals, vertex.normal))
                            : (Vec3){0, 0, 0};
        vertices[i] = vertex;
    }
    return mirrored > count / 2;
}
