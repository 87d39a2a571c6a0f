// The game's windows. Each is drawn as a canvas, which is stretched over it when it is presented.
#pragma once

#include "base/pool.h"
#include "gpu/canvas.h"
#include "platform/settings.h"

/// A fixed size in drawing units, which overrides the scale mode. All 0 if there is none.
typedef struct {
    uint32_t width, height;
    int fit; ///< A NATINY_FIT_*.
} Resolution;

typedef struct Window Window;

struct Window {
    Handle handle;   ///< Stale once the window is closed, though the window may linger.
    uint32_t number; ///< From 1, in the order of opening. Recordings know it by this.
    PlatformWindow* platform;
    PlatformMetrics metrics;              ///< As of the start of the frame.
    uint32_t opened_width, opened_height; ///< As the game asked.
    PlatformMetrics noted;                ///< What the start of the frame before gave the journal.
    PlatformMetrics normal;               ///< The latest that it had in the normal state.
    bool resized;                         ///< Since the game was last told.
    bool focused;
    bool auto_close, close_requested;
    char* title;
    char* save_name;                        ///< Under which it is remembered, or NULL.
    void (*farewell)(const Window* window); ///< If not NULL, it is called just before the release.
    int scale_mode;
    Resolution resolution;
    uint32_t samples;
    bool vsync;
    Canvas canvas;
    GpuTexture* cover; ///< If not NULL, the debug tools show it in the canvas's place this frame.
    uint32_t binds;    ///< How many times it is on the bind stack.
    uint32_t draws;    ///< Draw calls in this frame.
    uint32_t previous_draws;
};

/// Where drawing units lie in a window: the pixel is `x + unit * units`.
typedef struct {
    double x, y, unit;
} WindowMapping;

// ---- One window

/// Returns a handle's window, or logs why not (see pool_get) and returns NULL.
Window* window_get(Handle handle, const char* function);

/// Logs, and returns false, if no window can have this size.
bool window_check_size(uint32_t width, uint32_t height, const char* function);

/// Like window_get, but refuses a window that is bound.
Window* window_get_unbound(Handle handle, const char* function);

/// The window's pixels that show its canvas: all of them, unless it has a fixed resolution.
GpuRect window_get_area(const Window* window);

/// What window_get_unit is for a window with a fixed resolution.
float window_get_fitted_unit(const Window* window);

/// The window's pixels in one drawing unit.
float window_get_unit(const Window* window);

/// For pointer positions. With NULL for a window, a unit is a pixel.
WindowMapping window_get_mapping(const Window* window);

/// Asks the system for a window's metrics as they are now; or, in a replay, the recording.
PlatformMetrics window_read_metrics(const Window* window);

/// The same, once at the start of each frame. A recording gets every change from this, even one
/// that was first seen by a test's script, which the replay may not have.
PlatformMetrics window_follow_metrics(Window* window);

/// The canvas's pixels in one drawing unit.
float window_get_canvas_unit(const Window* window);

/// Brings the canvas up to date with the window's size, mode and samples.
bool window_fit_canvas(Window* window, Error* error);

// ---- All of them

void windows_start(const Settings* settings);
void windows_stop(void);
bool windows_started(void);

/// Spaces frames by at least so many seconds, besides any vsync. 0 lifts that.
void windows_set_least_frame_time(double seconds);

/// Turns the open windows into spares (see spares.h), which outlast the windows_stop that follows.
void windows_make_spares(void);

/// Returns NULL on failure.
Window* windows_open(const char* title, uint32_t width, uint32_t height, Error* error);

/// Makes a window's handle stale. The window itself goes once it is unbound and no frame is
/// running.
void windows_close(Window* window);

/// Whether there once were windows and all are now closed.
bool windows_all_closed(void);

/// Returns the open window that a handle or a platform window stands for, or NULL, silently.
Window* windows_find(Handle handle);
Window* windows_find_platform(const PlatformWindow* platform);

/// Returns the window that has the focus, or else the oldest; NULL if none is open.
Window* windows_find_focused(void);

/// Returns the open window after `*index`, which starts at 0; NULL after the last.
Window* windows_next(size_t* index);

/// Reads every window's size and scale anew.
void windows_refresh(void);

/// The same, at the start of a frame.
void windows_follow(void);

/// Between these two, windows are neither presented nor released. The end does both for all.
void windows_begin_frame(void);
void windows_end_frame(void);
bool windows_in_frame(void);

/// Returns how a window's canvas is shown.
GpuPresent window_get_present(const Window* window);

/// Shows one window now, for drawing outside the loop.
void windows_present_one(Window* window);

/// Writes the screenshot that the settings ask for, unless the first window has already gone.
void windows_save_screenshot(void);
