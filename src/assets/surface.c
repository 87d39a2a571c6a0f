// Surfaces behind handles.
#include "assets/surface.h"

#include "base/log.h"
#include "natiny/surface.h"

static Pool pool = {.kind = HANDLE_SURFACE};

Surface* surface_get(Handle handle, const char* function)
{
    return pool_get(&pool, handle, function, 1);
}

Surface* surface_find(Handle handle)
{
    return pool_find(&pool, handle);
}

const Texture* surface_get_picture(const Surface* surface)
{
    return surface->color ? surface->color : surface->depth;
}

static void release(Surface* surface)
{
    canvas_free(&surface->canvas);
    texture_release(surface->color);
    texture_release(surface->depth);
    pool_remove(&pool, surface->handle);
    memory_free(surface);
}

void surface_release_all(void)
{
    POOL_EACH (Surface, surface, &pool)
        release(surface);
    pool_free(&pool);
}

/// Gives the surface new pixels behind the same handles, or logs and leaves it as it was.
static bool rebuild(Surface* surface, CanvasInfo info, const char* function)
{
    Error error;
    if (!canvas_replace(&surface->canvas, info, &error))
        return log_error(function, "%s", error.message);
    if (surface->color)
        surface->color->binding.texture = surface->canvas.color;
    if (surface->depth)
        surface->depth->binding.texture = surface->canvas.depth;
    return true;
}

static bool make_handles(Surface* surface, bool color, bool depth)
{
    Error error;
    surface->handle = pool_add(&pool, surface);
    surface->color = color ? texture_borrow("a surface", &error) : NULL;
    surface->depth = depth ? texture_borrow("a surface", &error) : NULL;
    return surface->handle && (surface->color || !color) && (surface->depth || !depth);
}

NatinySurface natiny_surface_create(uint32_t width, uint32_t height, uint32_t format, bool depth)
{
    static const GpuFormat formats[] = {
        [NATINY_FORMAT_COLOR] = GPU_FORMAT_RGBA8,     [NATINY_FORMAT_RGBA8] = GPU_FORMAT_RGBA8,
        [NATINY_FORMAT_RGBA16F] = GPU_FORMAT_RGBA16F, [NATINY_FORMAT_RGBA32F] = GPU_FORMAT_RGBA32F,
        [NATINY_FORMAT_R32F] = GPU_FORMAT_R32F,       [NATINY_FORMAT_DEPTH] = GPU_FORMAT_DEPTH,
    };
    if (!gpu_check_started(__func__))
        return 0;
    if (format >= COUNT_OF(formats))
        return log_error(__func__, "%u is not a NATINY_FORMAT_* constant", format);

    bool color = format != NATINY_FORMAT_DEPTH;
    CanvasInfo info = {width, height, formats[format], .samples = 1, .depth = depth || !color};
    Surface* surface = memory_zeroed(1, sizeof *surface);
    if (!surface || !make_handles(surface, color, info.depth))
        log_error(__func__, "out of memory");
    else if (rebuild(surface, info, __func__))
        return surface->handle;

    if (surface)
        release(surface);
    return 0;
}

void natiny_surface_destroy(NatinySurface handle)
{
    Surface* surface = surface_get(handle, __func__);
    if (surface)
        release(surface);
}

void natiny_surface_resize(NatinySurface handle, uint32_t width, uint32_t height)
{
    Surface* surface = surface_get(handle, __func__);
    if (!surface)
        return;

    CanvasInfo info = surface->canvas.info;
    if (width == info.width && height == info.height)
        return;
    info.width = width;
    info.height = height;
    rebuild(surface, info, __func__);
}

void natiny_surface_set_samples(NatinySurface handle, uint32_t samples)
{
    Surface* surface = surface_get(handle, __func__);
    if (!surface)
        return;

    CanvasInfo info = surface->canvas.info;
    info.samples = canvas_choose_samples(samples, __func__);
    if (info.samples > 1 && !surface->color)
        log_error(__func__,
                  "a depth-only surface cannot be multisampled, as nothing could read it");
    else if (info.samples && info.samples != surface->canvas.info.samples)
        rebuild(surface, info, __func__);
}

uint32_t natiny_surface_get_samples(NatinySurface handle)
{
    const Surface* surface = surface_get(handle, __func__);
    return surface ? surface->canvas.info.samples : 0;
}

uint32_t natiny_surface_get_width(NatinySurface handle)
{
    const Surface* surface = surface_get(handle, __func__);
    return surface ? surface->canvas.info.width : 0;
}

uint32_t natiny_surface_get_height(NatinySurface handle)
{
    const Surface* surface = surface_get(handle, __func__);
    return surface ? surface->canvas.info.height : 0;
}

NatinyTexture natiny_surface_get_texture(NatinySurface handle)
{
    const Surface* surface = surface_get(handle, __func__);
    return surface && surface->color ? surface->color->handle : 0;
}

NatinyTexture natiny_surface_get_depth(NatinySurface handle)
{
    const Surface* surface = surface_get(handle, __func__);
    return surface && surface->depth ? surface->depth->handle : 0;
}

NatinyImage natiny_surface_read_pixels(NatinySurface handle)
{
    const Surface* surface = surface_get(handle, __func__);
    return surface ? texture_read_to_image(surface_get_picture(surface)->binding.texture, __func__)
                   : 0;
}
