// What the Lua binding and the overlay need of states.
#pragma once

#include "kit/preload.h"
#include "natiny/state.h"

/// Both hear of any state, from the next natiny_state_run until it returns.
typedef struct {
    natiny_state_fn release;           ///< The engine has done with a state.
    void (*fail)(const char* message); ///< A state's preload failed.
} StateObserver;

void state_observe(const StateObserver* observer);

bool state_is_running(void);

/// Asks for a file, as natiny_state_load_texture does.
void state_load(Preload wanted, const char* path);

/// Returns the NATINY_STATE_*_BELOW mask of a state that exists.
uint32_t state_get_below(int index);
