// Live reload: the running game follows its files as they are saved. `natiny --watch` turns it on.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Hears that a file was saved.
typedef void (*natiny_reload_fn)(const char* path, void* userdata);

/// Has the loop watch files. A texture, shader, mesh, clip or font that is made from a loaded file
/// after this call follows that file, and those that it includes, and keeps its handle. If a save
/// is broken, the window shows why and the object stays as it was. A shutdown turns it off, except
/// in the player.
void natiny_reload_set_enabled(bool enabled);

/// Tells whether files are being watched.
bool natiny_reload_get_enabled(void);

/// Has `fn` called ahead of a frame whenever `path` was saved, while reloading is enabled. It is
/// for files that the game reads itself. A path has one function; NULL removes it.
/// @manual path: string, fn?: fun(path: string)
void natiny_reload_watch(const char* path, natiny_reload_fn fn, void* userdata);

/// Ends the loop so that the game can start over, as saving a Lua file does. The player then runs
/// the script again; a C game asks `natiny_reload_reset`.
void natiny_reload_restart(void);

/// If a restart was asked for, destroys every object but the windows and returns true. The next
/// calls to `natiny_window_create` take those over. Call it after the loop, not from within it.
bool natiny_reload_reset(void);

/// Returns `size` bytes that last through restarts, until a shutdown; or NULL. They start as a copy
/// of `initial`, or as zeros if that is NULL, when `name` is new or had another size.
/// Lua gives a table and gets it back, with the fields that it had before the restart copied in.
/// They may be whatever `natiny_save_write` takes. Handles do not outlast a restart.
/// @manual name: string, initial: table -> table
void* natiny_reload_keep(const char* name, const void* initial, uint32_t size);

#ifdef __cplusplus
}
#endif
