// The engine as a whole: whether it is running, and how it was told to.
#pragma once

#include "platform/settings.h"

typedef struct {
    int backend;    ///< NATINY_BACKEND_AUTO while the engine is not running.
    bool automatic; ///< Whether the game left the choice of backend to us.
    Settings settings;
    double start_time; ///< By the platform's clock.
    double fixed_time; ///< The sum of the frames' dt.
    double before;     ///< When the frame before began, by the platform's clock.
    bool looping;
    bool quitting;
    bool shutdown_asked; ///< From within the loop, which must end first.
} App;

extern App app;

/// If not NULL, it turns each frame's dt into the one that the game gets, before that is recorded.
extern double (*app_shape_dt)(double dt);

/// If not NULL, it gets a turn before each frame, and returns false to end the loop. It gets one
/// more, with `ended`, when the loop ends.
extern bool (*app_drive)(bool ended);

/// Shuts down at once, even from within a frame, for a program that is about to exit.
void app_stop(void);

/// Destroys every object, as a shutdown does, but leaves the engine running with its windows open
/// for the game to create again. Not for within the loop.
void app_reset(void);

/// Starts the platform and the device on the requested backend, and returns the one that it became.
/// On failure it logs, and returns NATINY_BACKEND_AUTO.
int backends_start(int requested, const Settings* settings, const char* function);
