// The state that the files of the gpu module share.
#pragma once

#include "gpu/backend.h"

typedef struct {
    const GpuBackend* backend; ///< NULL until the device has started.
    GpuLimits limits;
    GpuTexture* white[2]; ///< A plain texture and a cube.
    bool wireframe;

    GpuBuffer* quad_indices;
    GpuBuffer* quad_constants; ///< What 2D geometry has for the attributes that its vertices lack.

    // Destroyed objects that the stream may still use.
    GpuTexture* retired_textures;
    GpuShader* retired_shaders;
    GpuBuffer* retired_buffers;
    size_t retired_bytes;
} GpuDevice;

extern GpuDevice gpu_device;

/// Counts a retired object's size, and flushes if too much is waiting to be freed.
void gpu_note_retired(size_t bytes);

void gpu_free_retired_textures(void);
void gpu_free_retired_shaders(void);
void gpu_free_retired_buffers(void);

/// Makes `quad_indices` and `quad_constants`.
bool gpu_make_quad_buffers(Error* error);

/// Whether a draw that has not been submitted reads the buffer.
bool gpu_stream_uses(const GpuBuffer* buffer);

/// Finds or makes the pipeline for a shader in some state.
const GpuPipeline* gpu_shader_get_pipeline(GpuShader* shader, GpuPipelineKey key, Error* error);

/// Frees the stream's memory and blocks.
void gpu_stream_free(void);
