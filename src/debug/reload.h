// What the player and the Lua binding need of live reload.
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "natiny/reload.h"

/// Tells whether a saved script compiles.
typedef bool (*ScriptCheck)(const char* path, Error* error);

/// Starts noting files, for a player. It goes on through shutdowns, until reload_stop.
void reload_start_player(ScriptCheck check);

/// Starts noting what objects are made from, which gives them their names.
void reload_note_origins(void);

/// Notes that a file is a script, so that saving it restarts the game. Only a player minds.
void reload_note_script(const char* path);

/// Turns reloading off, and frees all that it holds.
void reload_stop(void);

// ---- restart.c

bool restart_is_asked(void);

/// Whether natiny_reload_reset is shutting the modules down.
bool restart_is_under_way(void);

/// Returns the bytes that are kept under a name, which start empty; or NULL if memory ran out.
Buffer* restart_get_kept(const char* name);

void restart_forget(void);

/// Fills the reload module's hook slot (reload.c).
void reload_join_frame(void);
