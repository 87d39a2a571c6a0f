// The keyboard, mouse and touch screen as they stand in one frame.
#pragma once

#include "platform/events.h"

/// Begins a frame's input: takes the waiting events, and brings the windows up to date.
void input_update(void);

/// Forgets everything.
void input_stop(void);

// ---- Shared within the module

/// A key, button or finger. One that went down and up in a frame is pressed and released, not down.
typedef struct {
    bool down, pressed, released;
} Switch;

void switch_set(Switch* state, bool down);

/// A place in drawing units. Games get it in whole units.
typedef struct {
    double x, y;
} Spot;

/// Converts an event's pixels to its window's drawing units.
Spot spot_from_pixels(const PlatformWindow* window, float x, float y);

/// Rounds down, staying within an int.
int spot_whole(double coordinate);

/// How many whole units lie between two coordinates. Over many frames the fractions add up.
int spot_travel(double from, double to);

void mouse_begin_frame(void);
void mouse_end_frame(void);
void mouse_handle(const Event* event);

/// Puts the pointer somewhere without counting that as movement.
void mouse_jump(const Event* event);

void mouse_release_all(void);
void mouse_stop(void);

void touch_begin_frame(void);
void touch_handle(const Event* event);
void touch_release_all(void);
void touch_stop(void);
