// Windows on SDL, and their stand-ins when there is no display.
#include "platform/window.h"

#include "base/memory.h"
#include "platform/phone.h"
#include "platform/x11.h"

#include <SDL3/SDL.h>

#include <math.h>

struct PlatformWindow {
    SDL_Window* native;                 ///< NULL with no display.
    PlatformMetrics imagined;           ///< What a window with no display reports.
    uint32_t least_width, least_height; ///< Of a window with no display.
};

// Metal and Windows's OpenGL need the system's own video driver, even with no window in sight.
#if defined(_WIN32) || defined(__APPLE__) || defined(SDL_PLATFORM_ANDROID)
enum { ALWAYS_HAS_DISPLAY = true };
#else
enum { ALWAYS_HAS_DISPLAY = false };
#endif

// A phone's window covers the screen, and the system's bars too.
#if defined(SDL_PLATFORM_ANDROID) || defined(SDL_PLATFORM_IOS)
static const SDL_WindowFlags system_flags = SDL_WINDOW_FULLSCREEN;
#else
static const SDL_WindowFlags system_flags = 0;
#endif

static const char owner_property[] = "natiny.window";

static struct {
    PlatformMode mode;
    float text_scale;
} platform = {.mode = PLATFORM_BARE, .text_scale = 1};

static void set_hints(PlatformMode mode)
{
    // Ctrl-C must stop a game even when it is stuck and reads no events.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // The engine decides when the game ends, and which touch stands in for the mouse.
    SDL_SetHint(SDL_HINT_QUIT_ON_LAST_WINDOW_CLOSE, "0");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_TOUCH_EVENTS, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // Text input is always on, for typed characters, but a keyboard appears only for a text field.
    SDL_SetHint(SDL_HINT_ENABLE_SCREEN_KEYBOARD, "0");
    SDL_SetHint(SDL_HINT_IME_IMPLEMENTED_UI, "composition");
    // Keys are named in the layout's own alphabet, and a French top row by its digits.
    SDL_SetHint(SDL_HINT_KEYCODE_OPTIONS, "french_numbers");
    // A windowed game should not switch off the desktop's compositor.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // SDL's remarks, such as on extensions that it does without, mean nothing to a game's author.
    SDL_SetHint(SDL_HINT_LOGGING, "*=error");
    // Android's back button is the game's Escape key, and does not end it.
    SDL_SetHint(SDL_HINT_ANDROID_TRAP_BACK_BUTTON, "1");
    if (mode == PLATFORM_OFFSCREEN && !ALWAYS_HAS_DISPLAY)
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
}

bool platform_start(PlatformMode mode, Error* error)
{
    platform.mode = mode;
    if (mode == PLATFORM_BARE)
        return true;

    set_hints(mode);
    if (SDL_InitSubSystem(SDL_INIT_VIDEO)) {
        phone_start();
        x11_start();
        return true;
    }
    error_set(error, "no display could be opened (%s); set NATINY_HEADLESS=1 to run without one",
              SDL_GetError());
    platform_stop();
    return false;
}

void platform_stop(void)
{
    x11_stop();
    if (platform.mode != PLATFORM_BARE)
        SDL_Quit();
    platform.mode = PLATFORM_BARE;
    platform.text_scale = 1;
}

bool platform_has_display(void)
{
    return platform.mode == PLATFORM_DISPLAY;
}

bool platform_await_frame(bool paced)
{
    (void)paced;
    return false;
}

static SDL_Window* open_native(const char* title, uint32_t width, uint32_t height, bool opengl)
{
    // Where SDL sizes windows in pixels (X11, Windows) this is the display scale. Where it sizes
    // them in scaled units already (Wayland, macOS), it is 1.
    float scale = SDL_GetDisplayContentScale(SDL_GetPrimaryDisplay());
    if (!(scale > 0))
        scale = 1;

    SDL_WindowFlags flags =
        SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_HIGH_PIXEL_DENSITY | system_flags;
    return SDL_CreateWindow(title, (int)lroundf((float)width * scale),
                            (int)lroundf((float)height * scale),
                            flags | (opengl ? SDL_WINDOW_OPENGL : 0));
}

