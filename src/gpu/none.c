// The backend that draws nothing and needs no driver, for servers and tests.
#include "gpu/backend.h"

// Most of these have nothing to do with what they are given.
#pragma GCC diagnostic ignored "-Wunused-parameter"

static bool start(GpuOptions options, GpuLimits* limits, Error* error)
{
    *limits = (GpuLimits){IMAGE_MAX_SIDE, 2 | 4 | 8, true, true};
    return true;
}

static void stop(void)
{
}

static bool texture_create(GpuTexture* texture, Error* error)
{
    return true;
}

static void texture_destroy(GpuTexture* texture)
{
}

static bool texture_upload(GpuTexture* texture, const GpuUpload* upload, Error* error)
{
    return true;
}

static bool texture_read(GpuTexture* texture, void* pixels, Error* error)
{
    return true;
}

static bool shader_create(GpuShader* shader, const Buffer code[NSL_STAGE_COUNT], Error* error)
{
    return true;
}

static void shader_destroy(GpuShader* shader)
{
}

static bool buffer_create(GpuBuffer* buffer, Error* error)
{
    return true;
}

static void buffer_destroy(GpuBuffer* buffer)
{
}

static bool buffer_upload(GpuBuffer* buffer, const void* bytes, size_t size, Error* error)
{
    return true;
}

static bool block_map(GpuBlock* block, Error* error)
{
    if (!block->staging)
        block->bytes = block->staging = memory_alloc(GPU_BLOCK_BYTES);
    return block->bytes || error_out_of_memory(error);
}

static void block_free_staging(GpuBlock* block)
{
    memory_free(block->staging);
}

static bool begin(const GpuStream* stream, Error* error)
{
    return true;
}

static void skip_pass(const GpuPass* pass)
{
}

static void draw(const GpuStream* stream, const GpuCommand* command, unsigned changed)
{
}

static bool submit(uint32_t slot, Error* error)
{
    return true;
}

/// It never runs with a display, so it has no functions for windows.
const GpuBackend gpu_backend_none = {
    .language = NSL_TARGET_SPIRV,
    .start = start,
    .stop = stop,
    .texture_create = texture_create,
    .texture_destroy = texture_destroy,
    .texture_upload = texture_upload,
    .texture_read = texture_read,
    .shader_create = shader_create,
    .shader_destroy = shader_destroy,
    .buffer_create = buffer_create,
    .buffer_destroy = buffer_destroy,
    .buffer_upload = buffer_upload,
    .block_map = block_map,
    .block_free_staging = block_free_staging,
    .begin = begin,
    .pass_begin = skip_pass,
    .draw = draw,
    .pass_end = skip_pass,
    .submit = submit,
};
