// SDL_GPU's textures and buffers, and the copies to and from them.
#include "gpu/sdl/sdlgpu.h"

#include <string.h>

enum {
    STAGING_SIZE = 2 << 20,       ///< Room for a frame's worth of new glyphs or a few small images.
    MOST_UPLOAD_BYTES = 64 << 20, ///< With this much more queued, loading waits for the device.
};

SDL_GPUTextureFormat sdlgpu_format(GpuFormat format)
{
    static const SDL_GPUTextureFormat formats[GPU_FORMAT_COUNT] = {
        [GPU_FORMAT_RGBA8] = SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM,
        [GPU_FORMAT_RGBA16F] = SDL_GPU_TEXTUREFORMAT_R16G16B16A16_FLOAT,
        [GPU_FORMAT_RGBA32F] = SDL_GPU_TEXTUREFORMAT_R32G32B32A32_FLOAT,
        [GPU_FORMAT_R32F] = SDL_GPU_TEXTUREFORMAT_R32_FLOAT,
        [GPU_FORMAT_DEPTH] = SDL_GPU_TEXTUREFORMAT_D32_FLOAT,
    };
    return format == GPU_FORMAT_STENCIL ? sdlgpu.stencil_format : formats[format];
}

SDL_GPUSampleCount sdlgpu_sample_count(uint32_t samples)
{
    static const SDL_GPUSampleCount counts[] = {
        [1] = SDL_GPU_SAMPLECOUNT_1,
        [2] = SDL_GPU_SAMPLECOUNT_2,
        [4] = SDL_GPU_SAMPLECOUNT_4,
        [8] = SDL_GPU_SAMPLECOUNT_8,
    };
    return counts[samples];
}

bool sdlgpu_texture_create(GpuTexture* texture, Error* error)
{
    const GpuTextureInfo* info = &texture->info;
    bool stencil = info->format == GPU_FORMAT_STENCIL;
    SDL_GPUTextureUsageFlags usage =
        info->samples == 1 && !stencil ? SDL_GPU_TEXTUREUSAGE_SAMPLER : 0;
    if (info->target)
        usage |= info->format == GPU_FORMAT_DEPTH || stencil
                     ? SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET
                     : SDL_GPU_TEXTUREUSAGE_COLOR_TARGET;
    SDL_GPUTextureCreateInfo create = {
        .type = info->cube ? SDL_GPU_TEXTURETYPE_CUBE : SDL_GPU_TEXTURETYPE_2D,
        .format = sdlgpu_format(info->format),
        .usage = usage,
        .width = info->width,
        .height = info->height,
        .layer_count_or_depth = info->cube ? 6 : 1,
        .num_levels = info->levels,
        .sample_count = sdlgpu_sample_count(info->samples),
    };
    texture->native = SDL_CreateGPUTexture(sdlgpu.device, &create);
    return texture->native || sdlgpu_fail(error);
}

void sdlgpu_texture_destroy(GpuTexture* texture)
{
    // SDL 3.2.10 gives each texture a group of properties, and frees it only when SDL quits. In
    // every driver a texture starts with its description (TextureCommonHeader in SDL_sysgpu.h).
    SDL_DestroyProperties(((const SDL_GPUTextureCreateInfo*)texture->native)->props);
    SDL_ReleaseGPUTexture(sdlgpu.device, texture->native);
}

static SDL_GPUTransferBuffer* create_transfer_buffer(SDL_GPUTransferBufferUsage usage, size_t size)
{
    if (size > INT32_MAX) {
        SDL_SetError("%zu bytes are too many to copy at once", size);
        return NULL;
    }
    return SDL_CreateGPUTransferBuffer(sdlgpu.device,
                                       &(SDL_GPUTransferBufferCreateInfo){usage, (Uint32)size});
}

static void copy_rows(char* to, size_t to_pitch, const char* from, size_t from_pitch,
                      size_t row_size, size_t rows)
{
    for (size_t row = 0; row < rows; row++)
        memcpy(to + row * to_pitch, from + row * from_pitch, row_size);
}

/// Finds room for an upload: in the frame slot's staging buffer, or else in a buffer of its own.
static SDL_GPUTransferBufferLocation take_staging(size_t size)
{
    if (size > STAGING_SIZE - sdlgpu.staging_used) {
        sdlgpu.large_upload_bytes += MAX(size, STAGING_SIZE / 8);
        return (SDL_GPUTransferBufferLocation){
            create_transfer_buffer(SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, size), 0};
    }
    SDL_GPUTransferBuffer** staging = &sdlgpu.staging[sdlgpu.slot];
    if (!*staging)
        *staging = create_transfer_buffer(SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, STAGING_SIZE);
    SDL_GPUTransferBufferLocation location = {*staging, (Uint32)sdlgpu.staging_used};
    sdlgpu.staging_used += align_up(size, SDLGPU_OFFSET_ALIGNMENT);
    return location;
}

/// Copies rows to where the device can fetch them, and opens the copy pass. Whether it succeeds or
/// not, give `location` to release_staging afterwards.
static bool stage(SDL_GPUTransferBufferLocation* location, const void* bytes, size_t pitch,
                  size_t row_size, size_t rows, Error* error)
{
    *location = (SDL_GPUTransferBufferLocation){0};
    if (sdlgpu.large_upload_bytes > MOST_UPLOAD_BYTES) {
        if (!sdlgpu_finish(error))
            return false;
        sdlgpu.staging_used = 0;
    }

    size_t staged_pitch = align_up(row_size, sdlgpu.driver->row_alignment);
    *location = take_staging(staged_pitch * rows);
    SDL_GPUTransferBuffer* buffer = location->transfer_buffer;
    char* mapped = buffer ? SDL_MapGPUTransferBuffer(sdlgpu.device, buffer, false) : NULL;
    if (!mapped)
        return sdlgpu_fail(error);
    copy_rows(mapped + location->offset, staged_pitch, bytes, pitch, row_size, rows);
    SDL_UnmapGPUTransferBuffer(sdlgpu.device, buffer);
    return sdlgpu_get_copy_pass() || sdlgpu_fail(error);
}

