// Tells live reload which files are read, and what is made of them. With no observer, it is idle.
#pragma once

#include "base/pool.h"

typedef struct {
    /// `path` is about to be read. `part` is whether the engine wants it for something that it is
    /// making, as a shader wants its includes.
    void (*reading)(const char* path, bool part);

    /// `object` was made or remade from `path`, and the parts that were read since the latest file
    /// that was not one. `path` is NULL for bytes from memory.
    void (*made)(Handle object, const char* path);
} OriginObserver;

/// NULL stops the observing.
void origin_observe(const OriginObserver* observer);

void origin_note_reading(const char* path, bool part);

/// Notes that `object` was made or remade from a resource, and returns it. It may be 0.
Handle origin_note(Handle object, Handle resource);

/// The same, for an object that was made from a file with no resource between.
Handle origin_note_path(Handle object, const char* path);
