// Textures behind handles.
#include "assets/texture.h"

#include "assets/image.h"
#include "base/log.h"
#include "natiny/material.h"
#include "natiny/texture.h"

Pool texture_pool = {.kind = HANDLE_TEXTURE};

Texture* texture_borrow(const char* owner, Error* error)
{
    Handle handle;
    Texture* texture = pool_create(&texture_pool, sizeof *texture, &handle);
    if (!texture) {
        error_out_of_memory(error);
        return NULL;
    }
    *texture = (Texture){.handle = handle, .owner = owner, .borrowed = true};
    return texture;
}

Texture* texture_adopt(GpuTexture* pixels, const char* owner, Error* error)
{
    Texture* texture = pixels ? texture_borrow(owner, error) : NULL;
    if (!texture) {
        gpu_texture_destroy(pixels);
        return NULL;
    }
    texture->binding.texture = pixels;
    texture->borrowed = false;
    return texture;
}

void texture_drop_copy(Texture* texture)
{
    for (uint32_t level = 0; texture->copy && level < texture->binding.texture->info.levels;
         level++)
        image_free(&texture->copy[level]);
    memory_free(texture->copy);
    texture->copy = NULL;
}

void texture_replace_pixels(Texture* texture, GpuTexture* pixels)
{
    texture_drop_copy(texture);
    gpu_texture_destroy(texture->binding.texture);
    texture->binding.texture = pixels;
}

void texture_release(Texture* texture)
{
    if (!texture)
        return;
    texture_drop_copy(texture);
    if (!texture->borrowed)
        gpu_texture_destroy(texture->binding.texture);
    pool_remove(&texture_pool, texture->handle);
    memory_free(texture);
}

void texture_release_all(void)
{
    POOL_EACH (Texture, texture, &texture_pool)
        texture_release(texture);
    pool_free(&texture_pool);
}

GpuSampler texture_sampler_from_filters(uint32_t min_filter, uint32_t mag_filter)
{
    return (min_filter == NATINY_FILTER_NEAREST ? GPU_SAMPLER_MIN_NEAREST : 0) |
           (mag_filter == NATINY_FILTER_NEAREST ? GPU_SAMPLER_MAG_NEAREST : 0);
}

static GpuSampler with_wrap(GpuSampler sampler, uint32_t wrap, int shift)
{
    static const GpuWrap wraps[] = {
        [NATINY_WRAP_CLAMP] = GPU_WRAP_CLAMP,
        [NATINY_WRAP_REPEAT] = GPU_WRAP_REPEAT,
        [NATINY_WRAP_MIRROR] = GPU_WRAP_MIRROR,
    };
    return wrap == NATINY_WRAP_DEFAULT ? sampler
                                       : (sampler & ~(3U << shift)) | wraps[wrap] << shift;
}

GpuSampler texture_sampler_with_wraps(GpuSampler sampler, uint32_t wrap_u, uint32_t wrap_v)
{
    return with_wrap(with_wrap(sampler, wrap_u, GPU_SAMPLER_WRAP_U_SHIFT), wrap_v,
                     GPU_SAMPLER_WRAP_V_SHIFT);
}

Texture* texture_get_own(Handle handle, const char* function)
{
    Texture* texture = texture_get(handle, function, 1);
    if (!texture || !texture->owner)
        return texture;
    log_error(function, "the texture belongs to %s, which alone may change it", texture->owner);
    return NULL;
}

Texture* texture_get_changeable(Handle handle, const char* function)
{
    Texture* texture = texture_get_own(handle, function);
    if (!texture || !texture->binding.texture->info.cube)
        return texture;
    log_error(function, "the texture is a cube map, which one image cannot replace");
    return NULL;
}

