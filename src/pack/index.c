// Opens a pack's index, and checks all of it so that reading need not.
#include "pack/format.h"

#include <string.h>

static bool damaged(Error* error)
{
    return error_set(error, "the index is damaged");
}

/// The checksum needs no key. That is how damage is told from a wrong passphrase.
static bool check_whole(Pack* pack, const uint8_t* index, size_t size, Error* error)
{
    if (size < PACK_HEADER_SIZE + PACK_CHECKSUM_SIZE)
        return damaged(error);
    if (memcmp(index, PACK_MAGIC, PACK_MAGIC_SIZE) != 0)
        return error_set(error, "the index is damaged, or is not one of Natiny's");

    const uint8_t* end = index + size - PACK_CHECKSUM_SIZE;
    pack->layout.id = archive_take(&end, PACK_CHECKSUM_SIZE);
    return pack->layout.id == pack_checksum(index, size - PACK_CHECKSUM_SIZE) || damaged(error);
}

static bool decompress_table(Pack* pack, size_t size, const uint8_t* stored, size_t stored_size,
                             Error* error)
{
    enum { BEST_RATIO = ZSTD_BLOCKSIZE_MAX / 4 }; // A block that repeats one byte takes four.
    if (size > PACK_LARGEST_TABLE)
        return error_set(error, "the index is damaged: its list of files is over 256 MiB");
    if (size < PACK_TABLE_HEADER_SIZE || size / BEST_RATIO > stored_size ||
        ZSTD_getFrameContentSize(stored, stored_size) != size)
        return damaged(error);

    pack->table = memory_alloc(size);
    ZSTD_DCtx* context = pack->table ? ZSTD_createDCtx_advanced(pack_get_allocator()) : NULL;
    if (!context)
        return error_out_of_memory(error);
    size_t result = ZSTD_decompressDCtx(context, pack->table, size, stored, stored_size);
    ZSTD_freeDCtx(context);
    return result == size || damaged(error);
}

static bool open_table(Pack* pack, size_t size, const uint8_t* index, size_t index_size,
                       Error* error)
{
    size_t sealed_size = index_size - PACK_HEADER_SIZE - PACK_CHECKSUM_SIZE;
    if (sealed_size < pack_get_tag_size(&pack->keys))
        return damaged(error);
    uint8_t* stored = memory_copy(index + PACK_HEADER_SIZE, sealed_size);
    if (!stored)
        return error_out_of_memory(error);

    size_t stored_size = sealed_size - pack_get_tag_size(&pack->keys);
    bool opened = false;
    if (pack_unseal(&pack->keys, stored, stored_size, index + PACK_FIELDS_SIZE))
        opened = decompress_table(pack, size, stored, stored_size, error);
    else if (pack->keys.encrypts)
        error_set(error, "the passphrase is wrong");
    else
        damaged(error);
    memory_free(stored);
    return opened;
}

/// `room` is what earlier blocks leave of the stream, so many cannot pass off the same few bytes.
static bool take_block(Pack* pack, const uint8_t** cursor, uint64_t* room)
{
    PackBlock* block = &pack->blocks.items[pack->blocks.count++];
    block->position = archive_take(cursor, 8);
    block->stored_size = (uint32_t)archive_take(cursor, 4);
    block->size = (uint32_t)archive_take(cursor, 4);
    memcpy(block->seal, *cursor, PACK_SEAL_SIZE);
    *cursor += PACK_SEAL_SIZE;
    block->full_before = block == pack->blocks.items
                             ? 0
                             : block[-1].full_before + (block[-1].size == PACK_BLOCK_SIZE);

    uint64_t stream_size = pack->layout.stream_size;
    uint64_t sealed_size = (uint64_t)block->stored_size + pack_get_tag_size(&pack->keys);
    if (sealed_size > *room)
        return false;
    *room -= sealed_size;
    return block->stored_size > 0 && block->stored_size <= block->size &&
           block->size <= PACK_BLOCK_SIZE && block->position <= stream_size &&
           sealed_size <= stream_size - block->position;
}

