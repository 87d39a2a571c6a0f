// What the user did, in the engine's own terms.
#pragma once

#include "platform/window.h"

typedef enum {
    EVENT_KEY,          ///< `code` is a NATINY_INPUT_KEY_*.
    EVENT_TEXT,         ///< `code` is a Unicode code point.
    EVENT_MOUSE_BUTTON, ///< `code` is a NATINY_INPUT_MOUSE_BUTTON_*.
    EVENT_MOUSE_MOVE,
    EVENT_WHEEL,      ///< `dx` and `dy` are in notches, rightwards and away from the user.
    EVENT_TOUCH,      ///< The finger `code` landed, or lifted.
    EVENT_TOUCH_MOVE, ///< The finger `code` moved.
    EVENT_DROP,       ///< Of the file `path`.
    EVENT_FOCUS_LOST,
    EVENT_CLOSE, ///< Of `window`, or of the whole game if that is NULL.
} EventType;

typedef struct {
    EventType type;
    PlatformWindow* window; ///< NULL if it belongs to none.
    uint64_t code;
    bool down;
    float x, y;       ///< In the window's pixels.
    float dx, dy;     ///< How far it moved, in pixels; a mouse even past the window's edge.
    const char* path; ///< Valid only while the event is being handled.
} Event;

/// Hands every waiting event to `handle`, in order.
void events_poll(void (*handle)(const Event* event));
