// A browser keeps a page clear of notches and bars by itself.
#include "platform/phone.h"

PlatformArea phone_get_safe_area(const PlatformWindow* window)
{
    PlatformMetrics metrics = platform_window_get_metrics(window);
    return (PlatformArea){0, 0, (float)metrics.width, (float)metrics.height};
}
