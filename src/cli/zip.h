// Writes zip archives.
#pragma once

#include "base/error.h"

/// Archives the files under `folder` in the new file `path`, inside a folder called `name`. The one
/// named `program` is marked executable. The same files always give the same bytes.
bool zip_folder(const char* path, const char* folder, const char* name, const char* program,
                Error* error);
