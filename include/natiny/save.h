// Saved games and settings, in the user's own folder for the game. A save is replaced in one step
// and checked when it is read, so it is never half written or silently wrong. No backend is needed.
#pragma once

#include "resource.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Names the game, and so the folder of its saves. Call it before the rest; it outlasts a shutdown.
/// Returns false if the name is not one that a folder can have on every system.
/// @as name=path
bool natiny_save_set_game(const char* name);

/// Makes the folder if need be and returns its path, or NULL. The path lasts until the game is
/// named again. Use it for files that are not saves, such as screenshots.
const char* natiny_save_get_folder(void);

/// Replaces the save called `name`, which may have folders in it. On failure it returns false and
/// keeps the old one whole. Lua saves a table of strings, numbers, booleans and tables, or one such
/// value; anything else in it raises an error.
/// @manual name: string, value: table|string|number|boolean -> saved: boolean
bool natiny_save_write(const char* name, const void* data, uint32_t size);

/// Returns how many bytes a save has, and copies up to `capacity` of them. One that is missing or
/// damaged gives 0 and leaves `data` alone; only the damage is logged. Lua gets the value back, or
/// nil if there is no such save, or nil and a message if it cannot be read. Nothing in a save is
/// ever run as code.
/// @manual name: string -> value: any, message: string?
uint32_t natiny_save_read(const char* name, void* data, uint32_t capacity);

/// Tells whether there is a save of this name.
/// @as name=path
bool natiny_save_exists(const char* name);

/// Deletes a save. Returns false only if it is still there, or the name is not allowed.
/// @as name=path
bool natiny_save_remove(const char* name);

/// Like `natiny_resource_list`, for the saves' folder or a folder in it.
/// @manual folder?: string -> names: string[]
bool natiny_save_list(const char* folder, natiny_resource_list_fn callback, void* userdata);

#ifdef __cplusplus
}
#endif
