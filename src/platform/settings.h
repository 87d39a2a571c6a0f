// The NATINY_* environment variables, which every program that uses the engine obeys.
#pragma once

#include "base/error.h"

typedef struct {
    const char* backend;    ///< NATINY_BACKEND, or NULL.
    const char* screenshot; ///< NATINY_SCREENSHOT, or NULL.
    const char* audio_out;  ///< NATINY_AUDIO_OUT, or NULL.
    const char* record;     ///< NATINY_RECORD, or NULL.
    const char* replay;     ///< NATINY_REPLAY, or NULL.
    int64_t seed;           ///< NATINY_SEED, or -1.
    bool headless;          ///< NATINY_HEADLESS.
    bool vsync;             ///< NATINY_VSYNC; true unless it is 0.
    bool validate;          ///< NATINY_VALIDATE: run the graphics API's own checks.
    bool opengl_es;         ///< NATINY_OPENGL_ES: the OpenGL backend is to use ES 3.0.
    int64_t frames;         ///< NATINY_FRAMES, or -1 for no limit.
    double fixed_dt;        ///< NATINY_FIXED_DT in seconds, or 0 to follow the wall clock.
    uint32_t threads; ///< NATINY_THREADS, the main one included, or 0 to let the engine choose.
} Settings;

/// Reads the environment. On a value that makes no sense it fails, naming the variable; the rest of
/// `settings` is filled in all the same. An empty variable counts as unset.
bool settings_read(Settings* settings, Error* error);

/// Sets an environment variable, as the player's flags do.
bool settings_override(const char* variable, const char* value);
