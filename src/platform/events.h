// What the user did, in the engine's own terms.
#pragma once

#include "platform/window.h"

/// The numbers are in users' recordings, so new ones go at the end.
typedef enum {
    EVENT_KEY,          ///< `code` is a NATINY_INPUT_KEY_*.
    EVENT_TEXT,         ///< `code` is a Unicode code point.
    EVENT_COMPOSITION,  ///< `text` is being composed, with the caret at the byte `code`.
    EVENT_MOUSE_BUTTON, ///< `code` is a NATINY_INPUT_MOUSE_BUTTON_*.
    EVENT_MOUSE_MOVE,
    EVENT_WHEEL,      ///< `dx` and `dy` are in notches, rightwards and away from the user.
    EVENT_TOUCH,      ///< The finger `code` landed, or lifted.
    EVENT_TOUCH_MOVE, ///< The finger `code` moved.
    EVENT_DROP,       ///< Of the file whose path is `text`.
    EVENT_FOCUS_GAINED,
    EVENT_FOCUS_LOST,
    EVENT_CLOSE,          ///< Of `window`, or of the whole game if that is NULL.
    EVENT_GAMEPAD,        ///< It was plugged in, with the name `text` and the kind `code`, or out.
    EVENT_GAMEPAD_BUTTON, ///< `code` is a NATINY_GAMEPAD_BUTTON_* that is no axis.
    EVENT_GAMEPAD_AXIS,   ///< `code` is a NATINY_GAMEPAD_AXIS_*, and `x` its value.
} EventType;

typedef struct {
    EventType type;
    PlatformWindow* window; ///< NULL if it belongs to none.
    uint64_t code;
    bool down;
    float x, y;       ///< In the window's pixels.
    float dx, dy;     ///< How far it moved, in pixels; a mouse even past the window's edge.
    const char* text; ///< Valid only while the event is being handled.
    bool repeat;      ///< Whether a key was down already, and the system repeats it.
    int gamepad;
} Event;

/// Hands every waiting event to `handle`, in order.
void events_poll(void (*handle)(const Event* event));

/// Returns the code point that the user's layout prints on a NATINY_INPUT_KEY_*, or 0 if unknown.
uint32_t events_get_key_symbol(uint32_t key);

/// For gamepads.c, which this spares a game without gamepads from linking: has a function look at
/// each SDL_Event that is not understood otherwise. NULL stops that.
void events_set_fallback(bool (*translate_other)(const void* source, Event* event));
