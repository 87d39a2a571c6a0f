// Reads zip archives.
#pragma once

#include "pack/archive.h"

/// It never changes once it is open, so threads may share it if they may share its source.
typedef struct Zip Zip;

/// Reads the list of files from an archive of `size` bytes. Names that would lead out of the
/// archive are left out, and of two files with one name the later counts.
Zip* zip_open(ArchiveSource source, uint64_t size, Error* error);

void zip_close(Zip* zip);
const ArchiveEntries* zip_get_entries(const Zip* zip);

/// Fills `bytes` with the `entry->size` bytes of a file, which must be under 4 GiB.
bool zip_read(const Zip* zip, const ArchiveEntry* entry, void* bytes, Error* error);
