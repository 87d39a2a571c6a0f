// What a game can ask of a window's frame: its title, size, place, focus, pace and closing.
#include "window/window.h"

#include "base/log.h"
#include "natiny/window.h"

#include <string.h>

/// X11 keeps coordinates in 16 bits.
enum { FURTHEST_PLACE = INT16_MAX };

bool window_check_size(uint32_t width, uint32_t height, const char* function)
{
    uint32_t most = gpu_get_limits()->texture_side;
    return (width > 0 && height > 0 && width <= most && height <= most) ||
           log_error(function, "the size is %u by %u; each side must be from 1 to %u", width,
                     height, most);
}

void natiny_window_set_size(NatinyWindow handle, uint32_t width, uint32_t height)
{
    const Window* window = window_get(handle, __func__);
    if (!window || !window_check_size(width, height, __func__))
        return;
    platform_window_set_size(window->platform, width, height);
    windows_refresh();
}

void natiny_window_set_minimum_size(NatinyWindow handle, uint32_t width, uint32_t height)
{
    const Window* window = window_get(handle, __func__);
    if (!window || !window_check_size(MAX(width, 1), MAX(height, 1), __func__))
        return;
    platform_window_set_minimum_size(window->platform, width, height);
    windows_refresh();
}

void natiny_window_set_resizable(NatinyWindow handle, bool resizable)
{
    const Window* window = window_get(handle, __func__);
    if (window)
        platform_window_set_resizable(window->platform, resizable);
}

void natiny_window_set_position(NatinyWindow handle, int x, int y)
{
    const Window* window = window_get(handle, __func__);
    if (!window)
        return;
    platform_window_set_position(window->platform, CLAMP(x, -FURTHEST_PLACE, FURTHEST_PLACE),
                                 CLAMP(y, -FURTHEST_PLACE, FURTHEST_PLACE));
    windows_refresh();
}

void natiny_window_get_position(NatinyWindow handle, int* x, int* y)
{
    const Window* window = window_get(handle, __func__);
    if (x)
        *x = window ? window->metrics.x : 0;
    if (y)
        *y = window ? window->metrics.y : 0;
}

void natiny_window_set_title(NatinyWindow handle, const char* title)
{
    Window* window = window_get(handle, __func__);
    if (!window || (title && strcmp(title, window->title) == 0))
        return;
    char* copy = title ? memory_copy(title, strlen(title)) : NULL;
    if (!copy) {
        log_error(__func__, title ? "out of memory" : "the title is NULL");
        return;
    }
    memory_free(window->title);
    window->title = copy;
    platform_window_set_title(window->platform, copy);
}

const char* natiny_window_get_title(NatinyWindow handle)
{
    const Window* window = window_get(handle, __func__);
    return window ? window->title : "";
}

void natiny_window_focus(NatinyWindow handle)
{
    const Window* window = window_get(handle, __func__);
    if (window)
        platform_window_focus(window->platform);
}

bool natiny_window_get_focused(NatinyWindow handle)
{
    const Window* window = window_get(handle, __func__);
    return window && window->focused;
}

void natiny_window_set_vsync(NatinyWindow handle, bool enabled)
{
    Window* window = window_get(handle, __func__);
    if (window)
        window->vsync = enabled;
}

bool natiny_window_get_vsync(NatinyWindow handle)
{
    const Window* window = window_get(handle, __func__);
    return window && window->vsync;
}

void natiny_window_set_auto_close(NatinyWindow handle, bool enabled)
{
    Window* window = window_get(handle, __func__);
    if (window)
        window->auto_close = enabled;
}

bool natiny_window_get_close_requested(NatinyWindow handle)
{
    const Window* window = window_get(handle, __func__);
    return window && window->close_requested;
}
