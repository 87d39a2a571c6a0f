// Files as bytes in memory, and the stack of mounted folders that they are looked up in. A path is
// tried in each mount, the latest first, and then as a plain file. None of it needs a backend.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Receives the result of `natiny_resource_load_async`. `data` is only valid during the call.
typedef void (*natiny_resource_async_cb)(int success, const uint8_t* data, uint32_t data_len,
                                         void* userdata);

/// Reads a whole file. Returns 0 if it is missing or unreadable.
/// @as path=path
/// @raises
NatinyResource natiny_resource_load(const char* path);

/// Reads a file in the background. `natiny_backend_loop` calls `callback` ahead of a later frame.
/// In Lua the callback gets a new resource, which it owns, or nil if the load failed.
/// @manual path: string, callback: fun(resource: NatinyResource?)
void natiny_resource_load_async(const char* path, natiny_resource_async_cb callback,
                                void* userdata);

/// Makes a resource from a copy of some bytes.
/// @length data=data_len
/// @raises
NatinyResource natiny_resource_from_data(const uint8_t* data, uint32_t data_len);

/// Frees a resource. Textures, fonts and shaders that were made from it do not need it.
void natiny_resource_destroy(NatinyResource resource);

/// Returns a resource's bytes, which last as long as it does.
/// @length return=natiny_resource_get_size(resource)
const uint8_t* natiny_resource_get_data(NatinyResource resource);

/// Returns a resource's length in bytes.
uint32_t natiny_resource_get_size(NatinyResource resource);

/// Writes a resource to a plain file. On failure it returns 0 and keeps the old file whole.
/// @as path=path return=boolean
int natiny_resource_save(NatinyResource resource, const char* path);

/// Puts a folder on top of the mounts, or moves it there; its files are then named from inside it.
/// A folder that does not exist mounts as an empty one. `passphrase` is NULL for loose files.
/// @default passphrase=NULL
/// @as path=path return=boolean
int natiny_resource_mount(const char* path, const char* passphrase);

/// Takes a folder off the mounts. Returns 0 if it was not among them.
/// @as path=path return=boolean
int natiny_resource_unmount(const char* path);

/// Frees every resource, drops the loads that are under way, and takes off the mounts.
/// @manual
void natiny_resource_shutdown(void);

#ifdef __cplusplus
}
#endif