PlatformWindow* platform_window_open(const char* title, uint32_t width, uint32_t height,
                                     bool opengl, Error* error)
{
    PlatformWindow* window = memory_alloc(sizeof *window);
    if (!window) {
        error_out_of_memory(error);
        return NULL;
    }
    *window = (PlatformWindow){.imagined = {.width = width, .height = height, .scale = 1}};
    if (!platform_has_display())
        return window;

    window->native = open_native(title, width, height, opengl);
    if (!window->native ||
        !SDL_SetPointerProperty(SDL_GetWindowProperties(window->native), owner_property, window)) {
        error_set(error, "the window could not be opened: %s", SDL_GetError());
        platform_window_close(window);
        return NULL;
    }
    return window;
}

void platform_window_show(PlatformWindow* window)
{
    if (!window->native)
        return;
    SDL_ShowWindow(window->native);
    SDL_StartTextInput(window->native);
}

void platform_window_close(PlatformWindow* window)
{
    if (window->native)
        SDL_DestroyWindow(window->native);
    memory_free(window);
}

void* platform_window_get_native(const PlatformWindow* window)
{
    return window->native;
}

PlatformWindow* platform_window_from_native(void* native)
{
    return SDL_GetPointerProperty(SDL_GetWindowProperties(native), owner_property, NULL);
}

static PlatformState state_from_flags(SDL_WindowFlags flags)
{
    if (phone_is_in_background() || flags & SDL_WINDOW_MINIMIZED)
        return PLATFORM_MINIMIZED;
    if (flags & SDL_WINDOW_FULLSCREEN)
        return PLATFORM_FULLSCREEN;
    return flags & SDL_WINDOW_MAXIMIZED ? PLATFORM_MAXIMIZED : PLATFORM_NORMAL;
}

PlatformMetrics platform_window_get_metrics(const PlatformWindow* window)
{
    if (!window->native)
        return window->imagined;

    int width = 0;
    int height = 0;
    int x = 0;
    int y = 0;
    SDL_GetWindowSizeInPixels(window->native, &width, &height);
    SDL_GetWindowPosition(window->native, &x, &y);
    float scale = SDL_GetWindowDisplayScale(window->native);
    const SDL_DisplayMode* mode =
        SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window->native));
    return (PlatformMetrics){
        .width = (uint32_t)MAX(width, 1),
        .height = (uint32_t)MAX(height, 1),
        .scale = scale > 0 ? scale : 1,
        .refresh_rate = mode ? mode->refresh_rate : 0,
        .state = state_from_flags(SDL_GetWindowFlags(window->native)),
        .x = x,
        .y = y,
    };
}

void platform_window_set_state(PlatformWindow* window, PlatformState state)
{
    SDL_Window* native = window->native;
    if (!native) {
        window->imagined.state = state;
        return;
    }
    if (state == PLATFORM_MINIMIZED) {
        SDL_MinimizeWindow(native);
        return;
    }

    // SDL's states stack up, and each request undoes one. Ours exclude each other, so peel them off
    // in turn, waiting for the window system after each.
    if (SDL_GetWindowFlags(native) & SDL_WINDOW_MINIMIZED) {
        SDL_ShowWindow(native); // On X11 it counts as hidden too, and would ignore the rest.
        SDL_RestoreWindow(native);
        SDL_SyncWindow(native);
    }
    if (state == PLATFORM_FULLSCREEN) {
        SDL_SetWindowFullscreen(native, true);
        return;
    }
    SDL_SetWindowFullscreen(native, false);
    SDL_SyncWindow(native);
    if (state == PLATFORM_MAXIMIZED)
        SDL_MaximizeWindow(native);
    else if (SDL_GetWindowFlags(native) & SDL_WINDOW_MAXIMIZED)
        SDL_RestoreWindow(native);
}

void platform_window_set_title(PlatformWindow* window, const char* title)
{
    if (window->native)
        SDL_SetWindowTitle(window->native, title);
}

