// Textures, as the engine's other modules see them.
#pragma once

#include "base/pool.h"
#include "gpu/gpu.h"

typedef struct {
    Handle handle;
    GpuBinding binding; ///< Its pixels, and how 2D draws sample them.
    const char* owner;  ///< NULL, or what owns it, such as "a font". Users cannot then change it.
} Texture;

extern Pool texture_pool;

/// Returns a handle's texture, or logs why not (see pool_get) and returns NULL.
static inline Texture* texture_get(Handle handle, const char* function, int argument)
{
    return pool_get(&texture_pool, handle, function, argument);
}

/// Gives `pixels` a handle and takes them over, even on failure. NULL `pixels` give NULL and leave
/// `error` alone, so that the call that makes them can be the argument.
Texture* texture_adopt(GpuTexture* pixels, const char* owner, Error* error);

/// Destroys a texture, whoever owns it. NULL is ignored.
void texture_release(Texture* texture);

void texture_release_all(void);
