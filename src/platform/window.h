// The window system: its windows and their sizes and states. With no display, windows are only
// records that take on whatever state they are asked for.
#pragma once

#include "base/error.h"

typedef struct PlatformWindow PlatformWindow;

/// In the order of NATINY_WINDOW_STATE_*.
typedef enum {
    PLATFORM_NORMAL,
    PLATFORM_MINIMIZED,
    PLATFORM_MAXIMIZED,
    PLATFORM_FULLSCREEN,
} PlatformState;

typedef enum {
    PLATFORM_DISPLAY,   ///< Real windows.
    PLATFORM_OFFSCREEN, ///< No display, but graphics drivers can be loaded.
    PLATFORM_BARE,      ///< Neither.
} PlatformMode;

typedef struct {
    uint32_t width, height; ///< In pixels, at least 1.
    float scale;            ///< The display scale.
    float refresh_rate;     ///< Of its monitor, in hertz; 0 if unknown.
    PlatformState state;
} PlatformMetrics;

bool platform_start(PlatformMode mode, Error* error);
void platform_stop(void);
bool platform_has_display(void);

/// The size is in units that follow the display scale. The window stays hidden until it is shown.
PlatformWindow* platform_window_open(const char* title, uint32_t width, uint32_t height,
                                     bool opengl, Error* error);

void platform_window_show(PlatformWindow* window);
void platform_window_close(PlatformWindow* window);

/// Returns the SDL_Window, or NULL if there is no display.
void* platform_window_get_native(const PlatformWindow* window);

/// Returns the window that owns an SDL_Window, or NULL.
PlatformWindow* platform_window_from_native(void* native);

PlatformMetrics platform_window_get_metrics(const PlatformWindow* window);

/// Asks for a state, which the window system may grant later or never.
void platform_window_set_state(PlatformWindow* window, PlatformState state);

/// Hides the cursor and keeps it in the window for as long as that has the focus.
void platform_window_capture_mouse(PlatformWindow* window, bool captured);

/// Limits how a phone's screen may turn, given NATINY_ORIENTATION_* bits.
void platform_set_orientations(uint32_t allowed);

/// The pixels in a drawing unit that glyphs are prepared for when no target says otherwise: the
/// largest scale of any window that draws at full detail.
float platform_get_text_scale(void);

void platform_set_text_scale(float scale);
