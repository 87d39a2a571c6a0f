// Whole trees of files. Paths are UTF-8. An error names the path.
#pragma once

#include "platform/file.h"

typedef enum {
    DISK_CONTINUE,
    DISK_SKIP, ///< Leaves out what is inside this folder.
    DISK_FAIL, ///< The visitor has set the error.
} DiskStep;

typedef struct {
    const char* path;
    const char* name; ///< The end of `path`, from inside the root.
    const char* leaf; ///< The last part of `name`.
    FileKind kind;
    uint64_t size; ///< Of a regular file.
} DiskEntry;

typedef DiskStep DiskVisitor(const DiskEntry* entry, void* userdata, Error* error);

/// Visits all that is under `root`, through symbolic links, each folder in the order of its bytes.
bool disk_walk(const char* root, DiskVisitor* visit, void* userdata, Error* error);

/// Puts a list like file_list's in the order of its bytes, without repeats. Fails for want of
/// memory.
bool disk_sort_names(Buffer* names);

bool disk_is_link(const char* path);

/// Tells whether anything but an empty folder is at `path`, be it only a broken link.
bool disk_is_occupied(const char* path);

/// Appends the absolute form of `path`, with no links, "." or "..", and no separator at its end
/// unless it is the root. Its last parts need not exist.
bool disk_resolve(const char* path, Buffer* resolved, Error* error);

/// Tells whether `path` is `folder` or is under it. Both are from disk_resolve.
bool disk_contains(const char* folder, const char* path);

/// Deletes a file or a folder, as far as it can. Links are deleted, not followed.
void disk_remove(const char* path);

/// Makes `path` a copy of the file `source`, and the folders that it needs.
bool disk_copy(const char* path, const char* source, Error* error);

/// Makes `path` a symbolic link to the file `target`, or on Windows a copy.
bool disk_link(const char* path, const char* target, Error* error);

/// Lets those who may read a file run it.
bool disk_make_executable(const char* path, Error* error);

/// Makes a new, hidden folder inside `folder`, and adds its name to that path.
bool disk_make_temporary(Buffer* folder, Error* error);

/// Returns a path at which the running program can be read.
const char* disk_get_program(void);
