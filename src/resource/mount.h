// One place that answers to names. Only this module knows that it is a folder of loose files.
//
// A name is a simplified path that stays inside (see path.h). A mount never changes once it is
// open, so any thread may read from it; only the main thread counts its references.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct {
    size_t references;
    char* label;  ///< Its path as the game gave it, simplified.
    char* folder; ///< Its absolute path.
} Mount;

typedef enum { LOOKUP_ABSENT, LOOKUP_FOUND, LOOKUP_FAILED } Lookup;

/// Returns a mount with one reference, or NULL. A folder that does not exist is an empty one.
Mount* mount_open(const char* label, const char* folder, Error* error);

/// Adds a reference and returns the mount. Like mount_release, it ignores NULL.
Mount* mount_retain(Mount* mount);

void mount_release(Mount* mount);

/// Appends the named file to `contents`, or only looks for it if `contents` is NULL.
Lookup mount_read(const Mount* mount, const char* name, Buffer* contents, Error* error);

/// If the mount has a file whose name differs from `name` only in case, appends that name.
bool mount_find_other_spelling(const Mount* mount, const char* name, Buffer* spelling);
