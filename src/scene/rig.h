// Rigs: the joints and morph weights that deform one model's mesh.
#pragma once

#include "entity/entity.h"
#include "gltf/gltf.h"
#include "gpu/gpu.h"
#include "scene/view.h"

/// What all the models of one mesh share. It lasts as long as the mesh does, so look that up first.
typedef struct {
    GltfDeformation layout; ///< Without its vectors, which are in the texture.
    GpuTexture* texture;
    const char* const* target_names;
} Deformation;

/// Where a model's vertices are at one moment.
typedef struct {
    Affine world; ///< What the shader's world matrix is. The joints are relative to it.
    Volume volume;
    bool mirrored;
    uint32_t first_vector; ///< For render/poses.c.
} Pose;

/// One block of memory holds it and both of its arrays.
typedef struct {
    const Deformation* deformation;
    const Affine* inverse_binds; ///< NULL if it has no skin. These last as long as the mesh, too.
    Handle* joints;              ///< Entities, which may have been destroyed.
    float* weights;              ///< Of the morph targets.
    uint32_t joint_count, target_count;
    Pose pose; ///< As rig_pose last found it.
} Rig;

/// Returns a rig for memory_free, with no joints chosen and weights of 0; or NULL.
Rig* rig_create(const Deformation* deformation, const Affine* inverse_binds);

/// The most vectors that rig_pose writes.
static inline size_t rig_count_vectors(const Rig* rig)
{
    return NSL_POSE_FIRST_JOINT + (size_t)3 * rig->joint_count + rig->target_count;
}

/// Works out `pose` for a model at `node`, whose mesh has `bounds`. Unless `vectors` is NULL, it
/// also writes the pose as a shader reads it (see nsl/nsl.h). Returns how many vectors that takes.
size_t rig_pose(Rig* rig, EntityIndex node, const Bounds* bounds, float (*vectors)[4]);
