// Changing a texture's pixels from an image. Mipmaps are made on the CPU, so a texture that is
// changed keeps a copy of them there, and redoes only the part of each that a change reaches.
#include "assets/texture.h"

#include "assets/image.h"
#include "base/log.h"
#include "natiny/texture.h"

/// Gives a texture its copy, starting from what the GPU holds unless that will all be `replaced`.
static bool make_copy(Texture* texture, bool replaced, Error* error)
{
    GpuTexture* pixels = texture->binding.texture;
    const GpuTextureInfo* info = &pixels->info;
    ImageFormat format = info->format == GPU_FORMAT_RGBA8 ? IMAGE_RGBA8 : IMAGE_RGBA32F;
    Image* levels = texture->copy = memory_zeroed(info->levels, sizeof *levels);
    if (!levels)
        return error_out_of_memory(error);

    bool made = replaced ? image_create(levels, info->width, info->height, format, error)
                         : gpu_texture_read(pixels, levels, error);
    for (uint32_t level = 1; made && level < info->levels; level++)
        made = image_halve(&levels[level - 1], &levels[level], error);
    if (!made)
        texture_drop_copy(texture);
    return made;
}

/// Brings the GPU up to date with a part of the copy's largest level.
static bool send(Texture* texture, ImageRect changed, Error* error)
{
    GpuTexture* pixels = texture->binding.texture;
    gpu_texture_prepare_change(pixels);
    for (uint32_t level = 0; level < pixels->info.levels; level++) {
        if (level > 0)
            changed = image_halve_part(&texture->copy[level - 1], &texture->copy[level], changed);
        if (!gpu_texture_upload_image(pixels, &texture->copy[level], changed, level, 0, error))
            return false;
    }
    return true;
}

static bool paste(Texture* texture, int64_t x, int64_t y, const Image* image, ImageRect part,
                  const char* function)
{
    Error error;
    const GpuTextureInfo* info = &texture->binding.texture->info;
    bool covers = x == 0 && y == 0 && part.width >= info->width && part.height >= info->height;
    if (!texture->copy && !make_copy(texture, covers, &error))
        return log_error(function, "%s", error.message);
    ImageRect changed = image_paste(texture->copy, x, y, image, part, false);
    return changed.width == 0 || send(texture, changed, &error) ||
           log_error(function, "%s", error.message);
}

bool natiny_texture_upload(NatinyTexture handle, NatinyImage image_handle)
{
    Texture* texture = texture_get_changeable(handle, __func__);
    const Image* image = texture ? image_get(image_handle, __func__, 2) : NULL;
    if (!image)
        return false;
    const GpuTextureInfo* info = &texture->binding.texture->info;
    if (image->width == info->width && image->height == info->height &&
        (image->format == IMAGE_RGBA8) == (info->format == GPU_FORMAT_RGBA8))
        return paste(texture, 0, 0, image, image_whole(image), __func__);

    Error error;
    GpuTexture* pixels = gpu_texture_from_images(image, false, &error);
    if (!pixels)
        return log_error(__func__, "%s", error.message);
    texture_replace_pixels(texture, pixels);
    return true;
}

bool natiny_texture_upload_part(NatinyTexture handle, NatinyImage image_handle, int x, int y,
                                int source_x, int source_y, int width, int height)
{
    Texture* texture = texture_get_changeable(handle, __func__);
    const Image* image = texture ? image_get(image_handle, __func__, 2) : NULL;
    if (!image)
        return false;
    ImageRect part = image_clip(image, source_x, source_y, width, height);
    return paste(texture, (int64_t)x + part.x - source_x, (int64_t)y + part.y - source_y, image,
                 part, __func__);
}
