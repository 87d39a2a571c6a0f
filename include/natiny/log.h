// The log: the game's own lines and the engine's, on standard error and in the overlay's console.
// The latest 1,024 lines are kept, from the first call here or to `natiny_debug_set_enabled`.
// None of it needs a backend.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How much a line matters.
#define NATINY_LOG_DEBUG 0
#define NATINY_LOG_INFO 1
#define NATINY_LOG_WARNING 2
#define NATINY_LOG_ERROR 3

/// Logs a detail. Like the next three, it formats as printf does in C, and as print does in Lua.
/// @manual ...: any
void natiny_log_debug(const char* format, ...);

/// Logs something that went as it should.
/// @manual ...: any
void natiny_log_info(const char* format, ...);

/// Logs something that may be a mistake.
/// @manual ...: any
void natiny_log_warning(const char* format, ...);

/// Logs something that went wrong. It does not change `natiny_get_error`.
/// @manual ...: any
void natiny_log_error(const char* format, ...);

/// Keeps lines below `level` off standard error. It starts as `NATINY_LOG_INFO`. They are still
/// kept for the console, for `natiny_log_save` and for crash reports.
void natiny_log_set_level(int level);

/// Returns the lowest level that reaches standard error.
int natiny_log_get_level(void);

/// Returns how many lines are kept. A message takes several if it has newlines or over 239 bytes.
int natiny_log_get_count(void);

/// Returns a kept line, counting from 0 for the oldest, or "". It lasts until more are logged.
const char* natiny_log_get_line(int index);

/// Forgets the kept lines.
void natiny_log_clear(void);

/// Writes the kept lines to a plain file, each with its time and level. Returns false on failure.
/// @as path=path
bool natiny_log_save(const char* path);

#ifdef __cplusplus
}
#endif
