// Lua values as bytes and back, in the form that docs/pack-format.md describes.
#pragma once

#include "base/buffer.h"

#include <lauxlib.h>

/// Appends the value at `index`. Returns false, with a message pushed, if it cannot be saved.
bool serial_encode(lua_State* L, int index, Buffer* bytes);

/// Pushes the value. Returns false, with a message pushed in its place, if the bytes are not one.
bool serial_decode(lua_State* L, const uint8_t* bytes, size_t size);
