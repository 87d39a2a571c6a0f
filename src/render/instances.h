// Gathers consecutive copies of one piece of a mesh into one instanced draw.
#pragma once

#include "assets/material.h"
#include "assets/mesh.h"
#include "scene/model.h"

/// All that the copies in one draw must share.
typedef struct {
    const Mesh* mesh;
    const MeshPart* part;
    const Material* material; ///< NULL for the built-in one.
    GpuBinding texture;       ///< Its texture may be NULL.
    bool mirrored;
    bool see_through; ///< Whether, with the built-in material, it writes no depth.
    bool skinned;
    const Deformation* deformation; ///< NULL unless the copies are posed.
} Piece;

/// Returns a part of a mesh with the texture that it was loaded with.
Piece piece_of_mesh(const Mesh* mesh, size_t part, const Material* material, bool mirrored);

/// Returns a part of a model's mesh, with `override` in place of its material unless that is NULL.
Piece piece_of_model(const Model* model, const Mesh* mesh, size_t part, const Material* override);

/// Makes `piece` what instances_add draws. False if there is nothing to draw on, or a mistake,
/// which is then logged.
bool instances_begin(const Piece* piece, const char* function);

/// Adds a copy. Call nothing else in the engine between instances_begin and the last of these.
void instances_add(const Affine* world, const float color[4], const float value[4]);

/// Adds a model as a copy. If it has a rig, its pose has been uploaded.
void instances_add_model(const Model* model);

/// Whether a part looks the same whenever it is drawn, because it hides what is behind it. Several
/// copies of a mesh of such parts can be drawn part by part.
bool instances_can_reorder(const Piece* piece, float alpha);

/// For the batcher, which closes quads and meshes together.
void instances_close(void);
void instances_forget_block(void);
