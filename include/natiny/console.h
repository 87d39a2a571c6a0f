// Commands for the overlay's console, which a game or a test can also run itself. What they have to
// say goes to the log. None of it needs a backend.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Runs a command. `words` are those after its name, which is at index -1. They last for the call.
typedef void (*natiny_console_fn)(int count, const char* const* words, void* userdata);

/// Adds a command, or replaces the one of that name. A name has up to 31 letters, digits and "_.-".
/// There can be 256. In Lua, `fn` gets each word as a string, and its results or error are logged.
/// @manual name: string, help: string, fn: fun(...: string): any -> boolean
bool natiny_console_register(const char* name, const char* help, natiny_console_fn fn,
                             void* userdata);

/// Removes a command. Returns false if there was none of that name.
/// @manual name: string -> boolean
bool natiny_console_unregister(const char* name);

/// Runs a line as if it were typed. Spaces part its words, except within quotes. In a Lua game, a
/// line that is not a command is Lua, and its values are logged. Returns false if it failed.
bool natiny_console_run(const char* line);

/// Returns `line` with its last word lengthened as far as all its completions agree; if there are
/// several, they are logged. It knows commands and, in a Lua game, globals and their fields.
/// The result lasts until the next call.
const char* natiny_console_complete(const char* line);

#ifdef __cplusplus
}
#endif
