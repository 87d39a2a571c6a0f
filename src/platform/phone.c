// Follows SDL's events of an app's life, which go to watchers and not through its queue.
#include "platform/phone.h"

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_timer.h>

#include <stdatomic.h>

enum { NAP_MILLISECONDS = 20 };

static struct {
    atomic_bool in_background;
    atomic_bool ending;
    atomic_uint return_count;
    atomic_bool noticed; ///< A frame has begun in the background.
} phone;

static bool watch(void* userdata, SDL_Event* event)
{
    (void)userdata;
    if (event->type == SDL_EVENT_WILL_ENTER_BACKGROUND) {
        phone.in_background = true;
    } else if (event->type == SDL_EVENT_DID_ENTER_FOREGROUND) {
        phone.return_count++;
        phone.in_background = phone.noticed = false;
    } else if (event->type == SDL_EVENT_TERMINATING || event->type == SDL_EVENT_QUIT) {
        phone.ending = true;
    }
    return true;
}

void phone_start(void)
{
    phone.in_background = phone.ending = phone.noticed = false;
    SDL_AddEventWatch(watch, NULL);
}

bool phone_is_in_background(void)
{
    return phone.in_background;
}

uint32_t phone_get_return_count(void)
{
    return phone.return_count;
}

void phone_await_turn(void)
{
    while (phone.in_background && phone.noticed && !phone.ending) {
        SDL_PumpEvents();
        SDL_Delay(NAP_MILLISECONDS);
    }
    phone.ending = false; // A game may refuse to close.
}

void phone_take_turn(void)
{
    phone.noticed = phone.in_background;
}

PlatformArea phone_get_safe_area(const PlatformWindow* window)
{
    SDL_Window* native = platform_window_get_native(window);
    SDL_Rect safe;
    int width = 0;
    int height = 0;
    PlatformMetrics metrics = platform_window_get_metrics(window);
    if (!native || !SDL_GetWindowSafeArea(native, &safe) ||
        !SDL_GetWindowSize(native, &width, &height) || width < 1 || height < 1)
        return (PlatformArea){0, 0, (float)metrics.width, (float)metrics.height};

    double across = (double)metrics.width / width;
    double down = (double)metrics.height / height;
    return (PlatformArea){(float)(safe.x * across), (float)(safe.y * down),
                          (float)(safe.w * across), (float)(safe.h * down)};
}
