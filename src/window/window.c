// One window: its size in each scale mode, its state, and the public functions for them.
#include "window/window.h"

#include "base/log.h"
#include "natiny/window.h"
#include "platform/journal.h"

#include <math.h>

_Static_assert(PLATFORM_MINIMIZED == NATINY_WINDOW_STATE_MINIMIZED &&
                   PLATFORM_MAXIMIZED == NATINY_WINDOW_STATE_MAXIMIZED &&
                   PLATFORM_FULLSCREEN == NATINY_WINDOW_STATE_FULLSCREEN,
               "states pass between the two unchanged");

float window_get_unit(const Window* window)
{
    return window->scale_mode == NATINY_SCALE_MODE_PIXELS ? 1 : window->metrics.scale;
}

WindowMapping window_get_mapping(const Window* window)
{
    return (WindowMapping){.unit = window ? window_get_unit(window) : 1};
}

static bool is_possible(const PlatformMetrics* metrics)
{
    return metrics->width >= 1 && metrics->width <= UINT16_MAX && metrics->height >= 1 &&
           metrics->height <= UINT16_MAX && metrics->scale >= 0.01F && metrics->scale <= 100 &&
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
    window->noted = observe_metrics(window, NOTE_WINDOW, &window->noted);
    return window->noted;
}

float window_get_canvas_unit(const Window* window)
{
    return window->scale_mode == NATINY_SCALE_MODE_HIDPI ? window->metrics.scale : 1;
}

static int to_units(const Window* window, uint32_t pixels)
{
    return MAX((int)lroundf((float)pixels / window_get_unit(window)), 1);
}

bool window_fit_canvas(Window* window, Error* error)
{
    const CanvasInfo* old = &window->canvas.info;
    CanvasInfo wanted = {
        .width = window->metrics.width,
        .height = window->metrics.height,
        .format = GPU_FORMAT_RGBA8,
        .samples = window->samples,
        .depth = old->depth, // It gets a depth buffer when a draw first needs one.
        .opaque = true,
    };
    if (window->scale_mode == NATINY_SCALE_MODE_STRETCH) {
        wanted.width = (uint32_t)to_units(window, wanted.width);
        wanted.height = (uint32_t)to_units(window, wanted.height);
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
    return window ? to_units(window, window->metrics.width) : 0;
}

int natiny_window_get_height(NatinyWindow handle)
{
    const Window* window = window_get(handle, __func__);
    return window ? to_units(window, window->metrics.height) : 0;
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

static Window* get_unbound(NatinyWindow handle, const char* function)
{
    Window* window = window_get(handle, function);
    if (!window || !window->binds)
        return window;
    log_error(function, "the window is bound; call this before natiny_window_bind");
    return NULL;
}

void natiny_window_set_scale_mode(NatinyWindow handle, int mode)
{
    Window* window = get_unbound(handle, __func__);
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
    Window* window = get_unbound(handle, __func__);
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
