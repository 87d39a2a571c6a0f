// One place that answers to names: a folder of loose files, a packed one, or a zip.
//
// A name is a simplified path that stays inside (see path.h). A mount never changes once it is
// open, so any thread may read from it; only the main thread counts its references.
#pragma once

#include "resource/bundle.h"

typedef struct Mount Mount;

struct Mount {
    size_t references;
    char* label;    ///< Its path as the game gave it, simplified.
    char* folder;   ///< Its absolute path.
    Bundle* bundle; ///< Asked before the loose files; NULL if there are only those.
    Mount* lender;  ///< For a folder inside another mount's pack: that mount, whose bundle it is.
    char* prefix;   ///< What the bundle's names have in front: "", or that folder and a slash.
};

typedef enum { LOOKUP_ABSENT, LOOKUP_FOUND, LOOKUP_FAILED } Lookup;

/// Returns a mount with one reference, or NULL. A folder that does not exist is an empty one.
/// `game` is the player's game folder, in whose pack `folder` may lie, or NULL. (mount_open.c)
Mount* mount_open(const char* label, const char* folder, const char* passphrase, Mount* game,
                  Error* error);

/// Adds a reference and returns the mount. Like mount_release, it ignores NULL.
Mount* mount_retain(Mount* mount);

void mount_release(Mount* mount);

/// Appends the named file to `contents`, or only looks for it if `contents` is NULL.
Lookup mount_read(const Mount* mount, const char* name, Buffer* contents, Error* error);

/// Like mount_read, but leaves out the loose files.
Lookup mount_read_bundled(const Mount* mount, const char* name, Buffer* contents, Error* error);

/// Whether the bundle has a folder named by the first `length` bytes of `name`.
Lookup mount_find_bundled_folder(const Mount* mount, const char* name, size_t length);

/// Appends the names in a folder, in no order, each with a zero byte after it. A folder's name
/// ends in a slash. A name may come twice.
Lookup mount_list(const Mount* mount, const char* folder, Buffer* names, Error* error);

/// If the mount has a file whose name differs from `name` only in case, appends that name.
bool mount_find_other_spelling(const Mount* mount, const char* name, Buffer* spelling);
