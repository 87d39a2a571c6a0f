// The surface that the tools draw on.
#include "debug/debug.h"

#include "assets/surface.h"
#include "gpu/backend.h"
#include "natiny.h"
#include "render/batch.h"
#include "render/target.h"

static struct {
    NatinySurface surface;
    NatinyFont font;
} tools;

static const Surface* fit_surface(const Window* window)
{
    uint32_t width = window->metrics.width, height = window->metrics.height;
    const Surface* surface = surface_find(tools.surface);
    if (!surface)
        tools.surface = natiny_surface_create(width, height, NATINY_FORMAT_RGBA8, false);
    else if (surface->canvas.info.width != width || surface->canvas.info.height != height)
        natiny_surface_resize(tools.surface, width, height);
    return surface_find(tools.surface);
}

static void copy_game(const Window* window, const Cover* cover, bool nearest)
{
    natiny_render_clear(0, 0, 0, 1);
    GpuBinding picture = {window->canvas.color, nearest ? GPU_SAMPLER_NEAREST : 0};
    Box box = {(float)cover->x, (float)cover->y, (float)(cover->x + cover->w),
               (float)(cover->y + cover->h)};
    GpuVertex* quad = batch_reserve_large(picture, 1, "overlay");
    if (quad)
        batch_put_box(quad, box, (Box){0, 0, 1, 1});
}

bool cover_bind(Cover* cover)
{
    stack_end_frame(); // The game may have left something bound.
    Window* window = windows_next(&(size_t){0});
    const Surface* surface = window ? fit_surface(window) : NULL;
    if (!surface)
        return false;

    debug_join_frame(); // Its shutdown takes the cover off.
    GpuPresent present = window_get_present(window);
    const CanvasInfo* size = &surface->canvas.info;
    GpuRect area = gpu_present_area(&present, size->width, size->height);
    float scale = window->metrics.scale;
    *cover = (Cover){(float)size->width / scale,
                     (float)size->height / scale,
                     scale,
                     area.x,
                     area.y,
                     area.width,
                     area.height};

    natiny_surface_bind(tools.surface, 0);
    natiny_material_unbind();
    natiny_render_set_color(1, 1, 1, 1);
    if (!window->cover)
        copy_game(window, cover, present.nearest);
    window->cover = surface->canvas.color;
    natiny_render_scale(scale, scale);
    return true;
}

void cover_unbind(void)
{
    natiny_surface_unbind();
}

NatinyFont cover_get_font(void)
{
    if (!pool_find(pool_of_kind(HANDLE_FONT), tools.font))
        tools.font = natiny_font_create_builtin(13);
    return tools.font;
}

bool cover_owns(Handle texture)
{
    const Surface* surface = surface_find(tools.surface);
    return surface && (surface->color->handle == texture ||
                       (surface->depth && surface->depth->handle == texture));
}

void cover_release(void)
{
    size_t index = 0;
    for (Window* window; (window = windows_next(&index));)
        window->cover = NULL;
    if (surface_find(tools.surface))
        natiny_surface_destroy(tools.surface);
}
