// What the debug tools ask of the GPU: names for a graphics debugger, and wireframes.
#pragma once

#include "gpu/gpu.h"

/// Names a texture, and the passes that draw into it. A long label is cut short.
void gpu_texture_set_label(GpuTexture* texture, const char* label);

void gpu_buffer_set_label(GpuBuffer* buffer, const char* label);

/// Has meshes drawn as their triangles' edges, if the device's limits allow that.
void gpu_set_wireframe(bool enabled);
