// Reads files out of a pack's blocks, keeping the blocks that were used last.
#include "pack/format.h"

#include <inttypes.h>
#include <string.h>

enum { CACHED_BLOCKS = 8, BLOCK_ROOM = PACK_BLOCK_SIZE + PACK_TAG_SIZE };

typedef struct {
    const PackBlock* block; ///< NULL while `bytes` hold nothing.
    uint8_t* bytes;
    uint64_t last_use;
} Slot;

struct PackReader {
    const Pack* pack;
    ArchiveSource stream;
    ZSTD_DCtx* context;
    uint64_t uses;
    Slot slots[CACHED_BLOCKS];
    uint8_t stored[BLOCK_ROOM];
};

PackReader* pack_reader_create(const Pack* pack, ArchiveSource stream)
{
    PackReader* reader = memory_zeroed(1, sizeof *reader);
    if (!reader)
        return NULL;
    reader->pack = pack;
    reader->stream = stream;
    reader->context = ZSTD_createDCtx_advanced(pack_get_allocator());
    if (reader->context)
        return reader;
    memory_free(reader);
    return NULL;
}

void pack_reader_destroy(PackReader* reader)
{
    if (!reader)
        return;
    for (size_t i = 0; i < CACHED_BLOCKS; i++)
        memory_free(reader->slots[i].bytes);
    ZSTD_freeDCtx(reader->context);
    memory_free(reader);
}

/// Fills `bytes`, which has `room` for at least the block's contents.
static bool decode(PackReader* reader, const PackBlock* block, uint8_t* bytes, size_t room,
                   Error* error)
{
    const PackKeys* keys = &reader->pack->keys;
    size_t sealed_size = block->stored_size + pack_get_tag_size(keys);
    bool compressed = block->stored_size < block->size;
    uint8_t* stored = compressed || sealed_size > room ? reader->stored : bytes;
    if (!reader->stream.read(reader->stream.userdata, block->position, stored, sealed_size, error))
        return false;

    if (!pack_unseal(keys, stored, block->stored_size, block->seal) ||
        (compressed && ZSTD_decompressDCtx(reader->context, bytes, block->size, stored,
                                           block->stored_size) != block->size))
        return error_set(error,
                         "%04" PRIu64 ".pack is damaged, or has changed since it was mounted",
                         block->position / reader->pack->layout.part_size);
    if (!compressed && stored != bytes)
        memcpy(bytes, stored, block->size);
    return true;
}

/// Returns the slot that has the block, or else the one that has gone unused the longest.
static Slot* choose_slot(PackReader* reader, const PackBlock* block)
{
    Slot* oldest = reader->slots;
    for (Slot* slot = reader->slots; slot < reader->slots + CACHED_BLOCKS; slot++) {
        if (slot->block == block)
            return slot;
        if (slot->last_use < oldest->last_use)
            oldest = slot;
    }
    return oldest;
}

static const uint8_t* get_cached(PackReader* reader, const PackBlock* block, Error* error)
{
    Slot* slot = choose_slot(reader, block);
    if (slot->block != block) {
        slot->block = NULL;
        if (!slot->bytes)
            slot->bytes = memory_alloc(BLOCK_ROOM);
        if (!(slot->bytes ? decode(reader, block, slot->bytes, BLOCK_ROOM, error)
                          : error_out_of_memory(error)))
            return NULL;
        slot->block = block;
    }
    slot->last_use = ++reader->uses;
    return slot->bytes;
}

bool pack_read(PackReader* reader, const ArchiveEntry* entry, void* bytes, Error* error)
{
    uint8_t* next = bytes;
    size_t left = (size_t)entry->size;
    for (uint64_t number = entry->place >> 32; left > 0; number++) {
        const PackBlock* block = &reader->pack->blocks.items[number];
        size_t piece = MIN(left, PACK_BLOCK_SIZE);
        if (piece == block->size) { // No other file is in it, so it would only crowd the cache.
            if (!decode(reader, block, next, left, error))
                return false;
        } else {
            const uint8_t* cached = get_cached(reader, block, error);
            if (!cached)
                return false;
            memcpy(next, cached + (uint32_t)entry->place, piece);
        }
        next += piece;
        left -= piece;
    }
    return true;
}
