// Binding and unbinding windows, surfaces and materials.
#include "render/target.h"

#include "assets/surface.h"
#include "base/log.h"
#include "input/input.h"
#include "natiny/surface.h"
#include "natiny/window.h"
#include "render/batch.h"

enum { MOST_NESTED = 64 }; ///< Of windows, and of surfaces within the innermost window.

static struct {
    /// Level 0 is nothing bound. Windows come next, then surfaces.
    Level levels[1 + 2 * MOST_NESTED];
    uint32_t windows, surfaces;
    /// Binds that were refused for being too deep. While there are any, `overflow` is the top.
    uint32_t extra_windows, extra_surfaces;
    Level overflow;
} stack;

Level* stack_get_top(void)
{
    bool too_deep = stack.extra_windows || stack.extra_surfaces;
    return too_deep ? &stack.overflow : &stack.levels[stack.windows + stack.surfaces];
}

Level* stack_get_bound(const char* function)
{
    if (stack.windows + stack.surfaces > 0)
        return stack_get_top();
    if (gpu_check_started(function))
        log_error(function, "nothing is bound to draw into; call natiny_window_bind first");
    return NULL;
}

bool stack_holds(Handle surface)
{
    for (uint32_t i = 1; i <= stack.surfaces; i++)
        if (stack.levels[stack.windows + i].surfaces[0] == surface)
            return true;
    return false;
}

static void leave_target(void)
{
    batch_break(BATCH_BREAK_TARGET);
    target_end_viewport();
}

static void resume(Suspended state)
{
    batch_cursor.color = state.color;
    batch_set_value(state.value);
    transform_set(state.transform);
    figure_style = state.style;
}

static void begin_anew(void)
{
    resume((Suspended){.color = UINT32_MAX, .transform = TRANSFORM_IDENTITY});
}

static uint32_t count_pushed(void)
{
    return stack_get_top()->pushed_below + stack_get_top()->pushed;
}

// ---- Surfaces

static void pop_surface(void)
{
    leave_target();
    if (stack.extra_surfaces)
        stack.extra_surfaces--;
    else
        stack.surfaces--;
    resume(stack_get_top()->suspended);
}

static void drop_surfaces(const char* function)
{
    uint32_t count = stack.surfaces + stack.extra_surfaces;
    if (count)
        log_error(function, "%u surface bind(s) were still open and have been dropped", count);
    while (stack.surfaces + stack.extra_surfaces)
        pop_surface();
}

static void push_surface(Handle surface, const char* function)
{
    leave_target();
    Level* below = stack_get_top();
    uint32_t pushed = count_pushed();
    below->suspended =
        (Suspended){batch_cursor.color, batch_get_value(), batch_cursor.transform, figure_style};
    if (stack.surfaces == MOST_NESTED || stack.extra_windows) {
        log_error(function, "binds nest at most %d deep; is an unbind missing?", MOST_NESTED);
        stack.extra_surfaces++;
        return;
    }
    stack.surfaces++;
    *stack_get_top() =
        (Level){below->window, true, {surface}, below->material, .pushed_below = pushed};
    transform_set(TRANSFORM_IDENTITY);
}

static bool add_surface(const Surface* surface, uint32_t slot, const char* function)
{
    Level* level = stack_get_top();
    if (slot >= NSL_MAX_TARGETS)
        return log_error(function, "the slot is %u; it must be from 0 to %d", slot,
                         NSL_MAX_TARGETS - 1);
    if (!level->is_surface)
        return log_error(function, "slot %u needs a surface in slot 0 first", slot);
    for (uint32_t other = 0; other < NSL_MAX_TARGETS; other++)
        if (other != slot && level->surfaces[other] == surface->handle)
            return log_error(function, "the surface is in slot %u already", other);

    const Surface* first = surface_find(level->surfaces[0]);
    if (!first || !target_check_match(&first->canvas, &surface->canvas, slot, function))
        return false;
    leave_target();
    level->surfaces[slot] = surface->handle;
    return true;
}

void natiny_surface_bind(NatinySurface handle, uint32_t slot)
{
    if (!gpu_check_started(__func__))
        return;
    const Surface* surface = surface_get(handle, __func__);
    if (slot == 0)
        push_surface(surface ? handle : 0, __func__);
    else if (surface)
        add_surface(surface, slot, __func__);
}

void natiny_surface_unbind(void)
{
    if (!gpu_check_started(__func__))
        return;
    if (stack.surfaces + stack.extra_surfaces == 0) {
        log_error(__func__, "no surface is bound");
        return;
    }
    pop_surface();
    if (stack.windows + stack.surfaces == 0 && !windows_in_frame()) // Nothing else would submit it.
        gpu_flush();
}

// ---- Windows

static Window* prepare_window(NatinyWindow handle, const char* function)
{
    Error error;
    Window* window = window_get(handle, function);
    // A window that cannot grow its canvas is still drawn, into the old one.
    if (window && !window->binds && !window_fit_canvas(window, &error))
        log_error(function, "%s", error.message);
    return window;
}

void natiny_window_bind(NatinyWindow handle)
{
    if (!gpu_check_started(__func__))
        return;
    drop_surfaces(__func__);
    leave_target();
    if (stack.windows == MOST_NESTED) {
        log_error(__func__, "binds nest at most %d deep; is an unbind missing?", MOST_NESTED);
        stack.extra_windows++;
        return;
    }

    Level level = {.window = prepare_window(handle, __func__),
                   .material = stack_get_top()->material,
                   .pushed_below = count_pushed()};
    if (level.window)
        level.window->binds++;
    stack.levels[++stack.windows] = level;
    begin_anew();
}

/// Returns the window that was on top, or NULL if its bind had failed.
static Window* pop_window(void)
{
    leave_target();
    if (stack.extra_windows) {
        stack.extra_windows--;
        begin_anew();
        return NULL;
    }

    const Level* level = &stack.levels[stack.windows--];
    begin_anew();
    stack_get_top()->has_camera = false;         // The window below begins anew.
    stack_get_top()->material = level->material; // Only a surface bind scopes the material.
    if (level->window)
        level->window->binds--;
    return level->window;
}

void natiny_window_unbind(void)
{
    if (!gpu_check_started(__func__))
        return;
    if (stack.windows == 0) {
        log_error(__func__, "no window is bound");
        return;
    }
    drop_surfaces(__func__);
    Window* window = pop_window();
    if (!window || windows_in_frame())
        return;

    // With no loop running, each picture is a frame of its own, so that the game can run its own.
    windows_present_one(window);
    if (stack.windows == 0)
        input_update();
}

void stack_end_frame(void)
{
    const char* function = "backend_loop";
    drop_surfaces(function);
    if (stack.windows)
        log_error(function,
                  "%u window bind(s) were still open at the end of the frame; call "
                  "natiny_window_unbind",
                  stack.windows + stack.extra_windows);
    while (stack.windows)
        pop_window();
}

void stack_reset(void)
{
    while (stack.surfaces + stack.extra_surfaces)
        pop_surface();
    while (stack.windows)
        pop_window();
    stack.levels[0] = stack.overflow = (Level){0};
    begin_anew();
}

// ---- Materials

void natiny_material_bind(NatinyMaterial handle)
{
    if (!gpu_check_started(__func__) || (handle && !material_get(handle, __func__)))
        return;
    Level* level = stack_get_top();
    if (level->material != handle)
        batch_break(BATCH_BREAK_MATERIAL);
    level->material = handle;
}

void natiny_material_unbind(void)
{
    batch_break(BATCH_BREAK_MATERIAL);
    stack_get_top()->material = 0;
}
