// A pack or a zip on disk, open for reading by any thread.
#pragma once

#include "pack/archive.h"

typedef struct Bundle Bundle;

/// The first member of each kind's own struct.
struct Bundle {
    const ArchiveEntries* entries;
    bool (*read)(Bundle* bundle, const ArchiveEntry* entry, void* bytes, Error* error);
    void (*close)(Bundle* bundle);
};

/// Opens the pack in a folder, once it has seen that each of its files is there and whole in size.
Bundle* bundle_open_pack(const char* folder, const char* passphrase, Error* error);

Bundle* bundle_open_zip(const char* path, Error* error);

/// Opens a zip that is in memory. It takes over `bytes`, even on failure.
Bundle* bundle_open_zip_bytes(Buffer* bytes, Error* error);