/// A file lies inside one block, or else fills a run of them. Every file may claim the same long
/// run, so this must not walk along it.
static bool fits_blocks(const Pack* pack, const ArchiveEntry* entry)
{
    if (entry->size == 0)
        return true;
    uint64_t offset = (uint32_t)entry->place, first = entry->place >> 32;
    uint64_t full = (entry->size - 1) / PACK_BLOCK_SIZE;
    if (first + full >= pack->blocks.count || (full > 0 && offset > 0))
        return false;
    const PackBlock* last = &pack->blocks.items[first + full];
    return last->full_before - pack->blocks.items[first].full_before == full &&
           offset + entry->size - full * PACK_BLOCK_SIZE <= last->size;
}

static bool take_entry(Pack* pack, const uint8_t** cursor, const uint8_t* end)
{
    if (end - *cursor <= PACK_FILE_RECORD_SIZE)
        return false;
    ArchiveEntry* entry = &pack->entries.items[pack->entries.count++];
    entry->size = archive_take(cursor, 4);
    entry->place = archive_take(cursor, 8);
    entry->name = (const char*)*cursor;

    const uint8_t* zero = memchr(*cursor, 0, (size_t)(end - *cursor));
    if (!zero)
        return false;
    *cursor = zero + 1;
    return archive_is_simple_name(entry->name) && fits_blocks(pack, entry) &&
           (pack->entries.count == 1 || strcmp(entry[-1].name, entry->name) < 0);
}

static bool parse_table(Pack* pack, size_t size, Error* error)
{
    const uint8_t* cursor = pack->table;
    const uint8_t* end = cursor + size;
    pack->layout.stream_size = archive_take(&cursor, 8);
    pack->layout.part_size = (uint32_t)archive_take(&cursor, 4);
    uint64_t blocks = archive_take(&cursor, 4);
    uint64_t files = archive_take(&cursor, 4);
    if (pack->layout.part_size == 0 ||
        blocks * PACK_BLOCK_RECORD_SIZE + files * PACK_FILE_RECORD_SIZE > (size_t)(end - cursor))
        return damaged(error);

    // The arrays grow with the records that prove sound, and not by what the counts claim.
    bool sound = true;
    for (uint64_t room = pack->layout.stream_size; sound && pack->blocks.count < blocks;) {
        if (!array_reserve(&pack->blocks, 1))
            return error_out_of_memory(error);
        sound = take_block(pack, &cursor, &room);
    }
    while (sound && pack->entries.count < files) {
        if (!array_reserve(&pack->entries, 1))
            return error_out_of_memory(error);
        sound = take_entry(pack, &cursor, end);
    }
    return (sound && cursor == end) || damaged(error);
}

static bool parse_index(Pack* pack, const uint8_t* index, size_t size, const char* passphrase,
                        Error* error)
{
    const uint8_t* cursor = index + PACK_MAGIC_SIZE;
    unsigned version = (unsigned)archive_take(&cursor, 4);
    uint64_t flags = archive_take(&cursor, 4);
    size_t table_size = (size_t)archive_take(&cursor, 4);
    if (version != PACK_VERSION)
        return error_set(error, "the pack is of format %u, and this Natiny reads only format %d",
                         version, PACK_VERSION);
    if (flags > PACK_FLAG_ENCRYPTED)
        return damaged(error);

    if (flags && !(passphrase && *passphrase))
        return error_set(error, "the pack is encrypted, and no passphrase was given");
    return (!flags || pack_derive_keys(&pack->keys, passphrase, error)) &&
           open_table(pack, table_size, index, size, error) && parse_table(pack, table_size, error);
}

Pack* pack_open(const void* index, size_t size, const char* passphrase, Error* error)
{
    Pack* pack = memory_zeroed(1, sizeof *pack);
    if (!pack)
        error_out_of_memory(error);
    else if (check_whole(pack, index, size, error) &&
             parse_index(pack, index, size, passphrase, error))
        return pack;
    pack_close(pack);
    return NULL;
}

void pack_close(Pack* pack)
{
    if (!pack)
        return;
    pack_forget_keys(&pack->keys);
    array_free(&pack->entries);
    array_free(&pack->blocks);
    memory_free(pack->table);
    memory_free(pack);
}

const ArchiveEntries* pack_get_entries(const Pack* pack)
{
    return &pack->entries;
}

PackLayout pack_get_layout(const Pack* pack)
{
    return pack->layout;
}
