// Messages to the game's author, on standard error. For the main thread only.
#pragma once

#include "base/base.h"

/// In the order of NATINY_LOG_*.
typedef enum { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR, LOG_LEVEL_COUNT } LogLevel;

typedef void (*LogListener)(LogLevel level, const char* line);

/// Writes where the script is, such as "main.lua:12", or leaves `place` empty.
typedef void (*LogLocator)(char* place, size_t size, void* userdata);

/// Reports a failed call as "[natiny] function: cause" and keeps it for natiny_get_error.
/// `function` is the public function's __func__. Returns false, so a caller can end with it.
COLD bool log_error(const char* function, const char* format, ...) PRINTF_LIKE(2, 3);

/// Reports something that the author should know of, though the call went on.
COLD void log_warning(const char* function, const char* format, ...) PRINTF_LIKE(2, 3);

/// Reports something that went well, but only to a program that has a listener.
COLD void log_info(const char* function, const char* format, ...) PRINTF_LIKE(2, 3);

/// Logs a line as it is, without folding it.
void log_write(LogLevel level, const char* line);

/// Keeps lines below a level from standard error. It starts as LOG_INFO.
void log_set_level(LogLevel level);

LogLevel log_get_level(void);

/// Has `listener` hear of every later line that is not folded away, whatever its level.
void log_set_listener(LogListener listener);

/// Returns the latest error as "function: cause", or "" if there was none.
const char* log_get_error(void);

void log_clear_error(void);

/// While muted, errors are kept but not printed: the binding raises them instead.
void log_set_muted(bool muted);

/// Has every later line end with the script's place. NULL stops that.
void log_set_locator(LogLocator locator, void* userdata);
