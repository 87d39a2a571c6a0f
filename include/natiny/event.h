// A frame's input as a queue, in the order in which it happened. It is the same input that
// `natiny_input_get_key_down` and its like report, so a game may use both. Reading takes nothing
// out.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The types of events, and the fields that each fills.
#define NATINY_EVENT_KEY_DOWN 1    ///< `code` is the key.
#define NATINY_EVENT_KEY_UP 2      ///< The same. Losing the focus gives one for each held key.
#define NATINY_EVENT_KEY_REPEAT 3  ///< The same, at the system's rate while the key is held.
#define NATINY_EVENT_TEXT 4        ///< One typed character, as `text` and as the code point `code`.
#define NATINY_EVENT_COMPOSITION 5 ///< An input method's unfinished `text`; `code` is its caret.
#define NATINY_EVENT_MOUSE_DOWN 6  ///< `code` is the button, and `x` and `y` the place.
#define NATINY_EVENT_MOUSE_UP 7    ///< The same.
#define NATINY_EVENT_MOUSE_MOVE 8  ///< To `x` and `y`, by `dx` and `dy`.
#define NATINY_EVENT_WHEEL 9       ///< By `dx` and `dy` notches, at `x` and `y`.
#define NATINY_EVENT_TOUCH_DOWN 10 ///< `code` identifies the touch, at `x` and `y`.
#define NATINY_EVENT_TOUCH_UP 11   ///< The same.
#define NATINY_EVENT_TOUCH_MOVE 12 ///< The same, with `dx` and `dy`.
#define NATINY_EVENT_GAMEPAD_CONNECTED 13    ///< `gamepad`, its name as `text`, its type as `code`.
#define NATINY_EVENT_GAMEPAD_DISCONNECTED 14 ///< `gamepad`.
#define NATINY_EVENT_GAMEPAD_DOWN 15         ///< `gamepad`, and the button as `code`.
#define NATINY_EVENT_GAMEPAD_UP 16           ///< The same.
#define NATINY_EVENT_GAMEPAD_AXIS 17         ///< `gamepad`, the axis as `code`, and its `value`.
#define NATINY_EVENT_DROP 18                 ///< Of the file whose path is `text`.
#define NATINY_EVENT_FOCUS_GAINED 19
#define NATINY_EVENT_FOCUS_LOST 20
#define NATINY_EVENT_RESIZE 21 ///< The window is now `x` wide and `y` high.
#define NATINY_EVENT_CLOSE 22  ///< The user asks to close the window.

/// Something that happened. Fields that its type does not use are 0, or "".
typedef struct NatinyEvent {
    int type;            ///< A `NATINY_EVENT_*`.
    NatinyWindow window; ///< The window that it happened in, if any.
    uint32_t code;
    uint32_t modifiers; ///< The `NATINY_INPUT_MODIFIER_*` bits, as they were just after it.
    int gamepad;
    float x, y; ///< In drawing units.
    float dx, dy;
    float value;
    const char* text; ///< It lasts until the next frame.
} NatinyEvent;

/// Returns how many events this frame has.
int natiny_event_get_count(void);

/// Gives one of them, or returns false past the end. `index` counts from 0, in Lua too.
/// @out event
/// @as event=table
bool natiny_event_get_at(int index, NatinyEvent* event);

/// Adds an event to the next frame's input, as if the user had caused it. With no `window` it goes
/// to the one that has the focus. A text may have many characters, a mouse button acts wherever the
/// pointer is, and using a gamepad connects it. Returns false if the event makes no sense.
/// @manual event: table -> boolean
bool natiny_event_push(const NatinyEvent* event);

#ifdef __cplusplus
}
#endif
