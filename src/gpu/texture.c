// Textures on the device: making them from images, and reading them back.
#include "gpu/device.h"

#include "gpu/half.h"

#include <string.h>

size_t gpu_format_size(GpuFormat format)
{
    static const uint8_t sizes[GPU_FORMAT_COUNT] = {
        [GPU_FORMAT_RGBA8] = 4, [GPU_FORMAT_RGBA16F] = 8, [GPU_FORMAT_RGBA32F] = 16,
        [GPU_FORMAT_R32F] = 4,  [GPU_FORMAT_DEPTH] = 4,   [GPU_FORMAT_STENCIL] = 4,
    };
    return sizes[format];
}

static size_t level_zero_size(const GpuTextureInfo* info)
{
    return (size_t)info->width * info->height * gpu_format_size(info->format);
}

GpuTexture* gpu_texture_create(GpuTextureInfo info, Error* error)
{
    uint32_t most = gpu_device.limits.texture_side;
    if (info.width == 0 || info.height == 0 || info.width > most || info.height > most) {
        error_set(error, "the size is %u by %u pixels; each side must be from 1 to %u", info.width,
                  info.height, most);
        return NULL;
    }

    GpuTexture* texture = memory_alloc(sizeof *texture);
    if (!texture) {
        error_out_of_memory(error);
        return NULL;
    }
    *texture = (GpuTexture){.info = info};
    if (gpu_device.backend->texture_create(texture, error))
        return texture;
    memory_free(texture);
    return NULL;
}

void gpu_texture_destroy(GpuTexture* texture)
{
    if (!texture)
        return;
    gpu_settle();
    texture->next_retired = gpu_device.retired_textures;
    gpu_device.retired_textures = texture;
    gpu_note_retired(level_zero_size(&texture->info) * texture->info.samples);
}

void gpu_free_retired_textures(void)
{
    while (gpu_device.retired_textures) {
        GpuTexture* texture = gpu_device.retired_textures;
        gpu_device.retired_textures = texture->next_retired;
        gpu_device.backend->texture_destroy(texture);
        memory_free(texture);
    }
}

bool gpu_texture_upload(GpuTexture* texture, const GpuUpload* upload, Error* error)
{
    return upload->rect.width == 0 || upload->rect.height == 0 ||
           gpu_device.backend->texture_upload(texture, upload, error);
}

bool gpu_texture_upload_vectors(GpuTexture* texture, uint32_t first_row, const void* vectors,
                                size_t count, Error* error)
{
    size_t width = texture->info.width;
    size_t pitch = width * sizeof(float[4]);
    size_t rows = count / width;
    GpuUpload whole = {
        {0, (int32_t)first_row, (int32_t)width, (int32_t)rows}, .pixels = vectors, .pitch = pitch};
    GpuUpload rest = {{0, (int32_t)(first_row + rows), (int32_t)(count % width), 1},
                      .pixels = (const char*)vectors + rows * pitch,
                      .pitch = count % width * sizeof(float[4])};
    return gpu_texture_upload(texture, &whole, error) && gpu_texture_upload(texture, &rest, error);
}

bool gpu_texture_upload_image(GpuTexture* texture, const Image* image, ImageRect part,
                              uint32_t level, uint32_t face, Error* error)
{
    size_t first = ((size_t)part.y * image->width + part.x) * 4;
    GpuUpload upload = {
        .rect = {(int32_t)part.x, (int32_t)part.y, (int32_t)part.width, (int32_t)part.height},
        .level = level,
        .face = face,
        .pixels = (const uint8_t*)image->pixels + first,
        .pitch = (size_t)image->width * 4,
    };
    if (image->format == IMAGE_RGBA8)
        return gpu_texture_upload(texture, &upload, error);

    size_t channels = (size_t)part.width * 4;
    uint16_t* halves = memory_alloc(channels * part.height * sizeof *halves);
    if (!halves)
        return error_out_of_memory(error);
    for (size_t y = 0; y < part.height; y++) {
        const float* row = (const float*)image->pixels + first + y * image->width * 4;
        for (size_t i = 0; i < channels; i++)
            halves[y * channels + i] = half_from_float(row[i]);
    }
    upload.pixels = halves;
    upload.pitch = channels * sizeof *halves;
    bool uploaded = gpu_texture_upload(texture, &upload, error);
    memory_free(halves);
    return uploaded;
}

/// The mipmaps are made here and not by the driver, so that they are the same on every backend.
static bool upload_face(GpuTexture* texture, const Image* image, uint32_t face, Error* error)
{
    Image smallest = {0};
    bool uploaded = gpu_texture_upload_image(texture, image, image_whole(image), 0, face, error);
    for (uint32_t level = 1; uploaded && level < texture->info.levels; level++) {
        Image half = {0};
        uploaded = image_halve(level == 1 ? image : &smallest, &half, error) &&
                   gpu_texture_upload_image(texture, &half, image_whole(&half), level, face, error);
        image_free(&smallest);
        smallest = half;
    }
    image_free(&smallest);
    return uploaded;
}

GpuTexture* gpu_texture_from_images(const Image* images, bool cube, Error* error)
{
    GpuTextureInfo info = {
        .width = images->width,
        .height = images->height,
        .format = images->format == IMAGE_RGBA8 ? GPU_FORMAT_RGBA8 : GPU_FORMAT_RGBA16F,
        .samples = 1,
        .cube = cube,
    };
    for (uint32_t side = MAX(info.width, info.height); side > 0; side /= 2)
        info.levels++;

    GpuTexture* texture = gpu_texture_create(info, error);
    for (uint32_t face = 0; texture && face < (cube ? 6 : 1); face++) {
        if (!upload_face(texture, &images[face], face, error)) {
            gpu_texture_destroy(texture);
            return NULL;
        }
    }
    return texture;
}

/// Spreads pixels of a smaller format, which fill the start of the image, over all of it.
static void widen_to_floats(Image* image, GpuFormat format)
{
    char* bytes = image->pixels;
    for (size_t i = (size_t)image->width * image->height; i-- > 0;) {
        float pixel[4] = {0, 0, 0, 1};
        if (format == GPU_FORMAT_RGBA16F) {
            uint16_t halves[4];
            memcpy(halves, bytes + i * sizeof halves, sizeof halves);
            for (size_t channel = 0; channel < 4; channel++)
                pixel[channel] = half_to_float(halves[channel]);
        } else {
            memcpy(pixel, bytes + i * sizeof(float), sizeof(float));
        }
        memcpy(bytes + i * sizeof pixel, pixel, sizeof pixel);
    }
}

bool gpu_texture_read(GpuTexture* texture, Image* image, Error* error)
{
    GpuFormat format = texture->info.format;
    if (!image_create(image, texture->info.width, texture->info.height,
                      format == GPU_FORMAT_RGBA8 ? IMAGE_RGBA8 : IMAGE_RGBA32F, error))
        return false;

    gpu_flush();
    if (!gpu_device.backend->texture_read(texture, image->pixels, error)) {
        image_free(image);
        return false;
    }
    if (format != GPU_FORMAT_RGBA8 && format != GPU_FORMAT_RGBA32F)
        widen_to_floats(image, format);
    return true;
}
