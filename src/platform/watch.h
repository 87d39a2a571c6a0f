// Tells that a file has changed. Polling works on every system, and through a save by renaming.
#pragma once

#include "base/base.h"

/// Returns a number that changes whenever the file is written or replaced, or 0 if there is none.
uint64_t watch_get_version(const char* path);
