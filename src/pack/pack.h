// Natiny's pack format, as docs/pack-format.md describes it: an index, and one stream of blocks.
#pragma once

#include "pack/archive.h"

/// How the stream is cut into numbered files.
typedef struct {
    uint64_t id; ///< The index's checksum, which tells one packing from another.
    uint64_t stream_size;
    uint32_t part_size; ///< Of each file but the last; never 0.
} PackLayout;

// Reading.

/// An index that has been checked. It never changes, so threads may share it.
typedef struct Pack Pack;

/// The cache and scratch space for reading from one pack, for one thread at a time.
typedef struct PackReader PackReader;

/// Reads the bytes of an index, which it does not keep. `passphrase` may be NULL.
Pack* pack_open(const void* index, size_t size, const char* passphrase, Error* error);

void pack_close(Pack* pack);
const ArchiveEntries* pack_get_entries(const Pack* pack);
PackLayout pack_get_layout(const Pack* pack);

/// Returns NULL if memory ran out. `stream` gives the numbered files as if they were joined.
PackReader* pack_reader_create(const Pack* pack, ArchiveSource stream);

void pack_reader_destroy(PackReader* reader);

/// Fills `bytes` with the `entry->size` bytes of a file.
bool pack_read(PackReader* reader, const ArchiveEntry* entry, void* bytes, Error* error);

// Writing.

typedef struct PackWriter PackWriter;

/// Takes the stream's next bytes.
typedef struct {
    bool (*write)(void* userdata, const void* bytes, size_t size, Error* error);
    void* userdata;
} PackSink;

/// A `passphrase` that is NULL or empty leaves the pack unencrypted.
PackWriter* pack_writer_create(PackSink stream, const char* passphrase, Error* error);

void pack_writer_destroy(PackWriter* writer);

/// Adds a file. Names are simple ones (see archive.h), and come in the order of strcmp.
bool pack_add(PackWriter* writer, const char* name, uint32_t size, ArchiveSource contents,
              Error* error);

/// Ends the stream and fills the empty `index`. Takes `layout->part_size`, and sets the rest.
bool pack_finish(PackWriter* writer, PackLayout* layout, Buffer* index, Error* error);
