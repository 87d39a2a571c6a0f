// Images behind handles, as the engine's other modules see them.
#pragma once

#include "base/pool.h"
#include "image/image.h"

/// Gives `image` a handle and takes over its pixels, even on failure, when it logs and returns 0.
Handle image_adopt(Image* image, const char* function);

/// Returns a handle's image, or logs why not (see pool_get) and returns NULL.
Image* image_get(Handle handle, const char* function, int argument);

/// Decodes the resource given as argument number `argument` of `function`. On failure it logs the
/// file and the cause. Only a program that calls this links the decoders.
bool image_from_resource(Image* image, Handle resource, const char* function, int argument);
