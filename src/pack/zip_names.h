// The names in a zip, which tools write in several ways.
#pragma once

#include "base/buffer.h"

/// Puts the simple form of a name, in UTF-8, into the empty `name`. Returns false if memory ran
/// out, or if the name is empty, is absolute or has a "..".
bool zip_decode_name(const char* stored, size_t size, Buffer* name);
