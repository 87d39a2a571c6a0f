// Drawing textures and surfaces, covering the target, and reading a window back.
#include "natiny/render.h"

#include "assets/surface.h"
#include "natiny/surface.h"
#include "natiny/window.h"
#include "render/batch.h"
#include "render/target.h"

static const Box whole_texture = {0, 0, 1, 1};

static inline void draw_picture(GpuBinding binding, float x, float y, float w, float h,
                                const char* function)
{
    Box box = {x, y, x + w, y + h};
    if (!batch_check_finite(box.right + box.bottom, function) || w <= 0 || h <= 0)
        return;
    GpuVertex* quad = batch_reserve_area(batch_bind_sized(binding, w, h), 1, w * h, function);
    if (quad)
        batch_put_box(quad, box, whole_texture);
}

void natiny_render_texture(NatinyTexture handle, float x, float y, float w, float h)
{
    const Texture* texture = texture_get(handle, __func__, 1);
    if (texture)
        draw_picture(texture->binding, x, y, w, h, __func__);
}

void natiny_render_surface(NatinySurface handle, float x, float y, float w, float h)
{
    const Surface* surface = surface_get(handle, __func__);
    if (surface)
        draw_picture(surface_get_picture(surface)->binding, x, y, w, h, __func__);
}

void natiny_render_cover(void)
{
    Target target;
    if (!target_resolve(&target, false, __func__))
        return;
    GpuVertex* quad = batch_reserve_large((GpuBinding){0}, 1, __func__);
    if (quad)
        batch_put_screen_box(quad,
                             (Box){0, 0, (float)target.viewport.width / target.scale,
                                   (float)target.viewport.height / target.scale},
                             whole_texture);
}

NatinyImage natiny_window_read_pixels(NatinyWindow handle)
{
    const Window* window = window_get(handle, __func__);
    return window ? texture_read_to_image(window->canvas.color, __func__) : 0;
}
