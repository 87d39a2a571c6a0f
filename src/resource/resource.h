// What the rest of the engine needs of resources and mounts.
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/pool.h"

typedef struct {
    uint8_t* data; ///< Never NULL, and followed by a zero byte that `size` does not count.
    uint32_t size;
    char* path; ///< As it was asked for, or NULL for bytes that came from memory.
} Resource;

/// Returns a handle's resource, or logs why not (see pool_get) and returns NULL.
const Resource* resource_get(Handle handle, const char* function, int argument);

/// Makes a resource from a copy of some bytes, or logs why not. `path` may be NULL.
Handle resource_create(const void* bytes, size_t size, const char* path, const char* function);

/// Returns the resource's path for a message, or a stand-in if it has none.
const char* resource_name(const Resource* resource);

/// Appends a file found through the mounts to `contents`. The error names the path.
bool resource_read(const char* path, Buffer* contents, Error* error);

/// Writes a file atomically, at the place from which resource_read finds it under the same path.
/// Logs a failure as one of `function`.
bool resource_write(const char* path, const void* bytes, size_t size, const char* function);

/// Mounts the player's game folder, whose files also answer to "data/" and their name. Unlike
/// other mounts it outlasts a shutdown, because the script does.
bool resource_mount_game(const char* folder, Error* error);

/// Like resource_mount_game, for a folder whose pack may be encrypted.
bool resource_mount_packed_game(const char* folder, const char* passphrase, Error* error);

/// Makes plain relative paths start from `folder` and not from the working directory.
bool resource_set_plain_root(const char* folder, Error* error);

/// Undoes resource_mount_game and resource_set_plain_root, and shuts the module down.
void resource_forget_game(void);
