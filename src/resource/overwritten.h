// Files that a run overwrites with natiny_resource_save, such as a best score. Its recording keeps
// what they held before, so that a replay loads what the run loaded and not what it left behind.
#pragma once

#include "resource/mount_stack.h"

/// Call it before each save.
void overwritten_note(const MountStack* stack, const char* path);

/// Like mount_stack_read, but a replay gets a file's old contents until it saves that file itself.
bool overwritten_read(const MountStack* stack, const char* path, Buffer* contents, Error* error);
