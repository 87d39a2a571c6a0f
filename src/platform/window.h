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
    int32_t x, y; ///< Of its top left corner on the desktop; 0 where that is secret.
} PlatformMetrics;

/// Pixels of four bytes: red, green, blue and straight alpha.
typedef struct {
    const void* pixels;
    uint32_t width, height;
} PlatformPicture;

/// A part of a window, in its pixels.
typedef struct {
    float x, y, width, height;
} PlatformArea;

bool platform_start(PlatformMode mode, Error* error);
void platform_stop(void);
bool platform_has_display(void);

/// Lets a browser run, until its next frame if `paced`. Elsewhere it does nothing and returns
/// false.
bool platform_await_frame(bool paced);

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

/// These too are requests. Sizes are in the units of platform_window_open.
void platform_window_set_title(PlatformWindow* window, const char* title);
void platform_window_set_icon(PlatformWindow* window, PlatformPicture icon);
void platform_window_set_size(PlatformWindow* window, uint32_t width, uint32_t height);
void platform_window_set_minimum_size(PlatformWindow* window, uint32_t width, uint32_t height);
void platform_window_set_resizable(PlatformWindow* window, bool resizable);
void platform_window_set_position(PlatformWindow* window, int x, int y);
void platform_window_focus(PlatformWindow* window);

/// With no display, every window has the focus.
bool platform_window_has_focus(const PlatformWindow* window);

/// Says where text is being typed, which brings up an on-screen keyboard if there is no other, and
/// places the input method's list. NULL puts those away; typed characters arrive all the same.
void platform_window_set_text_area(PlatformWindow* window, const PlatformArea* area);

/// Whether a point of the desktop is on some monitor.
bool platform_shows_point(int x, int y);

/// Shows a NATINY_INPUT_CURSOR_*, or a picture, over all windows.
void platform_set_cursor(int shape);
bool platform_set_cursor_picture(PlatformPicture picture, int hot_x, int hot_y, Error* error);

/// Hides the cursor and keeps it in the window for as long as that has the focus.
void platform_window_capture_mouse(PlatformWindow* window, bool captured);

/// Limits how a phone's screen may turn, given NATINY_ORIENTATION_* bits.
void platform_set_orientations(uint32_t allowed);

/// The pixels in a drawing unit that glyphs are prepared for when no target says otherwise: the
/// largest scale of any window that draws at full detail.
float platform_get_text_scale(void);

void platform_set_text_scale(float scale);
