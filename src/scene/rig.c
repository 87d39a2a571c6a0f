// Turns a rig's joints and weights into the numbers that a shader deforms with, and a box that
// holds the result.
#include "scene/rig.h"

#include <float.h>
#include <string.h>

Rig* rig_create(const Deformation* deformation, const Affine* inverse_binds)
{
    uint32_t joints = inverse_binds ? deformation->layout.joint_count : 0;
    uint32_t targets = deformation->layout.target_count;
    size_t head = align_up(sizeof(Rig), sizeof(Handle));
    char* block = memory_zeroed(1, head + joints * sizeof(Handle) + targets * sizeof(float));
    if (!block)
        return NULL;

    Handle* handles = (Handle*)(block + head);
    Rig* rig = (Rig*)block;
    *rig = (Rig){deformation, inverse_binds, handles, (float*)(handles + joints), joints, targets};
    return rig;
}

static Volume place_bounds(const Bounds* bounds, float reach, const Affine* transform)
{
    Vec3 margin = {reach, reach, reach};
    return volume_from_bounds(
        &(Bounds){vec3_sub(bounds->low, margin), vec3_add(bounds->high, margin)}, transform);
}

/// A skinned vertex is a weighted mean of where its joints would each put it, so a box around all
/// of those places holds it.
static void pose_joints(Rig* rig, float reach, float (*vectors)[4])
{
    // A skin follows its joints alone, so any matrix would do; the model's own means most to
    // shaders.
    Pose* pose = &rig->pose;
    Affine to_model = AFFINE_IDENTITY;
    if (!affine_invert(&pose->world, &to_model))
        pose->world = AFFINE_IDENTITY;

    Bounds all = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};
    bool first = true;
    for (size_t i = 0; i < rig->joint_count; i++) {
        const Bounds* bounds = &rig->deformation->layout.joint_bounds[i];
        Affine skin = pose->world;
        if (bounds->low.x <= bounds->high.x) { // Or no vertex follows it.
            if (pool_find(&entities.pool, rig->joints[i]))
                skin = affine_multiply(&entity_get_world(entity_index(rig->joints[i]))->matrix,
                                       &rig->inverse_binds[i]);
            all = bounds_add_volume(all, place_bounds(bounds, reach, &skin));
            pose->mirrored = first ? affine_determinant(&skin) < 0 : pose->mirrored;
            first = false;
        }
        if (vectors) {
            Affine relative = affine_multiply(&to_model, &skin);
            affine_store_rows(&relative, vectors + NSL_POSE_FIRST_JOINT + 3 * i);
        }
    }
    pose->volume = volume_from_bounds(&all, &AFFINE_IDENTITY);
}

size_t rig_pose(Rig* rig, EntityIndex node, const Bounds* bounds, float (*vectors)[4])
{
    const GltfDeformation* layout = &rig->deformation->layout;
    size_t first_morph = NSL_POSE_FIRST_JOINT + (size_t)3 * rig->joint_count;
    size_t count = first_morph;
    float reach = 0;
    for (uint32_t i = 0; i < rig->target_count; i++) {
        if (rig->weights[i] == 0)
            continue;
        reach += fabsf(rig->weights[i]) * layout->reaches[i];
        if (vectors)
            memcpy(vectors[count],
                   (float[4]){2.0F * (float)(layout->joint_sets + i), rig->weights[i]},
                   sizeof *vectors);
        count++;
    }

    const Placement* place = entity_get_world(node);
    rig->pose.world = place->matrix;
    rig->pose.mirrored = place->mirrored;
    if (rig->joint_count)
        pose_joints(rig, reach, vectors);
    else
        rig->pose.volume = place_bounds(bounds, reach, &place->matrix);

    if (vectors) {
        affine_store_rows(&rig->pose.world, vectors);
        memcpy(vectors[3],
               (float[4]){(float)layout->stride, (float)first_morph, (float)(count - first_morph)},
               sizeof *vectors);
    }
    return count;
}
