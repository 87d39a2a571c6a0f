// The state of the gamepads, which follows from their events alone.
#pragma once

#include "input/input.h"
#include "natiny/gamepad.h"

enum {
    PAD_FIRST_BUTTON = NATINY_GAMEPAD_BUTTON_SOUTH,
    PAD_FIRST_AXIS_BUTTON = NATINY_GAMEPAD_BUTTON_LEFT_STICK_LEFT,
    PAD_BUTTON_COUNT = NATINY_GAMEPAD_BUTTON_RIGHT_TRIGGER + 1 - PAD_FIRST_BUTTON,
    PAD_AXIS_COUNT = NATINY_GAMEPAD_AXIS_RIGHT_TRIGGER + 1,
};

typedef struct {
    int kind;
    char name[128];
    float raw_axes[PAD_AXIS_COUNT];
    float axes[PAD_AXIS_COUNT]; ///< Less the dead zones.
    float stick_zone, trigger_zone;
    Switch buttons[PAD_BUTTON_COUNT];
    bool connected, has_own_zones, zones_changed;
} Pad;

void pads_begin_frame(void);
void pads_handle(const Event* event);
void pads_stop(void);

/// Connects the gamepad of an EVENT_GAMEPAD, with no word to the queue.
void pads_connect(const Event* event);

/// Returns NULL for a number that no gamepad can have.
Pad* pads_get(int gamepad);

bool pad_is_button(uint32_t button);

/// How far a button is pushed, from 0 to 1.
float pad_get_value(const Pad* pad, uint32_t button);

/// Joins two switches into one that is down while either is.
Switch switch_join(Switch first, Switch second);

// ---- gamepad.c, which links the platform's gamepads

/// Starts listening for gamepads, unless that is done or the engine is not running.
void gamepad_wake(void);

/// These two take NATINY_GAMEPAD_ANY as well.
Switch gamepad_get_button(int gamepad, uint32_t button);
float gamepad_get_value(int gamepad, uint32_t button);