/// Converts units that follow the display scale to those that SDL sizes this window in.
static int to_native(SDL_Window* native, uint32_t units)
{
    float scale = SDL_GetWindowDisplayScale(native) / SDL_GetWindowPixelDensity(native);
    return (int)lroundf((float)units * (scale > 0 && isfinite(scale) ? scale : 1));
}

void platform_window_set_size(PlatformWindow* window, uint32_t width, uint32_t height)
{
    SDL_Window* native = window->native;
    window->imagined.width = MAX(width, window->least_width);
    window->imagined.height = MAX(height, window->least_height);
    if (native && SDL_SetWindowSize(native, to_native(native, width), to_native(native, height)))
        SDL_SyncWindow(native);
}

void platform_window_set_minimum_size(PlatformWindow* window, uint32_t width, uint32_t height)
{
    SDL_Window* native = window->native;
    window->least_width = width;
    window->least_height = height;
    if (!native)
        platform_window_set_size(window, window->imagined.width, window->imagined.height);
    else if (SDL_SetWindowMinimumSize(native, to_native(native, width), to_native(native, height)))
        SDL_SyncWindow(native);
}

void platform_window_set_resizable(PlatformWindow* window, bool resizable)
{
    if (window->native)
        SDL_SetWindowResizable(window->native, resizable);
}

void platform_window_set_position(PlatformWindow* window, int x, int y)
{
    window->imagined.x = x;
    window->imagined.y = y;
    if (window->native && SDL_SetWindowPosition(window->native, x, y))
        SDL_SyncWindow(window->native);
}

void platform_window_focus(PlatformWindow* window)
{
    if (window->native)
        SDL_RaiseWindow(window->native);
}

bool platform_window_has_focus(const PlatformWindow* window)
{
    return !window->native || SDL_GetWindowFlags(window->native) & SDL_WINDOW_INPUT_FOCUS;
}

void platform_window_set_text_area(PlatformWindow* window, const PlatformArea* area)
{
    SDL_Window* native = window->native;
    if (!native)
        return;
    if (area) {
        float density = SDL_GetWindowPixelDensity(native);
        SDL_Rect rect = {(int)(area->x / density), (int)(area->y / density),
                         (int)(area->width / density), (int)(area->height / density)};
        SDL_SetTextInputArea(native, &rect, 0);
        SDL_ResetHint(SDL_HINT_ENABLE_SCREEN_KEYBOARD);
    } else {
        SDL_ClearComposition(native);
        SDL_StopTextInput(native); // SDL hides the keyboard only while the hint allows one.
        SDL_SetHint(SDL_HINT_ENABLE_SCREEN_KEYBOARD, "0");
    }
    SDL_StartTextInput(native);
}

bool platform_shows_point(int x, int y)
{
    if (!platform_has_display())
        return true;
    // This finds the nearest monitor, however far that is.
    SDL_Point point = {x, y};
    SDL_Rect bounds;
    return SDL_GetDisplayBounds(SDL_GetDisplayForPoint(&point), &bounds) &&
           SDL_PointInRect(&point, &bounds);
}

void platform_window_capture_mouse(PlatformWindow* window, bool captured)
{
    if (window->native && SDL_GetWindowRelativeMouseMode(window->native) != captured)
        SDL_SetWindowRelativeMouseMode(window->native, captured);
}

void platform_set_orientations(uint32_t allowed)
{
    char names[80];
    SDL_snprintf(names, sizeof names, "%s%s%s%s", allowed & 1 ? "Portrait " : "",
                 allowed & 2 ? "PortraitUpsideDown " : "", allowed & 4 ? "LandscapeLeft " : "",
                 allowed & 8 ? "LandscapeRight " : "");
    if (platform_has_display())
        SDL_SetHint(SDL_HINT_ORIENTATIONS, names);
}

float platform_get_text_scale(void)
{
    return platform.text_scale;
}

void platform_set_text_scale(float scale)
{
    platform.text_scale = scale;
}
