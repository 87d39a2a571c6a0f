// Named actions, such as "jump", which a game reads in place of keys and buttons so that players
// can rebind them. A control is a `NATINY_INPUT_KEY_*`, `NATINY_INPUT_MOUSE_BUTTON_*`,
// `NATINY_GAMEPAD_BUTTON_*` or turn of the wheel. Each player, from 0, has bindings of their own.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Controls besides keys and buttons.
#define NATINY_ACTION_NO_CONTROL (-1)
#define NATINY_ACTION_WHEEL_UP 16
#define NATINY_ACTION_WHEEL_DOWN 17

/// Limits.
#define NATINY_ACTION_MAX_PLAYERS 8
#define NATINY_ACTION_MAX_BINDINGS 16 ///< For one action of one player.

/// Adds a control to an action, which this makes if it is new. A name is up to 63 bytes on one
/// line.
/// @default player=0
bool natiny_action_bind(const char* action, int control, int player);

/// Takes a control from an action.
/// @default player=0
void natiny_action_unbind(const char* action, int control, int player);

/// Binds a control in place of the action's others on the same device: the gamepad, or the keyboard
/// and mouse. Other actions keep it if they have it.
/// @default player=0
bool natiny_action_rebind(const char* action, int control, int player);

/// Returns how many controls an action has.
/// @default player=0
int natiny_action_get_binding_count(const char* action, int player);

/// Returns one of them, counting from 0, or `NATINY_ACTION_NO_CONTROL` past the end.
/// @default player=0
int natiny_action_get_binding_at(const char* action, int index, int player);

/// Tells whether any of an action's controls is held.
/// @default player=0
bool natiny_action_get_down(const char* action, int player);

/// Tells whether an action began since the last frame. A second control does not begin it again.
/// @default player=0
bool natiny_action_get_pressed(const char* action, int player);

/// Tells whether an action ended since the last frame.
/// @default player=0
bool natiny_action_get_released(const char* action, int player);

/// Returns how far an action is pushed, from 0 to 1. Only sticks and triggers give fractions.
/// @default player=0
float natiny_action_get_value(const char* action, int player);

/// Returns the value of `positive` less that of `negative`.
/// @default player=0
float natiny_action_get_axis(const char* negative, const char* positive, int player);

/// Gives the direction that four actions point in, with y downwards. It is never longer than 1.
/// @default player=0
/// @out x y
void natiny_action_get_vector(const char* left, const char* right, const char* up, const char* down,
                              int player, float* x, float* y);

/// Chooses a player's gamepad, or `NATINY_GAMEPAD_ANY`. Each starts with that of the same number.
/// @default player=0
void natiny_action_set_gamepad(int gamepad, int player);

/// Returns a player's gamepad.
/// @default player=0
int natiny_action_get_gamepad(int player);

/// Returns the first control that a player pressed in this frame, or `NATINY_ACTION_NO_CONTROL`.
/// A menu waits for one, and gives it to `natiny_action_rebind`.
/// @default player=0
int natiny_action_get_pressed_control(int player);

/// Returns a control's English name, or "": a key's in the user's layout, and a button's as the
/// player's gamepad prints it.
/// @default player=0
const char* natiny_action_get_control_name(int control, int player);

/// Returns all players' bindings as text for a save. It lasts until this is called again.
const char* natiny_action_get_bindings(void);

/// Takes the bindings in such a text. Actions that it does not mention keep theirs. If the text is
/// damaged it returns false, and nothing changes.
bool natiny_action_set_bindings(const char* text);

#ifdef __cplusplus
}
#endif
