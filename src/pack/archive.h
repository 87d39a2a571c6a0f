// What packs and zips have in common: a sorted list of names, and bytes that the caller fetches.
#pragma once

#include "base/array.h"
#include "base/buffer.h"
#include "base/error.h"

/// Reads exactly `size` bytes from `position`, or fails.
typedef struct {
    bool (*read)(void* userdata, uint64_t position, void* bytes, size_t size, Error* error);
    void* userdata;
} ArchiveSource;

typedef struct {
    const char* name; ///< Parts joined by "/". A folder's own entry ends in one.
    uint64_t size;
    uint64_t place; ///< Where its bytes are; only its format knows what that means.
} ArchiveEntry;

/// In the order of strcmp, with no name twice.
typedef ARRAY(ArchiveEntry) ArchiveEntries;

/// Returns the index of the first entry whose name is not before `name`.
size_t archive_seek(const ArchiveEntries* entries, const char* name);

/// Returns the entry of that name, or NULL.
const ArchiveEntry* archive_find(const ArchiveEntries* entries, const char* name);

/// Whether a name has no backslash, and no part that is empty, "." or "..".
bool archive_is_simple_name(const char* name);

/// Reads an unsigned little-endian number of `size` bytes, and steps past it.
static inline uint64_t archive_take(const uint8_t** cursor, size_t size)
{
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number |= (uint64_t)(*cursor)[i] << (8 * i);
    *cursor += size;
    return number;
}

/// Appends what archive_take reads.
static inline void archive_put(Buffer* buffer, uint64_t number, size_t size)
{
    char* bytes = buffer_extend(buffer, size);
    for (size_t i = 0; bytes && i < size; i++)
        bytes[i] = (char)(number >> (8 * i));
}
