// Masks of any shape, kept in the stencil. Within N nested masks, the pixels that can be drawn on
// are those whose stencil is N.
#include "natiny/render.h"

#include "base/log.h"
#include "render/batch.h"
#include "render/draw.h"

/// Raises or lowers every pixel of the target whose stencil is `level`.
static void change_all(GpuStencil change, uint32_t level, const char* function)
{
    Target target;
    if (!target_resolve(&target, false, function))
        return;
    target.stencil = change;
    target.stencil_level = (uint8_t)level;
    clear_by_drawing(target, target.bounds, (float[4]){0}, function);
}

static void clear_stencil(const char* function)
{
    Target target;
    Error error;
    if (target_resolve(&target, false, function) && !gpu_clear_stencil(&target.textures, &error))
        log_error(function, "%s", error.message);
}

void natiny_render_mask_begin(bool inverted)
{
    Level* level = stack_get_bound(__func__);
    if (!level)
        return;
    if (level->mask_stage > GPU_STENCIL_TEST) {
        log_error(__func__, "a mask is being drawn already; call natiny_render_mask_apply first");
        return;
    }
    if (level->mask_count >= MOST_MASKS) {
        log_error(__func__, "masks nest at most %d deep; is a natiny_render_mask_end missing?",
                  MOST_MASKS);
        return;
    }

    batch_break(BATCH_BREAK_CLIP);
    uint32_t outer = level->mask_count++;
    level->mask_stage = inverted ? GPU_STENCIL_LOWER : GPU_STENCIL_RAISE;
    if (outer == 0)
        clear_stencil(__func__);
    if (inverted)
        change_all(GPU_STENCIL_RAISE, outer, __func__);
}

void natiny_render_mask_apply(void)
{
    Level* level = stack_get_bound(__func__);
    if (!level)
        return;
    if (level->mask_stage <= GPU_STENCIL_TEST) {
        log_error(__func__, "no mask is being drawn; call natiny_render_mask_begin first");
        return;
    }
    batch_break(BATCH_BREAK_CLIP);
    level->mask_stage = GPU_STENCIL_TEST;
}

void natiny_render_mask_end(void)
{
    Level* level = stack_get_bound(__func__);
    if (!level)
        return;
    if (level->mask_count == 0) {
        log_error(__func__, "no mask is open on this target");
        return;
    }
    batch_break(BATCH_BREAK_CLIP);
    if (level->mask_count > 1) // The next outermost mask starts with a clear.
        change_all(GPU_STENCIL_LOWER, level->mask_count, __func__);
    level->mask_stage = --level->mask_count ? GPU_STENCIL_TEST : GPU_STENCIL_OFF;
}