Handle texture_read_to_image(GpuTexture* pixels, const char* function)
{
    if (pixels->info.samples > 1)
        return log_error(function, "the depth of a multisampled surface cannot be read");
    if (pixels->info.cube)
        return log_error(function, "a cube map cannot be read");

    Image image;
    Error error;
    if (!gpu_texture_read(pixels, &image, &error))
        return log_error(function, "%s", error.message);
    return image_adopt(&image, function);
}

static NatinyTexture create_from_images(const Image* images, bool cube, const char* function)
{
    Error error;
    const Texture* texture =
        texture_adopt(gpu_texture_from_images(images, cube, &error), NULL, &error);
    return texture ? texture->handle : log_error(function, "%s", error.message);
}

NatinyTexture natiny_texture_from_image(NatinyImage handle)
{
    const Image* image = gpu_check_started(__func__) ? image_get(handle, __func__, 1) : NULL;
    return image ? create_from_images(image, false, __func__) : 0;
}

NatinyTexture natiny_texture_create_cube(const NatinyImage* faces6)
{
    if (!gpu_check_started(__func__))
        return 0;
    if (!faces6)
        return log_error(__func__, "the array of faces is NULL");

    Image faces[6];
    for (int i = 0; i < 6; i++) {
        const Image* face = image_get(faces6[i], __func__, 1);
        if (!face)
            return 0;
        faces[i] = *face;
        if (face->width != faces[0].width || face->height != face->width)
            return log_error(__func__,
                             "face %d is %u by %u pixels; all must be squares of one size", i + 1,
                             face->width, face->height);
        if (face->format != faces[0].format)
            return log_error(__func__, "faces 1 and %d differ: one has floats and one has bytes",
                             i + 1);
    }
    return create_from_images(faces, true, __func__);
}

void natiny_texture_set_filter(NatinyTexture handle, uint32_t filter)
{
    Texture* texture = texture_get(handle, __func__, 1);
    if (!texture)
        return;
    if (filter > NATINY_FILTER_NEAREST) {
        log_error(__func__, "%u is not a NATINY_FILTER_* constant", filter);
        return;
    }
    GpuSampler* sampler = &texture->binding.sampler;
    *sampler = (*sampler & ~(GpuSampler)GPU_SAMPLER_NEAREST) |
               texture_sampler_from_filters(filter, filter);
}

uint32_t natiny_texture_get_filter(NatinyTexture handle)
{
    const Texture* texture = texture_get(handle, __func__, 1);
    bool nearest = texture && texture->binding.sampler & GPU_SAMPLER_MAG_NEAREST;
    return nearest ? NATINY_FILTER_NEAREST : NATINY_FILTER_LINEAR;
}

void natiny_texture_set_wrap(NatinyTexture handle, uint32_t wrap_u, uint32_t wrap_v)
{
    Texture* texture = texture_get(handle, __func__, 1);
    if (!texture)
        return;
    if (MAX(wrap_u, wrap_v) > NATINY_WRAP_MIRROR) {
        log_error(__func__, "%u is not a NATINY_WRAP_* constant", MAX(wrap_u, wrap_v));
        return;
    }
    GpuSampler filters = texture->binding.sampler & GPU_SAMPLER_NEAREST;
    texture->binding.sampler = texture_sampler_with_wraps(filters, wrap_u, wrap_v);
}

void natiny_texture_destroy(NatinyTexture handle)
{
    texture_release(texture_get_own(handle, __func__));
}

uint32_t natiny_texture_get_width(NatinyTexture handle)
{
    const Texture* texture = texture_get(handle, __func__, 1);
    return texture ? texture->binding.texture->info.width : 0;
}

uint32_t natiny_texture_get_height(NatinyTexture handle)
{
    const Texture* texture = texture_get(handle, __func__, 1);
    return texture ? texture->binding.texture->info.height : 0;
}

NatinyImage natiny_texture_read_pixels(NatinyTexture handle)
{
    const Texture* texture = texture_get(handle, __func__, 1);
    return texture ? texture_read_to_image(texture->binding.texture, __func__) : 0;
}
