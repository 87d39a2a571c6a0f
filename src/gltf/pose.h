// Vertices as a scene shows them: morphed, skinned and placed by their nodes.
#pragma once

#include "gltf/task.h"

/// Where everything is when no animation plays.
typedef struct {
    const GltfModel* model;
    Affine* nodes;   ///< From each node's space to the scene's.
    Affine** joints; ///< For each skin and each of its joints, from bind space to the scene's.
} GltfPose;

/// The arrays belong to the task.
GltfPose pose_at_rest(GltfTask* task, const GltfModel* model);

/// Returns a vertex as the file has it, in no pose.
GltfVertex pose_read_vertex(const GltfPrimitive* primitive, const GltfMaterial* material,
                            size_t source);

/// Writes the `count` vertices of a node's primitive that `sources` names. A normal that is absent
/// or has no direction is left zero. Returns whether the pose mirrors them.
bool pose_vertices(const GltfPose* pose, uint32_t node, uint32_t instance,
                   const GltfPrimitive* primitive, const uint32_t* sources, size_t count,
                   GltfVertex* vertices);

/// Like vec3_normalize, but for any magnitude. A vector that is not finite becomes zero.
Vec3 pose_direction(Vec3 v);
