// The part of a window that a phone's notches and bars leave free.
#include "window/window.h"

#include "natiny/window.h"
#include "platform/journal.h"
#include "platform/phone.h"

static void give(float* result, double value)
{
    if (result)
        *result = (float)value;
}

static PlatformArea cut_to_picture(PlatformArea area, GpuRect picture)
{
    float left = MAX(area.x, (float)picture.x);
    float top = MAX(area.y, (float)picture.y);
    float right = MIN(area.x + area.width, (float)(picture.x + picture.width));
    float bottom = MIN(area.y + area.height, (float)(picture.y + picture.height));
    return (PlatformArea){left, top, MAX(right - left, 0), MAX(bottom - top, 0)};
}

void natiny_window_get_safe_area(NatinyWindow handle, float* x, float* y, float* w, float* h)
{
    const Window* window = window_get(handle, __func__);
    PlatformArea area = {0};
    if (window) {
        PlatformArea whole = {0, 0, (float)window->metrics.width, (float)window->metrics.height};
        area = phone_get_safe_area(window->platform);
        journal_observe(NOTE_SAFE_AREA, &area, &whole, sizeof area);
        area = cut_to_picture(area, window_get_area(window));
    }
    WindowMapping mapping = window_get_mapping(window);
    give(x, (area.x - mapping.x) / mapping.unit);
    give(y, (area.y - mapping.y) / mapping.unit);
    give(w, area.width / mapping.unit);
    give(h, area.height / mapping.unit);
}
