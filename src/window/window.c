// One window: its size in each scale mode, its state, and the public functions for them.
#include "window/window.h"

#include "base/log.h"
#include "image/image.h"
#include "natiny/window.h"
#include "platform/journal.h"

#include <math.h>

_Static_assert(PLATFORM_MINIMIZED == NATINY_WINDOW_STATE_MINIMIZED &&
                   PLATFORM_MAXIMIZED == NATINY_WINDOW_STATE_MAXIMIZED &&
                   PLATFORM_FULLSCREEN == NATINY_WINDOW_STATE_FULLSCREEN,
               "states pass between the two unchanged");

float window_get_unit(const Window* window)
{
    if (window->resolution.width)
        return window_get_fitted_unit(window);
    return window->scale_mode == NATINY_SCALE_MODE_PIXELS ? 1 : window->metrics.scale;
}

WindowMapping window_get_mapping(const Window* window)
{
    if (!window)
        return (WindowMapping){.unit = 1};
    GpuRect area = window_get_area(window);
    return (WindowMapping){.x = area.x, .y = area.y, .unit = window_get_unit(window)};
}

static bool is_possible(const PlatformMetrics* metrics)
{
    return metrics->width >= 1 && metrics->width <= IMAGE_MAX_SIDE && metrics->height >= 1 &&
           metrics->height <= IMAGE_MAX_SIDE && metrics->scale >= 0.01F && metrics->scale <= 100 &&
           (metrics->refresh_rate == 0 || metrics->refresh_rate >= 1) &&
           (uint32_t)metrics->state <= PLATFORM_FULLSCREEN;
}

static PlatformMetrics observe_metrics(const Window* window, NoteTopic topic,
                                       const PlatformMetrics* usual)
{
    _Static_assert(sizeof(PlatformMetrics) == 28, "recordings hold these bytes");
    PlatformMetrics real = platform_window_get_metrics(window->platform);
    PlatformMetrics seen = real;
    journal_observe(topic, &seen, usual, sizeof seen);
    return is_possible(&seen) ? seen : real;
}

PlatformMetrics window_read_metrics(const Window* window)
{
    return observe_metrics(window, NOTE_WINDOW_CHANGE, &window->metrics);
}

PlatformMetrics window_follow_metrics(Window* window)
{
    PlatformMetrics before = window->noted;
    PlatformMetrics now = observe_metrics(window, NOTE_WINDOW, &before);
    window->noted = now;
    if (journal_is_replaying() && (now.width != before.width || now.height != before.height)) {
        // Whoever watches should see the window as large as it was.
        float scale = platform_window_get_metrics(window->platform).scale;
        platform_window_set_size(window->platform, (uint32_t)ceilf((float)now.width / scale),
                                 (uint32_t)ceilf((float)now.height / scale));
    }
    return now;
}

/// Whether the canvas has a pixel for each unit, and is enlarged when it is shown.
static bool is_enlarged(const Window* window)
{
    return window->resolution.width ? window->resolution.fit == NATINY_FIT_INTEGER
                                    : window->scale_mode == NATINY_SCALE_MODE_STRETCH;
}

float window_get_canvas_unit(const Window* window)
{
    return is_enlarged(window) ? 1 : window_get_unit(window);
}

static int to_units(const Window* window, uint32_t pixels)
{
    return MAX((int)lroundf((float)pixels / window_get_unit(window)), 1);
}

static int width_in_units(const Window* window)
{
    uint32_t fixed = window->resolution.width;
    return fixed ? (int)fixed : to_units(window, window->metrics.width);
}

static int height_in_units(const Window* window)
{
    uint32_t fixed = window->resolution.height;
    return fixed ? (int)fixed : to_units(window, window->metrics.height);
}

bool window_fit_canvas(Window* window, Error* error)
{
    const CanvasInfo* old = &window->canvas.info;
    GpuRect area = window_get_area(window);
    CanvasInfo wanted = {
        .width = (uint32_t)area.width,
        .height = (uint32_t)area.height,
        .format = GPU_FORMAT_RGBA8,
        .samples = window->samples,
        .depth = old->depth, // It gets a depth buffer when a draw first needs one.
        .opaque = true,
    };
    if (is_enlarged(window)) {
        wanted.width = (uint32_t)width_in_units(window);
        wanted.height = (uint32_t)height_in_units(window);
    }
    if (wanted.width == old->width && wanted.height == old->height &&
        wanted.samples == old->samples)
        return true;
    return canvas_replace(&window->canvas, wanted, error);
}

