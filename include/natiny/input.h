// The keyboard, typed text, the mouse and touches, as they stand in the current frame. Positions
// and movements are in drawing units, from the window's top left. A press and a release within one
// frame are both reported.
#pragma once

#include "keys.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The mouse buttons.
#define NATINY_INPUT_MOUSE_BUTTON_LEFT 0 ///< The first touch presses it too.
#define NATINY_INPUT_MOUSE_BUTTON_RIGHT 1
#define NATINY_INPUT_MOUSE_BUTTON_MIDDLE 2
#define NATINY_INPUT_MOUSE_BUTTON_4 3
#define NATINY_INPUT_MOUSE_BUTTON_5 4
#define NATINY_INPUT_MOUSE_BUTTON_6 5
#define NATINY_INPUT_MOUSE_BUTTON_7 6
#define NATINY_INPUT_MOUSE_BUTTON_8 7

/// The modifier keys, on either side, as bits.
#define NATINY_INPUT_MODIFIER_SHIFT 1
#define NATINY_INPUT_MODIFIER_CONTROL 2
#define NATINY_INPUT_MODIFIER_ALT 4
#define NATINY_INPUT_MODIFIER_SUPER 8 ///< The Windows key, or Command.

/// The shapes of the mouse cursor.
#define NATINY_INPUT_CURSOR_ARROW 0
#define NATINY_INPUT_CURSOR_TEXT 1
#define NATINY_INPUT_CURSOR_HAND 2
#define NATINY_INPUT_CURSOR_CROSSHAIR 3
#define NATINY_INPUT_CURSOR_WAIT 4
#define NATINY_INPUT_CURSOR_FORBIDDEN 5
#define NATINY_INPUT_CURSOR_MOVE 6
#define NATINY_INPUT_CURSOR_RESIZE_HORIZONTAL 7
#define NATINY_INPUT_CURSOR_RESIZE_VERTICAL 8
#define NATINY_INPUT_CURSOR_RESIZE_FALLING 9 ///< From the top left to the bottom right.
#define NATINY_INPUT_CURSOR_RESIZE_RISING 10
#define NATINY_INPUT_CURSOR_HIDDEN 11

/// Tells whether a `NATINY_INPUT_KEY_*` is held. Losing the focus releases every key.
bool natiny_input_get_key_down(uint32_t key);

/// Tells whether a key went down since the last frame. Auto-repeat does not count.
bool natiny_input_get_key_pressed(uint32_t key);

/// Tells whether a key came up since the last frame.
bool natiny_input_get_key_released(uint32_t key);

/// Tells whether a key went down since the last frame, or the system repeated it because it is
/// held. It is for text fields and menus.
bool natiny_input_get_key_repeated(uint32_t key);

/// Returns the `NATINY_INPUT_MODIFIER_*` bits of the keys that are held.
uint32_t natiny_input_get_modifiers(void);

/// Returns what the user's layout prints on a key, such as "Z" for `NATINY_INPUT_KEY_W` in France.
/// A key with no character has an English name, such as "Left Shift". No key gives "".
const char* natiny_input_get_key_name(uint32_t key);

/// Returns how many characters were typed since the last frame.
int natiny_input_get_char_count(void);

/// Returns the code point of a typed character, or 0 past the end.
/// `index` counts from 0, in Lua too.
uint32_t natiny_input_get_char_at(int index);

/// Says that a text field is in use, and where it is. A device with no keyboard shows one on its
/// screen, and an input method puts its list beside the field. It may be called in every frame.
void natiny_input_start_text(float x, float y, float width, float height);

/// Says that the field is no longer in use, which hides that keyboard and drops any composition.
/// Typed characters are reported with or without a field.
void natiny_input_stop_text(void);

/// Returns the text that an input method is composing, or "". Draw it, underlined, at the field's
/// caret. When the user accepts it, it arrives as typed characters. It lasts until the next frame.
const char* natiny_input_get_composition(void);

/// Returns how many bytes of the composition lie before its own caret.
int natiny_input_get_composition_caret(void);

/// Returns the clipboard's text, or "". It lasts until the clipboard is next used. With no display,
/// the game has a clipboard of its own.
const char* natiny_input_get_clipboard(void);

/// Puts text on the clipboard. Returns false if the system refuses.
bool natiny_input_set_clipboard(const char* text);

/// Tells whether a `NATINY_INPUT_MOUSE_BUTTON_*` is held.
bool natiny_input_get_mouse_button_down(uint32_t button);

/// Tells whether a mouse button went down since the last frame.
bool natiny_input_get_mouse_button_pressed(uint32_t button);

/// Tells whether a mouse button came up since the last frame.
bool natiny_input_get_mouse_button_released(uint32_t button);

/// Returns the pointer's distance from the left edge.
int natiny_input_get_mouse_x(void);

/// Returns the pointer's distance from the top edge.
int natiny_input_get_mouse_y(void);

/// Returns how far the mouse moved to the right since the last frame.
int natiny_input_get_mouse_x_speed(void);

/// Returns how far the mouse moved down since the last frame.
int natiny_input_get_mouse_y_speed(void);

/// Hides the pointer and lets the mouse move without limit, or gives the pointer back.
/// Movement reads 0 in the frame of the change and the next. Capture pauses without focus.
void natiny_input_set_mouse_capture(bool enabled);

/// Tells whether mouse capture is turned on.
bool natiny_input_get_mouse_captured(void);

/// Gives the cursor a `NATINY_INPUT_CURSOR_*` shape. It may be called in every frame.
void natiny_input_set_cursor(int shape);

/// Makes a copy of an image, of up to 1024 pixels a side, the cursor. It points with the given
/// pixel.
/// @default hot_x=0 hot_y=0
bool natiny_input_set_cursor_image(NatinyImage image, int hot_x, int hot_y);

/// Returns the number of touches, at most 24, counting those that ended since the last frame.
int natiny_input_get_touch_count(void);

/// Returns the identifier of a touch, or 0 past the end. `index` counts from 0, in Lua too.
/// A finger keeps its identifier until it is lifted; after that, queries on it give 0 or false.
uint32_t natiny_input_get_touch_at(int index);

/// Tells whether a touch is still on the screen.
bool natiny_input_get_touch_down(uint32_t touch);

/// Tells whether a touch began since the last frame.
bool natiny_input_get_touch_pressed(uint32_t touch);

/// Tells whether a touch ended, or was cancelled, since the last frame.
bool natiny_input_get_touch_released(uint32_t touch);

/// Returns a touch's distance from the left edge.
int natiny_input_get_touch_x(uint32_t touch);

/// Returns a touch's distance from the top edge.
int natiny_input_get_touch_y(uint32_t touch);

/// Returns how far a touch moved to the right since the last frame; 0 in its first.
int natiny_input_get_touch_x_speed(uint32_t touch);

/// Returns how far a touch moved down since the last frame; 0 in its first.
int natiny_input_get_touch_y_speed(uint32_t touch);

/// Returns how many notches the wheel moved to the right in this frame. A trackpad gives fractions.
float natiny_input_get_wheel_x(void);

/// Returns how many notches the wheel turned away from the user in this frame.
float natiny_input_get_wheel_y(void);

/// Returns how many files were dropped on the game's windows in this frame.
int natiny_input_get_dropped_count(void);

/// Returns the path of one of those files, counting from 0, or "". It lasts until the next frame.
const char* natiny_input_get_dropped_at(int index);

#ifdef __cplusplus
}
#endif
