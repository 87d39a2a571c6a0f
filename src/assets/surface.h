// Surfaces: canvases that games draw into and then sample.
#pragma once

#include "assets/texture.h"
#include "gpu/canvas.h"

typedef struct {
    Handle handle;
    Canvas canvas;
    Texture* color; ///< The canvas's textures as games see them; NULL for one that it lacks.
    Texture* depth;
} Surface;

/// Returns a handle's surface, or logs why not (see pool_get) and returns NULL.
Surface* surface_get(Handle handle, const char* function);

/// Returns a handle's surface, or NULL, silently.
Surface* surface_find(Handle handle);

/// Returns its colour, or its depth if that is all it has.
const Texture* surface_get_picture(const Surface* surface);

void surface_release_all(void);
