// A file or folder that is made out of sight, and then appears whole or not at all.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct {
    Buffer path;     ///< Where to make it. Nothing is there at first.
    Buffer target;   ///< Where it will appear, as disk_resolve gives it.
    Buffer workshop; ///< The hidden folder that holds `path`. Other work in progress may go here.
    int janitor;     ///< The process that tidies up if this one is killed, or 0.
    int lifeline;    ///< The pipe by which it finds that out.
    Buffer old;      ///< Where the target waits while it is being replaced.
    bool fills;      ///< The target is an empty folder, which stays, as a shell may be in it.
} Draft;

/// Starts a zeroed draft. Call draft_end afterwards, even after a failure.
bool draft_begin(Draft* draft, const char* target, Error* error);

/// Adds a file to a draft of a folder.
bool draft_write(const Draft* draft, const char* name, const void* bytes, size_t size,
                 bool executable, Error* error);

/// Makes the zeroed `part` stand for a folder inside a draft, for draft_write. It needs a
/// draft_end.
bool draft_look_inside(const Draft* draft, const char* name, Draft* part, Error* error);

/// Moves the draft to its target. If something is there, that fails unless `replace` is set.
bool draft_publish(const Draft* draft, bool replace, Error* error);

/// Deletes all that was not published, and all that was replaced.
void draft_end(Draft* draft);
