// Windows: making them, drawing into them, and their size, scale and state.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How drawing units relate to a window's pixels on a scaled display.
#define NATINY_SCALE_MODE_PIXELS 0  ///< A unit is a pixel, whatever the scale. The default.
#define NATINY_SCALE_MODE_STRETCH 1 ///< The frame is drawn at a pixel a unit, then enlarged.
#define NATINY_SCALE_MODE_HIDPI 2   ///< Units are scaled up and drawn at full sharpness.

/// How a fixed resolution is fitted into a window. What is left over is black.
#define NATINY_FIT_LETTERBOX 0 ///< As large as fits, drawn at the window's own sharpness.
#define NATINY_FIT_INTEGER 1   ///< Drawn at a pixel a unit, then enlarged a whole number of times.

/// The states of a window; it is in exactly one.
#define NATINY_WINDOW_STATE_NORMAL 0
#define NATINY_WINDOW_STATE_MINIMIZED 1
#define NATINY_WINDOW_STATE_MAXIMIZED 2
#define NATINY_WINDOW_STATE_FULLSCREEN 3 ///< Without a border, over the whole monitor.

/// The ways to hold a device, as bits that can be combined.
#define NATINY_ORIENTATION_PORTRAIT 1
#define NATINY_ORIENTATION_PORTRAIT_FLIPPED 2
#define NATINY_ORIENTATION_LANDSCAPE 4
#define NATINY_ORIENTATION_LANDSCAPE_FLIPPED 8
#define NATINY_ORIENTATION_ANY 15

/// Opens a window. On screen its size is multiplied by the display's scale.
/// Returns 0 on failure, in Lua too.
NatinyWindow natiny_window_create(const char* title, uint32_t width, uint32_t height);

/// Closes a window. Its handle is dead at once; in the loop, it goes when the frame ends.
void natiny_window_destroy(NatinyWindow window);

/// Tells whether a window is still open.
bool natiny_window_get_alive(NatinyWindow window);

/// Sends the following draws to a window, and resets the draw colour to white.
/// Binds nest. What was drawn into the window earlier in the frame stays.
/// @scope natiny_window_unbind
void natiny_window_bind(NatinyWindow window);

/// Ends the latest `natiny_window_bind` and goes back to the window bound before it, if any.
/// The picture is shown after the frame's callback, or, outside the loop, right now.
void natiny_window_unbind(void);

/// Returns a window's width in drawing units.
int natiny_window_get_width(NatinyWindow window);

/// Returns a window's height in drawing units.
int natiny_window_get_height(NatinyWindow window);

/// Gives the part of a window that no notch, rounded corner or system bar covers, in drawing units.
/// On a desktop that is all of it.
/// @out x y w h
void natiny_window_get_safe_area(NatinyWindow window, float* x, float* y, float* w, float* h);

/// Asks for a size, in the units of `natiny_window_create`. In the loop, it shows in a later frame.
void natiny_window_set_size(NatinyWindow window, uint32_t width, uint32_t height);

/// Keeps a window from being made smaller than this, in the same units.
void natiny_window_set_minimum_size(NatinyWindow window, uint32_t width, uint32_t height);

/// Chooses whether the user can resize a window, as they can at first.
void natiny_window_set_resizable(NatinyWindow window, bool resizable);

/// Asks for the top left of a window's picture to be at a place on the desktop. Wayland, phones and
/// browsers place windows themselves.
void natiny_window_set_position(NatinyWindow window, int x, int y);

/// Gives that place, or zeros where the system does not tell.
/// @out x y
void natiny_window_get_position(NatinyWindow window, int* x, int* y);

/// Changes a window's title.
void natiny_window_set_title(NatinyWindow window, const char* title);

/// Returns a window's title. It lasts until that is changed.
const char* natiny_window_get_title(NatinyWindow window);

/// Makes a copy of an image, of up to 1024 pixels a side, a window's icon.
bool natiny_window_set_icon(NatinyWindow window, NatinyImage image);

/// Asks the system to bring a window to the front and give it the keyboard.
void natiny_window_focus(NatinyWindow window);

/// Tells whether a window has the keyboard.
bool natiny_window_get_focused(NatinyWindow window);

/// Chooses whether a window waits for its display, as it does at first. $NATINY_VSYNC=0 wins.
void natiny_window_set_vsync(NatinyWindow window, bool enabled);

/// Tells whether a window was asked to wait for its display.
bool natiny_window_get_vsync(NatinyWindow window);

/// Chooses whether a window closes when the user asks, as it does at first. If not, the game
/// watches `natiny_window_get_close_requested`, and calls `natiny_window_destroy` if it agrees.
void natiny_window_set_auto_close(NatinyWindow window, bool enabled);

/// Tells whether the user asked to close a window since the last frame.
bool natiny_window_get_close_requested(NatinyWindow window);

/// Gives a window the size, place and state that are in the save called `name`, if there is one,
/// and writes that save when the window closes. Call `natiny_save_set_game` first. With no display
/// it does nothing.
/// @as name=path
bool natiny_window_remember(NatinyWindow window, const char* name);

/// Returns the scale of the display that a window is on: 1.5 for 150%.
float natiny_window_get_scale(NatinyWindow window);

/// Chooses the units of a window's drawing, size and pointer positions: a `NATINY_SCALE_MODE_*`.
/// Refused while the window is bound.
void natiny_window_set_scale_mode(NatinyWindow window, int mode);

/// Fixes a window's size in drawing units, whatever its real size and scale mode. `fit` is a
/// `NATINY_FIT_*`. Pointer positions are mapped to match, and lie outside that size over the black
/// bars. A size of 0 by 0 undoes this. Refused while the window is bound.
/// @default fit=NATINY_FIT_LETTERBOX
void natiny_window_set_resolution(NatinyWindow window, uint32_t width, uint32_t height, int fit);

/// Gives the pixels of a window that show its picture: all of them but for any black bars.
/// @out x y width height
void natiny_window_get_picture_area(NatinyWindow window, int* x, int* y, int* width, int* height);

/// Returns the `NATINY_WINDOW_STATE_*` that the system last reported for a window.
int natiny_window_get_state(NatinyWindow window);

/// Asks the system for a `NATINY_WINDOW_STATE_*`. It may comply some frames later, or not at all.
void natiny_window_set_state(NatinyWindow window, int state);

/// Returns `NATINY_ORIENTATION_LANDSCAPE` for a window wider than it is high, and
/// `NATINY_ORIENTATION_PORTRAIT` for any other.
uint32_t natiny_window_get_orientation(NatinyWindow window);

/// Limits a phone's rotation to one or more `NATINY_ORIENTATION_*` bits.
void natiny_window_set_orientation(NatinyWindow window, uint32_t allowed);

/// Sets a window's samples a pixel for antialiasing: 1, 2, 4 or 8, lowered to what the device has.
/// The window's pixels are lost. Refused while the window is bound.
void natiny_window_set_samples(NatinyWindow window, uint32_t samples);

/// Returns the samples a pixel that a window really has.
uint32_t natiny_window_get_samples(NatinyWindow window);

/// Returns how many draw calls a window's previous frame took.
uint32_t natiny_window_get_render_calls(NatinyWindow window);

/// Copies what has been drawn into a window so far to a new image, measured in pixels.
/// This waits for the GPU. Destroy the image when done.
/// @raises
NatinyImage natiny_window_read_pixels(NatinyWindow window);

#ifdef __cplusplus
}
#endif
