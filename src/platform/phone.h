// What a phone adds to a window system: an app that is sent to the background and brought back,
// and a screen with notches and bars. On a desktop the app is always in front.
#pragma once

#include "platform/window.h"

/// Starts following the app's comings and goings, until platform_stop.
void phone_start(void);

bool phone_is_in_background(void);

/// Counts the returns from the background. Each brings a new surface to draw on.
uint32_t phone_get_return_count(void);

/// Comes before each frame's events. An app in the background gets one frame to save and pause in.
/// After that this waits until it is in front again, or is told to end.
void phone_await_turn(void);

/// Comes after each frame's events.
void phone_take_turn(void);

/// Returns the part of a window that no notch, rounded corner or system bar covers.
PlatformArea phone_get_safe_area(const PlatformWindow* window);
