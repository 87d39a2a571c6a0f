// Files and folders. Paths are UTF-8. Safe on any thread.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/// Replaces a file so that, whatever happens, it holds all of the old bytes or all of the new.
/// The error names the path.
bool file_write(const char* path, const void* bytes, size_t size, Error* error);
