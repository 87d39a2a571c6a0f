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
    if (!target_resolve(&target, false, function))
        return;

    GpuTargets unmasked = target.textures;
    unmasked.depth = target.canvas->depth;
    if (!gpu_clear(&unmasked, color, true, &error) ||
        (target.stencil && !gpu_clear(&target.textures, NULL, true, &error)))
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

/// No API but OpenGL can clear part of a target, hence the quad.
void clear_by_drawing(Target target, GpuRect region, const float color[4], const char* function)
{
    GpuVertex* quad = region.width && region.height ? batch_take_quad(function) : NULL;
    if (!quad)
        return;
    batch_put_screen_box(quad, (Box){-1, 1, 1, -1}, (Box){0});

    float colors[NSL_MAX_TARGETS][4] = {{0}};
    uint32_t count = gpu_fit_clear_color(&target.textures, color, colors);
    GpuDraw draw = {
        .shader = builtin_get_clear_shader(count, function),
        .state = {GPU_BLEND_NONE, GPU_CULL_NONE, GPU_DEPTH_SET},
        .uniforms = colors,
    };
    target.viewport = target.bounds;
    target.scissor = region;
    draw_record(&target, &draw, &(GpuQuads){quad, 1}, NULL, function);
}

void natiny_render_clear_region(int x, int y, int width, int height, float r, float g, float b,
                                float a)
{
    Target target;
    if (!batch_check_finite(r + g + b + a, __func__) || !target_resolve(&target, false, __func__))
        return;
    GpuRect region = rect_intersect(target_to_pixels(x, y, width, height),
                                    rect_intersect(target.bounds, target.viewport));
    const float color[] = {r, g, b, a};
    target.stencil = GPU_STENCIL_OFF;
    clear_by_drawing(target, region, color, __func__);
    if (target.textures.depth != target.canvas->depth) { // That was a mask's depth.
        target.textures.depth = target.canvas->depth;
        clear_by_drawing(target, region, color, __func__);
    }
}
