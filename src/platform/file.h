// Files and folders. Paths are UTF-8. Safe on any thread. An error names the path.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/// The most bytes that file_read takes, since the public API counts them in 32 bits.
#define FILE_MAX_SIZE UINT32_MAX

typedef enum {
    FILE_MISSING,
    FILE_REGULAR,
    FILE_FOLDER,
    FILE_SPECIAL, ///< A device, a pipe or a socket.
} FileKind;

/// Tells what a path leads to, through any symbolic links.
FileKind file_get_kind(const char* path);

/// Appends a regular file to `contents`, whose `data` is then never NULL. A failure adds nothing.
bool file_read(const char* path, Buffer* contents, Error* error);

/// Replaces a file so that, whatever happens, it holds all of the old bytes or all of the new. It
/// keeps its permissions, and a symbolic link keeps leading to it. A device or pipe is written to.
bool file_write(const char* path, const void* bytes, size_t size, Error* error);

/// Appends the absolute path of the folder that holds the executable, ending in a separator.
bool file_get_program_folder(Buffer* folder, Error* error);

/// Appends the absolute path of the working directory, ending in a separator.
bool file_get_working_folder(Buffer* folder, Error* error);

bool file_is_absolute(const char* path);

/// Whether this system's usual disks open "hero.png" when asked for "Hero.png".
bool file_names_ignore_case(void);

/// Looks in `folder` for `name`, whose parts are joined by "/", ignoring case where it has to. If
/// there is such a file, appends the name as the disk spells it. The caller checks `spelling` for
/// a failed allocation.
bool file_find_spelling(const char* folder, const char* name, Buffer* spelling);
