// The gamepads that are plugged in. Each has the lowest number that was free when it came.
#pragma once

#include "platform/events.h"

/// Has events_poll report gamepads from now on, starting with an EVENT_GAMEPAD for each that is
/// there. `preview` gets those same events at once. It needs a display.
bool gamepads_start(void (*preview)(const Event* event), Error* error);

void gamepads_stop(void);

/// Runs the heavy and the light motor, each from 0 to 1. Returns false if the gamepad has none.
bool gamepads_rumble(int gamepad, float low, float high, float seconds);

/// Takes lines in the format of SDL_GameControllerDB. Returns how many models were new.
int gamepads_add_mappings(const char* text);

/// Calls `gamepads_updater`, if that is set. Only SDL calls this.
void gamepads_pump(void);

extern void (*gamepads_updater)(void);
