// Messages to the game's author, on standard error. For the main thread only.
#pragma once

#include "base/base.h"

/// Writes where the script is, such as "main.lua:12", or leaves `place` empty.
typedef void (*LogLocator)(char* place, size_t size, void* userdata);

/// Reports a failed call as "[natiny] function: cause" and keeps it for natiny_get_error.
/// `function` is the public function's __func__. Returns false, so a caller can end with it.
COLD bool log_error(const char* function, const char* format, ...) PRINTF_LIKE(2, 3);

/// Reports something that the author should know of, though the call went on.
COLD void log_warning(const char* function, const char* format, ...) PRINTF_LIKE(2, 3);

/// Returns the latest error as "function: cause", or "" if there was none.
const char* log_get_error(void);

void log_clear_error(void);

/// While muted, errors are kept but not printed: the binding raises them instead.
void log_set_muted(bool muted);

/// Has every later line end with the script's place. NULL stops that.
void log_set_locator(LogLocator locator, void* userdata);
