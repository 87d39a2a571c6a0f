// Paths as text. Nothing here looks at the disk.
#pragma once

#include "base/buffer.h"

/// Appends a path with its backslashes turned into slashes.
void path_append(Buffer* buffer, const char* path);

/// Appends a path's simplest spelling: parts joined by single slashes, with no "." and with ".."
/// only at the start. The path of "here" is empty.
void path_simplify(Buffer* buffer, const char* path);

/// Whether a simplified path stays within the folder that it starts from.
bool path_is_inside(const char* path);

/// If a simplified path is `folder` or lies in it, returns the rest of it; otherwise NULL.
const char* path_after(const char* path, const char* folder);

/// The length of what comes before the last slash, which is 0 if there is none.
size_t path_parent_length(const char* path);

/// Whether a file's name is one that file_write uses on the way, and a crash may leave behind.
bool path_is_temporary(const char* name);
