// Makes and clears the textures of a canvas.
#include "gpu/canvas.h"

#include "base/log.h"

static bool make_target(GpuTexture** texture, const CanvasInfo* canvas, GpuFormat format,
                        uint32_t samples, Error* error)
{
    GpuTextureInfo info = {canvas->width, canvas->height, format, 1, samples, .target = true};
    *texture = gpu_texture_create(info, error);
    return *texture != NULL;
}

static bool make_color(Canvas* canvas, Error* error)
{
    const CanvasInfo* info = &canvas->info;
    if (info->format == GPU_FORMAT_DEPTH)
        return true;
    if (!make_target(&canvas->color, info, info->format, 1, error) ||
        (info->samples > 1 &&
         !make_target(&canvas->multisampled, info, info->format, info->samples, error)))
        return false;

    GpuTargets targets = {0};
    canvas_attach(canvas, 0, &targets);
    return gpu_clear(&targets, (float[4]){0, 0, 0, info->opaque}, false, error);
}

/// Returns a cleared texture of GPU_FORMAT_DEPTH or GPU_FORMAT_STENCIL, or NULL.
static GpuTexture* make_depth(const Canvas* canvas, GpuFormat format, Error* error)
{
    GpuTexture* depth;
    if (!make_target(&depth, &canvas->info, format, canvas->info.samples, error))
        return NULL;

    // With its colour: SDL 3.2.10 takes a pass's sample count from that alone.
    GpuTargets targets = {0};
    canvas_attach(canvas, 0, &targets);
    targets.depth = depth;
    if (format == GPU_FORMAT_STENCIL ? gpu_clear_stencil(&targets, error)
                                     : gpu_clear(&targets, NULL, true, error))
        return depth;
    gpu_texture_destroy(depth);
    return NULL;
}

bool canvas_add_depth(Canvas* canvas, Error* error)
{
    if (!canvas->depth)
        canvas->depth = make_depth(canvas, GPU_FORMAT_DEPTH, error);
    canvas->info.depth = canvas->depth != NULL;
    return canvas->depth != NULL;
}

bool canvas_add_stencil(Canvas* canvas, Error* error)
{
    if (!canvas->stencil)
        canvas->stencil = make_depth(canvas, GPU_FORMAT_STENCIL, error);
    return canvas->stencil != NULL;
}

bool canvas_replace(Canvas* canvas, CanvasInfo info, Error* error)
{
    const GpuLimits* limits = gpu_get_limits();
    bool float32 = gpu_format_is_float32(info.format);
    bool single = float32 ? limits->float32_single_sample
                          : info.format == GPU_FORMAT_RGBA16F && limits->float16_single_sample;
    if (single && info.samples > 1) {
        log_warning("render", "this device cannot multisample %d-bit floats", float32 ? 32 : 16);
        info.samples = 1;
    }

    gpu_settle();
    Canvas made = {.info = info};
    if (!make_color(&made, error) || (info.depth && !canvas_add_depth(&made, error))) {
        canvas_free(&made);
        return false;
    }
    canvas_free(canvas);
    *canvas = made;
    return true;
}

void canvas_free(Canvas* canvas)
{
    gpu_texture_destroy(canvas->color);
    gpu_texture_destroy(canvas->multisampled);
    gpu_texture_destroy(canvas->depth);
    gpu_texture_destroy(canvas->stencil);
    *canvas = (Canvas){0};
}

void canvas_attach(const Canvas* canvas, uint32_t slot, GpuTargets* targets)
{
    targets->colors[slot] = canvas->multisampled ? canvas->multisampled : canvas->color;
    targets->resolves[slot] = canvas->multisampled ? canvas->color : NULL;
    if (slot == 0)
        targets->depth = canvas->depth;
}

uint32_t canvas_choose_samples(uint32_t wanted, const char* function)
{
    if (wanted != 1 && wanted != 2 && wanted != 4 && wanted != 8)
        return log_error(function, "the sample count is %u; it must be 1, 2, 4 or 8", wanted);

    // Some devices have 4 but not 2, so look downwards first and then take the least above.
    uint32_t counts = gpu_get_limits()->sample_counts;
    for (uint32_t samples = wanted; samples > 1; samples /= 2)
        if (counts & samples)
            return samples;
    return wanted == 2 && (counts & 4) ? 4 : 1;
}
