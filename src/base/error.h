// The cause of a failure as a value, for code that must not log: libraries and other threads.
#pragma once

#include "base/base.h"

typedef struct {
    char message[1024]; ///< Lower case with no full stop, to follow "function: ".
} Error;

/// Stores the cause, and returns false so that a failing function can end with this call. The
/// arguments may include the old message.
bool error_set(Error* error, const char* format, ...) PRINTF_LIKE(2, 3);

/// Like error_set, for a failed allocation.
bool error_out_of_memory(Error* error);
