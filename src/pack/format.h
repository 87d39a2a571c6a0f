// What the reader and the writer of packs agree on.
#pragma once

#include "pack/pack.h"

#define ZSTD_STATIC_LINKING_ONLY // For custom allocators.
#include <zstd.h>

#define PACK_MAGIC "NatinyPk"

enum {
    PACK_VERSION = 1,
    PACK_FLAG_ENCRYPTED = 1,

    /// Larger blocks compress a little better, but a small file costs its whole block to read.
    PACK_BLOCK_SIZE = 256 * 1024,
    PACK_LARGEST_TABLE = 256 * 1024 * 1024, ///< Some three million files.

    PACK_MAGIC_SIZE = 8,
    PACK_CHECKSUM_SIZE = 8,
    PACK_SEAL_SIZE = 24,
    PACK_TAG_SIZE = 16,
    PACK_KEY_SIZE = 32,
    PACK_FIELDS_SIZE = PACK_MAGIC_SIZE + 12, ///< The index's header, up to its seal.
    PACK_HEADER_SIZE = PACK_FIELDS_SIZE + PACK_SEAL_SIZE,
    PACK_TABLE_HEADER_SIZE = 20,
    PACK_BLOCK_RECORD_SIZE = 16 + PACK_SEAL_SIZE,
    PACK_FILE_RECORD_SIZE = 12, ///< Before the name.
};

typedef struct {
    bool encrypts;
    uint8_t cipher[PACK_KEY_SIZE];
    uint8_t nonces[PACK_KEY_SIZE];
} PackKeys;

typedef struct {
    uint64_t position;
    uint32_t stored_size; ///< Without the tag. Equal to `size` if it is not compressed.
    uint32_t size;
    uint32_t full_before; ///< How many earlier blocks have PACK_BLOCK_SIZE. Only a reader sets it.
    uint8_t seal[PACK_SEAL_SIZE]; ///< The nonce if it is encrypted, or else the checksum.
} PackBlock;

struct Pack {
    PackLayout layout;
    PackKeys keys;
    uint8_t* table; ///< The entries' names point into it.
    ARRAY(PackBlock) blocks;
    ArchiveEntries entries; ///< A place is the first block × 2^32 + the offset in that block.
};

/// Gives zstd the engine's allocator.
ZSTD_customMem pack_get_allocator(void);

uint64_t pack_checksum(const void* bytes, size_t size);

bool pack_derive_keys(PackKeys* keys, const char* passphrase, Error* error);

/// Wipes the keys, before their memory is freed.
void pack_forget_keys(PackKeys* keys);

/// How many bytes sealing adds.
size_t pack_get_tag_size(const PackKeys* keys);

/// Makes the seal. If `keys` encrypt, encrypts `bytes` in place and puts a tag after them.
void pack_seal(const PackKeys* keys, uint8_t* bytes, size_t size, uint8_t seal[PACK_SEAL_SIZE]);

/// Undoes pack_seal in place, or finds that the bytes are not those that were sealed.
bool pack_unseal(const PackKeys* keys, uint8_t* bytes, size_t size,
                 const uint8_t seal[PACK_SEAL_SIZE]);
