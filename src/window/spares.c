// The list of spare windows.
#include "window/spares.h"

#include "gpu/gpu.h"

#include <string.h>

typedef struct {
    PlatformWindow* window;
    uint32_t width, height;
} Spare;

static struct {
    Spare items[8];
    size_t count;
} spares;

void spares_keep(PlatformWindow* window, uint32_t width, uint32_t height)
{
    platform_window_capture_mouse(window, false);
    if (spares.count < COUNT_OF(spares.items))
        spares.items[spares.count++] = (Spare){window, width, height};
    else
        gpu_window_close(window);
}

PlatformWindow* spares_take_or_open(const char* title, uint32_t width, uint32_t height,
                                    Error* error)
{
    if (spares.count == 0)
        return gpu_window_open(title, width, height, error);

    Spare spare = spares.items[0];
    memmove(spares.items, spares.items + 1, --spares.count * sizeof spare);
    platform_window_set_title(spare.window, title);
    if (width != spare.width || height != spare.height)
        platform_window_set_size(spare.window, width, height);
    return spare.window;
}

void spares_close(void)
{
    while (spares.count)
        gpu_window_close(spares.items[--spares.count].window);
}
