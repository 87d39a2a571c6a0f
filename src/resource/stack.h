// The stack of mounts, and what a path means with it. A zeroed Stack is empty.
#pragma once

#include "base/array.h"
#include "resource/mount.h"

typedef struct {
    ARRAY(Mount*) mounts; ///< The last is asked first.
    Mount* game;          ///< The player's game folder, which "data/" stands for, or NULL.
    char* plain_root;     ///< Where plain relative paths start; NULL for the working directory.
} Stack;

/// The name that the game's folder has once it is shipped.
#define STACK_GAME_FOLDER "data"

// Changing it (stack.c).

/// Puts a folder on top, or moves it there.
bool stack_mount(Stack* stack, const char* path, Error* error);

/// Like stack_mount, and makes that folder the game's.
bool stack_mount_game(Stack* stack, const char* path, Error* error);

bool stack_unmount(Stack* stack, const char* path, Error* error);

/// Unmounts everything but the game's folder.
void stack_reset(Stack* stack);

bool stack_set_plain_root(Stack* stack, const char* folder, Error* error);

/// Makes a copy that no later change affects, not even one of the working directory.
bool stack_copy(const Stack* stack, Stack* copy, Error* error);

void stack_free(Stack* stack);

// Using it (lookup.c).

/// Appends what `path` names to `contents`. Another thread may do this with a copy of the stack.
bool stack_read(const Stack* stack, const char* path, Buffer* contents, Error* error);

/// Appends the path of the real file that saving under `path` writes. If a mount would still
/// answer in place of that file, `*shadow` is that mount; otherwise it is NULL.
bool stack_find_destination(const Stack* stack, const char* path, Buffer* destination,
                            const Mount** shadow, Error* error);

/// Appends the absolute, simplified path of the folder that mounting `path` means.
bool stack_find_folder(const Stack* stack, const char* path, Buffer* folder, Error* error);
