// Writes zip archives.
#pragma once

#include "base/error.h"

typedef struct {
    const char* top;     ///< The folder that holds everything in the archive, or NULL.
    const char* program; ///< The file that is marked executable, or NULL.
    /// All but libraries are stored whole at multiples of 4 bytes, so that they are read in place.
    bool for_android;
} ZipLayout;

/// Archives the files under `folder` in the new file `path`. The same files always give the same
/// bytes.
bool zip_folder(const char* path, const char* folder, ZipLayout layout, Error* error);
