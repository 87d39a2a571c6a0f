// A fixed virtual resolution: where its picture lies in the window, and how large.
#include "window/window.h"

#include "base/log.h"
#include "natiny/window.h"

#include <math.h>

float window_get_fitted_unit(const Window* window)
{
    const Resolution* resolution = &window->resolution;
    float most = MIN((float)MAX(window->metrics.width, 1) / (float)resolution->width,
                     (float)MAX(window->metrics.height, 1) / (float)resolution->height);
    return resolution->fit == NATINY_FIT_INTEGER && most > 1 ? floorf(most) : most;
}

/// Counts the pixels whose centres a length covers.
static int32_t to_pixels(uint32_t units, float unit)
{
    return MAX((int32_t)ceilf((float)units * unit - 0.5F), 1);
}

GpuRect window_get_area(const Window* window)
{
    GpuRect whole = {0, 0, (int32_t)window->metrics.width, (int32_t)window->metrics.height};
    if (!window->resolution.width)
        return whole;
    float unit = window_get_fitted_unit(window);
    int32_t width = to_pixels(window->resolution.width, unit);
    int32_t height = to_pixels(window->resolution.height, unit);
    return (GpuRect){(whole.width - width) / 2, (whole.height - height) / 2, width, height};
}

void natiny_window_set_resolution(NatinyWindow handle, uint32_t width, uint32_t height, int fit)
{
    Window* window = window_get_unbound(handle, __func__);
    if (!window)
        return;
    uint32_t most = gpu_get_limits()->texture_side;
    if ((width == 0) != (height == 0) || width > most || height > most) {
        log_error(__func__, "the size is %u by %u; each side must be from 1 to %u, or both 0",
                  width, height, most);
        return;
    }
    if (fit != NATINY_FIT_LETTERBOX && fit != NATINY_FIT_INTEGER) {
        log_error(__func__, "%d is not a NATINY_FIT_* constant", fit);
        return;
    }
    window->resolution = width ? (Resolution){width, height, fit} : (Resolution){0};
    windows_refresh();
}

void natiny_window_get_picture_area(NatinyWindow handle, int* x, int* y, int* width, int* height)
{
    const Window* window = window_get(handle, __func__);
    GpuRect area = window ? window_get_area(window) : (GpuRect){0};
    const int values[] = {area.x, area.y, area.width, area.height};
    int* outputs[] = {x, y, width, height};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (outputs[i])
            *outputs[i] = values[i];
}
