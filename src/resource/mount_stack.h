// The stack of mounts, and what a path means with it. A zeroed MountStack is empty.
#pragma once

#include "base/array.h"
#include "natiny/resource.h"
#include "resource/mount.h"

typedef struct {
    ARRAY(Mount*) mounts; ///< The last is asked first.
    Mount* game;          ///< The player's game folder, which "data/" stands for, or NULL.
    char* plain_root;     ///< Where plain relative paths start; NULL for the working directory.
} MountStack;

/// The name that the game's folder has once it is shipped.
#define MOUNT_GAME_FOLDER "data"

/// Returns the program's own stack (resource.c).
MountStack* resource_get_stack(void);

// Changing it (mount_stack.c).

void mount_stack_drop(MountStack* stack, size_t index);

/// Unmounts everything but the game's folder.
void mount_stack_reset(MountStack* stack);

bool mount_stack_set_plain_root(MountStack* stack, const char* folder, Error* error);

/// Makes a copy that no later change affects, not even one of the working directory.
bool mount_stack_copy(const MountStack* stack, MountStack* copy, Error* error);

void mount_stack_free(MountStack* stack);

// Using it (lookup.c).

/// Appends what `path` names to `contents`. Another thread may do this with a copy of the stack.
bool mount_stack_read(const MountStack* stack, const char* path, Buffer* contents, Error* error);

/// Looks for the file that mount_stack_read would read.
Lookup mount_stack_look(const MountStack* stack, const char* path, Error* error);

/// Fills the empty `names` as mount_list does, in order and once each, from every mount that has
/// the folder or else from the plain folder. A folder that nothing has is an empty one.
bool mount_stack_list(const MountStack* stack, const char* path, Buffer* names, Error* error);

/// Appends the path of the real file that saving under `path` writes. If a mount would still
/// answer in place of that file, `*shadow` is that mount; otherwise it is NULL.
bool mount_stack_find_destination(const MountStack* stack, const char* path, Buffer* destination,
                                  const Mount** shadow, Error* error);

/// Appends the path of the loose file that `path` means or, if there is none, that it would mean
/// once it is made. False if memory ran out.
bool mount_stack_find_file(const MountStack* stack, const char* path, Buffer* file);

/// Appends the absolute, simplified path of the folder that mounting `path` means.
bool mount_stack_find_folder(const MountStack* stack, const char* path, Buffer* folder,
                             Error* error);
