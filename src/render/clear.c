// Clearing the bound target, whole or in part.
#include "natiny/render.h"

#include "base/log.h"
#include "render/batch.h"
#include "render/draw.h"

static void clear_whole(const float color[4], const char* function)
{
    Target target;
    Error error;
    batch_close();
    if (target_resolve(&target, false, function) &&
        !gpu_clear(&target.textures, color, true, &error))
        log_error(function, "%s", error.message);
}

void natiny_render_clear(float r, float g, float b, float a)
{
    if (batch_check_finite(r + g + b + a, __func__))
        clear_whole((float[]){r, g, b, a}, __func__);
}

void natiny_render_clear_depth(void)
{
    clear_whole(NULL, __func__);
}

/// No API but OpenGL can clear part of a target, so this draws a quad that overwrites everything.
void natiny_render_clear_region(int x, int y, int width, int height, float r, float g, float b,
                                float a)
{
    Target target;
    if (!batch_check_finite(r + g + b + a, __func__) || !target_resolve(&target, false, __func__))
        return;
    GpuRect region = rect_intersect(target_to_pixels(x, y, width, height),
                                    rect_intersect(target.bounds, target.viewport));
    GpuVertex* quad = region.width && region.height ? batch_take_quad(__func__) : NULL;
    if (!quad)
        return;
    batch_put_box(quad, (Box){-1, 1, 1, -1}, (Box){0});

    float colors[NSL_MAX_TARGETS][4] = {{0}};
    uint32_t count = gpu_fit_clear_color(&target.textures, (float[]){r, g, b, a}, colors);
    GpuDraw draw = {
        .shader = builtin_get_clear_shader(count, __func__),
        .state = {GPU_BLEND_NONE, GPU_CULL_NONE, GPU_DEPTH_SET},
        .uniforms = colors,
    };
    target.viewport = target.bounds;
    target.scissor = region;
    draw_record(&target, &draw, &(GpuQuads){quad, 1}, NULL, __func__);
}
