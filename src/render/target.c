// Turns the top of the bind stack into textures and pixels; the viewport and the scissors.
#include "render/target.h"

#include "assets/surface.h"
#include "base/log.h"
#include "natiny/render.h"
#include "render/batch.h"

#include <math.h>

static struct {
    bool active;
    GpuRect rect; ///< In pixels.
} viewport;

GpuRect rect_intersect(GpuRect a, GpuRect b)
{
    int32_t left = MAX(a.x, b.x);
    int32_t top = MAX(a.y, b.y);
    int32_t right = MIN(a.x + a.width, b.x + b.width);
    int32_t bottom = MIN(a.y + a.height, b.y + b.height);
    return (GpuRect){left, top, MAX(right - left, 0), MAX(bottom - top, 0)};
}

float target_get_scale(void)
{
    const Level* level = stack_get_top();
    return level->window && !level->is_surface ? window_get_canvas_unit(level->window) : 1;
}

bool target_is_multisampled(void)
{
    const Level* level = stack_get_top();
    if (!level->is_surface)
        return level->window && level->window->canvas.multisampled;
    const Surface* surface = surface_find(level->surfaces[0]);
    return surface && surface->canvas.multisampled;
}

/// Returns the first pixel whose centre is at or past an edge, as the rasteriser decides it.
static int32_t first_pixel(double units, int32_t origin)
{
    const double far = 1 << 28; // Beyond any target, and leaving room for sums.
    return (int32_t)CLAMP(ceil(units * target_get_scale() - 0.5) + origin, -far, far);
}

GpuRect target_to_pixels(int x, int y, int width, int height)
{
    GpuRect origin = viewport.active ? viewport.rect : (GpuRect){0};
    int32_t left = first_pixel(x, origin.x);
    int32_t top = first_pixel(y, origin.y);
    return (GpuRect){left, top, first_pixel((double)x + MAX(width, 0), origin.x) - left,
                     first_pixel((double)y + MAX(height, 0), origin.y) - top};
}

// ---- Resolving

bool target_check_match(const Canvas* first, const Canvas* other, uint32_t slot,
                        const char* function)
{
    const CanvasInfo* a = &first->info;
    const CanvasInfo* b = &other->info;
    if (!first->color || !other->color)
        return log_error(function, "a depth-only surface cannot share a bind with another");
    if (a->width != b->width || a->height != b->height)
        return log_error(function,
                         "the surface in slot %u is %u by %u, but the one in slot 0 is %u by %u",
                         slot, b->width, b->height, a->width, a->height);
    if (a->samples != b->samples)
        return log_error(function,
                         "the surface in slot %u has %u sample(s), but the one in slot 0 has %u",
                         slot, b->samples, a->samples);
    return true;
}

/// Surfaces may have been resized or destroyed since they were bound, so they are checked again.
static Canvas* attach_surfaces(const Level* level, GpuTargets* textures, const char* function)
{
    Canvas* first = NULL;
    for (uint32_t slot = 0; slot < NSL_MAX_TARGETS; slot++) {
        if (!level->surfaces[slot])
            continue;
        Surface* surface = surface_find(level->surfaces[slot]);
        if (!surface) {
            log_error(function, "the surface in slot %u was destroyed while it was bound", slot);
            return NULL;
        }
        if (slot > 0 && !level->surfaces[slot - 1]) {
            log_error(function, "slot %u has a surface, but slot %u has none", slot, slot - 1);
            return NULL;
        }
        if (first && !target_check_match(first, &surface->canvas, slot, function))
            return NULL;
        first = first ? first : &surface->canvas;
        canvas_attach(&surface->canvas, slot, textures);
    }
    return first;
}

static Canvas* attach_window(Window* window, bool needs_depth, GpuTargets* textures,
                             const char* function)
{
    Error error;
    if (!window)
        return NULL;
    if (needs_depth && !canvas_add_depth(&window->canvas, &error)) {
        log_error(function, "%s", error.message);
        return NULL;
    }
    canvas_attach(&window->canvas, 0, textures);
    return &window->canvas;
}

