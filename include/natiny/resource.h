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

/// Receives one name from `natiny_resource_list`. It is only valid during the call.
typedef void (*natiny_resource_list_fn)(const char* name, void* userdata);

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

/// Tells whether `natiny_resource_load` would find a file. A folder is not one.
/// @as path=path
bool natiny_resource_exists(const char* path);

/// Gives the names in a folder, from every mount that has it, or else from the plain folder. They
/// come once each, in byte order, and a folder's ends in "/". A missing folder is an empty one.
/// Returns false if the folder cannot be read; Lua then raises an error.
/// @manual folder?: string -> names: string[]
bool natiny_resource_list(const char* folder, natiny_resource_list_fn callback, void* userdata);

/// Writes the files of `folder` into `out_folder`, which may be the same, as `index.pack` and
/// numbered packs of at most `pack_size` bytes (0 means 64 MiB). A `passphrase` encrypts them.
/// On failure it returns 0 and keeps the old pack whole.
/// @default pack_size=0 passphrase=NULL
/// @as folder=path out_folder=path return=boolean
int natiny_resource_pack(const char* folder, const char* out_folder, uint32_t pack_size,
                         const char* passphrase);

/// Puts a folder or a zip on top of the mounts, or moves it there; its files are then named from
/// inside it. A folder that does not exist mounts as an empty one. Returns 0 if a pack or zip is
/// damaged, or `passphrase` is not the one that a pack was encrypted with.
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
