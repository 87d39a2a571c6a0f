// Gathers what bends and morphs a mesh's vertices, in the form that a vertex shader reads.
#include "gltf/deform.h"

#include <float.h>
#include <string.h>

bool deform_reserve(GltfTask* task, GltfDeformation* deformation, const GltfMesh* mesh,
                    size_t vertex_count)
{
    for (uint32_t i = 0; i < mesh->primitive_count; i++)
        for (uint32_t set = 0; set < GLTF_JOINT_SETS && mesh->primitives[i].joints[set]; set++)
            deformation->joint_sets = MAX(deformation->joint_sets, set + 1);
    deformation->joint_count = deformation->joint_sets ? MAX(mesh->joints_named, 1) : 0;
    deformation->target_count = mesh->target_count;
    deformation->stride = 2 * (deformation->joint_sets + mesh->target_count);
    if (deformation->stride == 0)
        return true;

    uint64_t vectors = (uint64_t)vertex_count * deformation->stride;
    if (!task_spend(task, vectors, sizeof(float[4])) ||
        !task_spend(task, deformation->joint_count, sizeof(Bounds)))
        return false;
    deformation->vectors = memory_zeroed((size_t)vectors, sizeof(float[4]));
    deformation->joint_bounds = memory_zeroed(deformation->joint_count, sizeof(Bounds));
    deformation->reaches = memory_zeroed(mesh->target_count, sizeof(float));
    if (!deformation->vectors || !deformation->joint_bounds || !deformation->reaches)
        return task_out_of_memory(task);
    for (uint32_t i = 0; i < deformation->joint_count; i++)
        deformation->joint_bounds[i] =
            (Bounds){{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    return true;
}

/// Weights are made to sum to 1. A vertex that has none follows the first joint that it names.
static void add_joints(GltfDeformation* deformation, const GltfPrimitive* primitive, size_t source,
                       Vec3 position, float (*vectors)[4])
{
    double total = 0;
    for (size_t set = 0; set < GLTF_JOINT_SETS && primitive->joints[set]; set++) {
        for (size_t i = 0; i < 4; i++) {
            vectors[2 * set][i] = (float)primitive->joints[set][source * 4 + i];
            vectors[2 * set + 1][i] = MAX(primitive->weights[set][source * 4 + i], 0);
            total += vectors[2 * set + 1][i];
        }
    }
    if (total == 0)
        total = vectors[1][0] = 1;

    for (size_t set = 0; set < deformation->joint_sets; set++) {
        for (size_t i = 0; i < 4; i++) {
            float* weight = &vectors[2 * set + 1][i];
            *weight = (float)(*weight / total);
            Bounds* bounds = &deformation->joint_bounds[(size_t)vectors[2 * set][i]];
            if (*weight > 0)
                *bounds =
                    (Bounds){vec3_min(bounds->low, position), vec3_max(bounds->high, position)};
        }
    }
}

void deform_add_vertex(GltfDeformation* deformation, size_t index, const GltfPrimitive* primitive,
                       size_t source)
{
    if (deformation->stride == 0)
        return;
    float(*vectors)[4] = deformation->vectors + index * deformation->stride;
    if (deformation->joint_sets)
        add_joints(deformation, primitive, source, primitive->positions[source], vectors);

    vectors += (size_t)2 * deformation->joint_sets;
    for (size_t i = 0; primitive->targets && i < deformation->target_count; i++) {
        const GltfTarget* target = &primitive->targets[i];
        if (target->positions) {
            memcpy(vectors[2 * i], &target->positions[source], sizeof(Vec3));
            deformation->reaches[i] =
                MAX(deformation->reaches[i], vec3_length(target->positions[source]));
        }
        if (target->normals && primitive->normals)
            memcpy(vectors[2 * i + 1], &target->normals[source], sizeof(Vec3));
    }
}

void gltf_deformation_free(GltfDeformation* deformation)
{
    memory_free(deformation->vectors);
    memory_free(deformation->joint_bounds);
    memory_free(deformation->reaches);
    *deformation = (GltfDeformation){0};
}
