// Hands the poses of rigged models to the GPU. A pass begins, adds those that it may draw, uploads,
// and then draws them.
#pragma once

#include "assets/mesh.h"
#include "scene/model.h"

void poses_begin(void);

/// Works out the pose of a model that has a rig, or logs that memory ran out.
bool poses_add(const Model* model, const Mesh* mesh, const char* function);

/// Takes back the latest pose, which was this rig's.
void poses_drop(const Rig* rig);

/// Logs on failure.
bool poses_upload(const char* function);

/// Returns the texture that holds the latest upload.
GpuTexture* poses_get_texture(void);

/// Returns where in that texture a rig's pose starts.
float poses_find(const Rig* rig);