static void release_staging(SDL_GPUTransferBufferLocation location)
{
    if (location.transfer_buffer != sdlgpu.staging[sdlgpu.slot]) // SDL keeps it until it is read.
        SDL_ReleaseGPUTransferBuffer(sdlgpu.device, location.transfer_buffer);
}

bool sdlgpu_texture_upload(GpuTexture* texture, const GpuUpload* upload, Error* error)
{
    SDL_GPUTextureRegion region = {
        .texture = texture->native,
        .mip_level = upload->level,
        .layer = upload->face,
        .x = (Uint32)upload->rect.x,
        .y = (Uint32)upload->rect.y,
        .w = (Uint32)upload->rect.width,
        .h = (Uint32)upload->rect.height,
        .d = 1,
    };
    size_t pixel_size = gpu_format_size(texture->info.format);
    size_t row_size = region.w * pixel_size;
    SDL_GPUTransferBufferLocation location;
    bool staged = stage(&location, upload->pixels, upload->pitch, row_size, region.h, error);
    if (staged) {
        SDL_GPUTextureTransferInfo source = {
            location.transfer_buffer, location.offset,
            (Uint32)(align_up(row_size, sdlgpu.driver->row_alignment) / pixel_size), region.h};
        SDL_UploadToGPUTexture(sdlgpu.copy_pass, &source, &region, false);
    }
    release_staging(location);
    return staged;
}

bool sdlgpu_texture_read(GpuTexture* texture, void* pixels, Error* error)
{
    const GpuTextureInfo* info = &texture->info;
    size_t pixel_size = gpu_format_size(info->format);
    size_t row_size = info->width * pixel_size;
    size_t pitch = align_up(row_size, SDLGPU_ROW_ALIGNMENT);
    SDL_GPUCopyPass* pass = sdlgpu_get_copy_pass();
    SDL_GPUTransferBuffer* buffer =
        create_transfer_buffer(SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD, pitch * info->height);
    const char* mapped = NULL;
    if (pass && buffer) {
        SDL_GPUTextureRegion region = {
            .texture = texture->native, .w = info->width, .h = info->height, .d = 1};
        SDL_GPUTextureTransferInfo destination = {buffer, 0, (Uint32)(pitch / pixel_size),
                                                  info->height};
        SDL_DownloadFromGPUTexture(pass, &region, &destination);
        if (sdlgpu_finish(error))
            mapped = SDL_MapGPUTransferBuffer(sdlgpu.device, buffer, false);
    }
    if (mapped) {
        copy_rows(pixels, row_size, mapped, pitch, row_size, info->height);
        SDL_UnmapGPUTransferBuffer(sdlgpu.device, buffer);
    } else {
        sdlgpu_fail(error);
    }
    SDL_ReleaseGPUTransferBuffer(sdlgpu.device, buffer);
    return mapped != NULL;
}

bool sdlgpu_buffer_create(GpuBuffer* buffer, Error* error)
{
    SDL_GPUBufferUsageFlags usage =
        buffer->use.indices ? SDL_GPU_BUFFERUSAGE_INDEX : SDL_GPU_BUFFERUSAGE_VERTEX;
    buffer->native = SDL_CreateGPUBuffer(
        sdlgpu.device, &(SDL_GPUBufferCreateInfo){usage, (Uint32)buffer->capacity});
    return buffer->native || sdlgpu_fail(error);
}

void sdlgpu_buffer_destroy(GpuBuffer* buffer)
{
    SDL_ReleaseGPUBuffer(sdlgpu.device, buffer->native);
}

bool sdlgpu_buffer_upload(GpuBuffer* buffer, const void* bytes, size_t size, Error* error)
{
    SDL_GPUTransferBufferLocation location;
    bool staged = stage(&location, bytes, size, size, 1, error);
    if (staged)
        SDL_UploadToGPUBuffer(sdlgpu.copy_pass, &location,
                              &(SDL_GPUBufferRegion){buffer->native, 0, (Uint32)size}, false);
    release_staging(location);
    return staged;
}

bool sdlgpu_block_map(GpuBlock* block, Error* error)
{
    if (!block->staging)
        block->staging =
            create_transfer_buffer(SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD, GPU_BLOCK_BYTES);
    block->bytes =
        block->staging ? SDL_MapGPUTransferBuffer(sdlgpu.device, block->staging, false) : NULL;
    return block->bytes || sdlgpu_fail(error);
}

void sdlgpu_block_free_staging(GpuBlock* block)
{
    SDL_ReleaseGPUTransferBuffer(sdlgpu.device, block->staging);
}

bool sdlgpu_begin(const GpuStream* stream, Error* error)
{
    for (uint32_t i = 0; i < stream->block_count; i++) {
        const GpuBlock* block = &stream->blocks[i];
        SDL_UnmapGPUTransferBuffer(sdlgpu.device, block->staging);
        if (block->used && sdlgpu_get_copy_pass())
            SDL_UploadToGPUBuffer(
                sdlgpu.copy_pass, &(SDL_GPUTransferBufferLocation){block->staging, 0},
                &(SDL_GPUBufferRegion){block->buffer.native, 0, (Uint32)block->used}, false);
    }
    return sdlgpu_get_commands() || sdlgpu_fail(error);
}