bool target_attach_stencil(Target* target, const char* function)
{
    Error error;
    if (!canvas_add_stencil(target->canvas, &error))
        return log_error(function, "%s", error.message);
    target->textures.depth = target->canvas->stencil;
    return true;
}

static bool attach_mask(const Level* level, Target* target, const char* function)
{
    target->stencil = level->mask_stage;
    target->stencil_level = (uint8_t)(level->mask_count - (level->mask_stage == GPU_STENCIL_RAISE));
    return target_attach_stencil(target, function);
}

bool target_resolve(Target* target, bool needs_depth, const char* function)
{
    const Level* level = stack_get_bound(function);
    if (!level)
        return false;

    *target = (Target){.scale = target_get_scale(), .window = level->window};
    Canvas* canvas = level->is_surface
                         ? attach_surfaces(level, &target->textures, function)
                         : attach_window(level->window, needs_depth, &target->textures, function);
    target->canvas = canvas;
    if (!canvas || (level->mask_count && !attach_mask(level, target, function)))
        return false;

    target->camera = level->has_camera ? &level->camera : NULL;
    target->bounds = (GpuRect){0, 0, (int32_t)canvas->info.width, (int32_t)canvas->info.height};
    target->viewport = viewport.active ? viewport.rect : target->bounds;
    target->scissor = rect_intersect(target->bounds, target->viewport);
    if (level->scissor_count)
        target->scissor = rect_intersect(
            target->scissor, level->scissors[MIN(level->scissor_count, MOST_SCISSORS) - 1]);
    return true;
}

// ---- Scissors

void natiny_render_scissor_begin(int x, int y, int width, int height)
{
    Level* level = stack_get_bound(__func__);
    if (!level)
        return;

    uint32_t depth = level->scissor_count++;
    if (depth >= MOST_SCISSORS) {
        log_error(__func__,
                  "scissors nest at most %d deep; is a natiny_render_scissor_end missing?",
                  MOST_SCISSORS);
        return;
    }
    batch_break(BATCH_BREAK_CLIP);
    GpuRect rect = target_to_pixels(x, y, width, height);
    level->scissors[depth] = depth ? rect_intersect(rect, level->scissors[depth - 1]) : rect;
}

void natiny_render_scissor_end(void)
{
    Level* level = stack_get_bound(__func__);
    if (!level)
        return;
    if (level->scissor_count == 0) {
        log_error(__func__, "no scissor is open on this target");
        return;
    }
    batch_break(BATCH_BREAK_CLIP);
    level->scissor_count--;
}

// ---- The viewport

void natiny_render_viewport_begin(int x, int y, int width, int height)
{
    if (!stack_get_bound(__func__))
        return;
    if (viewport.active) {
        log_error(__func__, "a viewport is open already, and they do not nest");
        return;
    }

    // Every API allows a viewport as large as its largest target, and promises no more.
    int32_t reach = (int32_t)gpu_get_limits()->texture_side;
    GpuRect rect = target_to_pixels(x, y, width, height);
    if (MIN(rect.x, rect.y) < -reach || MAX(rect.width, rect.height) > reach ||
        MAX(rect.x + rect.width, rect.y + rect.height) > reach) {
        log_error(__func__, "a viewport's size and edges must be within %d pixels", reach);
        rect = (GpuRect){0};
    }
    batch_break(BATCH_BREAK_CLIP);
    viewport.active = true; // Even an empty one, which hides what is drawn until it ends.
    viewport.rect = rect;
}

bool target_get_viewport(GpuRect* rect)
{
    *rect = viewport.rect;
    return viewport.active;
}

void target_resume_viewport(GpuRect rect)
{
    batch_break(BATCH_BREAK_CLIP);
    viewport.active = true;
    viewport.rect = rect;
}

bool target_end_viewport(void)
{
    bool was_active = viewport.active;
    viewport.active = false;
    return was_active;
}

void natiny_render_viewport_end(void)
{
    if (!stack_get_bound(__func__))
        return;
    batch_break(BATCH_BREAK_CLIP);
    if (!target_end_viewport())
        log_error(__func__, "no viewport is open; changing the target also ends one");
}
