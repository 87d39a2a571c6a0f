// What the files of the SDL_GPU backend share.
#pragma once

#include "gpu/backend.h"

#include <SDL3/SDL_gpu.h>

/// Direct3D 12 copies straight from memory laid out like this; anything else SDL must repack.
enum { SDLGPU_ROW_ALIGNMENT = 256, SDLGPU_OFFSET_ALIGNMENT = 512 };

/// One of the APIs that SDL_GPU drives.
typedef struct {
    const char* name;
    const char* word; ///< SDL's.
    SDL_GPUShaderFormat format;
    const char* entry_point;
    size_t row_alignment; ///< In bytes, of the rows that are staged for a texture.
    bool (*create_device)(Error* error);
    /// Turns what NSL gives into `format`. NULL where it is that already.
    bool (*compile)(const Buffer* text, NslStage stage, Buffer* bytecode, Error* error);
} SdlgpuDriver;

typedef struct {
    const SdlgpuDriver* driver;
    GpuOptions options;
    SDL_GPUDevice* device;
    char device_name[96];
    SDL_GPUFence* fences[GPU_FRAME_SLOTS]; ///< Of each slot's latest submission.
    SDL_GPUTextureFormat stencil_format;   ///< Every device has one of two.
    SDL_GPUSampler* samplers[GPU_SAMPLER_COUNT];

    // What is being recorded. Uploads go in as they come, and the stream after them.
    SDL_GPUCommandBuffer* commands;
    SDL_GPUCopyPass* copy_pass;
    SDL_GPURenderPass* render_pass;
    uint32_t slot;

    SDL_GPUTransferBuffer* staging[GPU_FRAME_SLOTS]; ///< For small uploads.
    size_t staging_used;
    size_t large_upload_bytes; ///< Held by uploads that did not fit there, since the last wait.
} Sdlgpu;

extern Sdlgpu sdlgpu;

// device.c

/// Stores SDL's reason for the latest failure, and returns false.
bool sdlgpu_fail(Error* error);

/// Returns the command buffer being recorded, with no copy pass open on it, or NULL.
SDL_GPUCommandBuffer* sdlgpu_get_commands(void);

/// Returns an open copy pass, or NULL.
SDL_GPUCopyPass* sdlgpu_get_copy_pass(void);

/// Submits what is being recorded and waits for the device to finish it.
bool sdlgpu_finish(Error* error);

// drivers.c
extern const SdlgpuDriver sdlgpu_vulkan, sdlgpu_direct3d, sdlgpu_metal;

/// Chooses the stencil's format, and fails if the device lacks a format that has no stand-in.
bool sdlgpu_find_formats(Error* error);
GpuLimits sdlgpu_find_limits(void);

// ../windows/hlsl.c
bool sdlgpu_load_hlsl_compiler(Error* error);
bool sdlgpu_compile_hlsl(const Buffer* text, NslStage stage, Buffer* bytecode, Error* error);

// transfers.c
SDL_GPUTextureFormat sdlgpu_format(GpuFormat format);
SDL_GPUSampleCount sdlgpu_sample_count(uint32_t samples);
bool sdlgpu_texture_create(GpuTexture* texture, Error* error);
void sdlgpu_texture_destroy(GpuTexture* texture);
bool sdlgpu_texture_upload(GpuTexture* texture, const GpuUpload* upload, Error* error);
bool sdlgpu_texture_read(GpuTexture* texture, void* pixels, Error* error);
bool sdlgpu_buffer_create(GpuBuffer* buffer, Error* error);
void sdlgpu_buffer_destroy(GpuBuffer* buffer);
bool sdlgpu_buffer_upload(GpuBuffer* buffer, const void* bytes, size_t size, Error* error);
bool sdlgpu_block_map(GpuBlock* block, Error* error);
void sdlgpu_block_free_staging(GpuBlock* block);
bool sdlgpu_begin(const GpuStream* stream, Error* error);

// labels.c
void sdlgpu_texture_label(const GpuTexture* texture);
void sdlgpu_buffer_label(const GpuBuffer* buffer, const char* label);
void sdlgpu_group(const char* label);

/// Returns properties that name an object as it is made, or 0. The caller destroys them.
SDL_PropertiesID sdlgpu_name_property(const char* property, const char* label);

/// SDL 3.2 tells a device's name only in its log. Listening while one is made sets `device_name`.
void sdlgpu_listen_for_name(bool listening);

// pipelines.c
bool sdlgpu_shader_create(GpuShader* shader, const Buffer code[NSL_STAGE_COUNT], Error* error);
void sdlgpu_shader_destroy(GpuShader* shader);
bool sdlgpu_pipeline_create(GpuPipeline* pipeline, Error* error);
void sdlgpu_pipeline_destroy(GpuPipeline* pipeline);

// passes.c
/// Makes a sampler when it is first asked for. If that fails it returns sampler 0, or NULL for
/// that.
SDL_GPUSampler* sdlgpu_get_sampler(GpuSampler sampler);
void sdlgpu_pass_begin(const GpuPass* pass);
void sdlgpu_draw(const GpuStream* stream, const GpuCommand* command, unsigned changed);
void sdlgpu_pass_end(const GpuPass* pass);
