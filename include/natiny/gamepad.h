// Gamepads, all in one standard layout. They are numbered from 0, in Lua too. Each keeps its number
// until it is unplugged, and a new one takes the lowest that is free. One that is not there reads
// as at rest.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Gamepad numbers.
#define NATINY_GAMEPAD_MAX 8    ///< How many can be used at once.
#define NATINY_GAMEPAD_ANY (-1) ///< Reads all of them as one.

/// The buttons, named for their places. Their values differ from those of keys and mouse buttons.
#define NATINY_GAMEPAD_BUTTON_SOUTH 512 ///< A on an Xbox gamepad, and the cross on a PlayStation's.
#define NATINY_GAMEPAD_BUTTON_EAST 513
#define NATINY_GAMEPAD_BUTTON_WEST 514
#define NATINY_GAMEPAD_BUTTON_NORTH 515
#define NATINY_GAMEPAD_BUTTON_BACK 516
#define NATINY_GAMEPAD_BUTTON_GUIDE 517
#define NATINY_GAMEPAD_BUTTON_START 518
#define NATINY_GAMEPAD_BUTTON_LEFT_STICK 519 ///< The stick, pushed in.
#define NATINY_GAMEPAD_BUTTON_RIGHT_STICK 520
#define NATINY_GAMEPAD_BUTTON_LEFT_SHOULDER 521
#define NATINY_GAMEPAD_BUTTON_RIGHT_SHOULDER 522
#define NATINY_GAMEPAD_BUTTON_DPAD_UP 523
#define NATINY_GAMEPAD_BUTTON_DPAD_DOWN 524
#define NATINY_GAMEPAD_BUTTON_DPAD_LEFT 525
#define NATINY_GAMEPAD_BUTTON_DPAD_RIGHT 526
#define NATINY_GAMEPAD_BUTTON_MISC 527 ///< Share, capture or microphone.
#define NATINY_GAMEPAD_BUTTON_RIGHT_PADDLE_1 528
#define NATINY_GAMEPAD_BUTTON_LEFT_PADDLE_1 529
#define NATINY_GAMEPAD_BUTTON_RIGHT_PADDLE_2 530
#define NATINY_GAMEPAD_BUTTON_LEFT_PADDLE_2 531
#define NATINY_GAMEPAD_BUTTON_TOUCHPAD 532

/// The sticks' directions and the triggers, as buttons: down from half way, and up again under 0.4.
#define NATINY_GAMEPAD_BUTTON_LEFT_STICK_LEFT 533
#define NATINY_GAMEPAD_BUTTON_LEFT_STICK_RIGHT 534
#define NATINY_GAMEPAD_BUTTON_LEFT_STICK_UP 535
#define NATINY_GAMEPAD_BUTTON_LEFT_STICK_DOWN 536
#define NATINY_GAMEPAD_BUTTON_RIGHT_STICK_LEFT 537
#define NATINY_GAMEPAD_BUTTON_RIGHT_STICK_RIGHT 538
#define NATINY_GAMEPAD_BUTTON_RIGHT_STICK_UP 539
#define NATINY_GAMEPAD_BUTTON_RIGHT_STICK_DOWN 540
#define NATINY_GAMEPAD_BUTTON_LEFT_TRIGGER 541
#define NATINY_GAMEPAD_BUTTON_RIGHT_TRIGGER 542

/// The axes. A stick's run from -1 to 1, rightwards and downwards, and a trigger's from 0 to 1.
#define NATINY_GAMEPAD_AXIS_LEFT_X 0
#define NATINY_GAMEPAD_AXIS_LEFT_Y 1
#define NATINY_GAMEPAD_AXIS_RIGHT_X 2
#define NATINY_GAMEPAD_AXIS_RIGHT_Y 3
#define NATINY_GAMEPAD_AXIS_LEFT_TRIGGER 4
#define NATINY_GAMEPAD_AXIS_RIGHT_TRIGGER 5

/// The types of gamepad, which print different things on their buttons.
#define NATINY_GAMEPAD_TYPE_OTHER 0
#define NATINY_GAMEPAD_TYPE_XBOX 1
#define NATINY_GAMEPAD_TYPE_PLAYSTATION 2
#define NATINY_GAMEPAD_TYPE_NINTENDO 3

/// Returns how many gamepads are plugged in. Their numbers may have gaps.
int natiny_gamepad_get_count(void);

/// Tells whether a gamepad is plugged in.
bool natiny_gamepad_get_connected(int gamepad);

/// Returns the name of a gamepad's model, or "". It lasts until the next frame.
const char* natiny_gamepad_get_name(int gamepad);

/// Returns a gamepad's `NATINY_GAMEPAD_TYPE_*`.
int natiny_gamepad_get_type(int gamepad);

/// Tells whether a `NATINY_GAMEPAD_BUTTON_*` is held.
bool natiny_gamepad_get_button_down(int gamepad, uint32_t button);

/// Tells whether a button went down since the last frame.
bool natiny_gamepad_get_button_pressed(int gamepad, uint32_t button);

/// Tells whether a button came up since the last frame. Unplugging a gamepad releases its buttons.
bool natiny_gamepad_get_button_released(int gamepad, uint32_t button);

/// Returns a `NATINY_GAMEPAD_AXIS_*`, less the dead zone. A stick's two are never longer than 1.
float natiny_gamepad_get_axis(int gamepad, uint32_t axis);

/// Sets how far sticks and triggers move before they leave 0, each from 0 to under 1. They start at
/// 0.2 and 0.05. A stick's zone is round, and the rest of the way is stretched over 0 to 1.
/// @default trigger=0.05
void natiny_gamepad_set_dead_zone(int gamepad, float stick, float trigger);

/// Shakes a gamepad for up to 65 seconds, in place of any earlier shaking. `low` drives its heavy
/// motor and `high` its light one, from 0 to 1. Returns false if it has no motors.
bool natiny_gamepad_rumble(int gamepad, float low, float high, float seconds);

/// Teaches the engine more models, from lines in the format of SDL_GameControllerDB. Returns how
/// many models were new to it; a line for one that it knows replaces that layout.
int natiny_gamepad_add_mappings(const char* text);

#ifdef __cplusplus
}
#endif