NatinyWindow natiny_window_create(const char* title, uint32_t width, uint32_t height)
{
    if (!gpu_check_started(__func__))
        return 0;
    if (!title)
        return log_error(__func__, "the title is NULL");
    if (!window_check_size(width, height, __func__))
        return 0;

    Error error;
    const Window* window = windows_open(title, width, height, &error);
    return window ? window->handle : log_error(__func__, "%s", error.message);
}

void natiny_window_destroy(NatinyWindow handle)
{
    Window* window = window_get(handle, __func__);
    if (window)
        windows_close(window);
}

bool natiny_window_get_alive(NatinyWindow handle)
{
    return windows_find(handle) != NULL;
}

int natiny_window_get_width(NatinyWindow handle)
{
    const Window* window = window_get(handle, __func__);
    return window ? width_in_units(window) : 0;
}

int natiny_window_get_height(NatinyWindow handle)
{
    const Window* window = window_get(handle, __func__);
    return window ? height_in_units(window) : 0;
}

float natiny_window_get_scale(NatinyWindow handle)
{
    const Window* window = window_get(handle, __func__);
    return window ? window->metrics.scale : 0;
}

uint32_t natiny_window_get_render_calls(NatinyWindow handle)
{
    const Window* window = window_get(handle, __func__);
    return window ? window->previous_draws : 0;
}

Window* window_get_unbound(NatinyWindow handle, const char* function)
{
    Window* window = window_get(handle, function);
    if (!window || !window->binds)
        return window;
    log_error(function, "the window is bound; call this before natiny_window_bind");
    return NULL;
}

void natiny_window_set_scale_mode(NatinyWindow handle, int mode)
{
    Window* window = window_get_unbound(handle, __func__);
    if (!window)
        return;
    if (mode < NATINY_SCALE_MODE_PIXELS || mode > NATINY_SCALE_MODE_HIDPI) {
        log_error(__func__, "%d is not a NATINY_SCALE_MODE_* constant", mode);
        return;
    }
    window->scale_mode = mode;
    windows_refresh();
}

void natiny_window_set_samples(NatinyWindow handle, uint32_t samples)
{
    Window* window = window_get_unbound(handle, __func__);
    uint32_t chosen = window ? canvas_choose_samples(samples, __func__) : 0;
    if (!chosen)
        return;

    Error error;
    window->samples = chosen;
    if (!window_fit_canvas(window, &error)) {
        window->samples = window->canvas.info.samples;
        log_error(__func__, "%s", error.message);
    }
}

uint32_t natiny_window_get_samples(NatinyWindow handle)
{
    const Window* window = window_get(handle, __func__);
    return window ? window->samples : 0;
}

int natiny_window_get_state(NatinyWindow handle)
{
    const Window* window = window_get(handle, __func__);
    return window ? (int)window_read_metrics(window).state : NATINY_WINDOW_STATE_NORMAL;
}

void natiny_window_set_state(NatinyWindow handle, int state)
{
    const Window* window = window_get(handle, __func__);
    if (!window)
        return;
    if (state < NATINY_WINDOW_STATE_NORMAL || state > NATINY_WINDOW_STATE_FULLSCREEN)
        log_error(__func__, "%d is not a NATINY_WINDOW_STATE_* constant", state);
    else
        platform_window_set_state(window->platform, (PlatformState)state);
}

uint32_t natiny_window_get_orientation(NatinyWindow handle)
{
    const Window* window = window_get(handle, __func__);
    if (!window)
        return 0;
    bool wide = to_units(window, window->metrics.width) > to_units(window, window->metrics.height);
    return wide ? NATINY_ORIENTATION_LANDSCAPE : NATINY_ORIENTATION_PORTRAIT;
}

void natiny_window_set_orientation(NatinyWindow handle, uint32_t allowed)
{
    if (!window_get(handle, __func__))
        return;
    if (allowed == 0 || allowed > NATINY_ORIENTATION_ANY)
        log_error(__func__, "%u is not a mask of one or more NATINY_ORIENTATION_* constants",
                  allowed);
    else
        platform_set_orientations(allowed);
}
