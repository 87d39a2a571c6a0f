// Writes a pack. A program that only reads packs links neither this nor the compressor.
#include "pack/format.h"

#include <string.h>

/// Small files share blocks with their own kind: noise among text would spoil the text's codes.
typedef enum { KIND_REGULAR, KIND_NOISY, KIND_COUNT } Kind;

enum {
    SAMPLE_SIZE = 4096, ///< How much of a file decides its kind.
    LEAST_SAVING = 64,  ///< A block is compressed if that saves one byte in this many.
};

/// A block that small files are still being added to.
typedef struct {
    size_t number;
    size_t size; ///< 0 if there is no such block.
    uint8_t bytes[PACK_BLOCK_SIZE];
} OpenBlock;

struct PackWriter {
    PackSink stream;
    uint64_t stream_size;
    PackKeys keys;
    ZSTD_CCtx* context;
    ARRAY(PackBlock) blocks;
    Buffer files; ///< Their records, as the table has them.
    size_t file_count;
    OpenBlock open[KIND_COUNT];
    uint8_t piece[PACK_BLOCK_SIZE];
    uint8_t stored[ZSTD_COMPRESSBOUND(PACK_BLOCK_SIZE) + PACK_TAG_SIZE];
};

PackWriter* pack_writer_create(PackSink stream, const char* passphrase, Error* error)
{
    PackWriter* writer = memory_zeroed(1, sizeof *writer);
    if (writer) {
        writer->stream = stream;
        writer->context = ZSTD_createCCtx_advanced(pack_get_allocator());
    }
    if (!writer || !writer->context)
        error_out_of_memory(error);
    else if (!passphrase || !*passphrase || pack_derive_keys(&writer->keys, passphrase, error))
        return writer;
    pack_writer_destroy(writer);
    return NULL;
}

void pack_writer_destroy(PackWriter* writer)
{
    if (!writer)
        return;
    pack_forget_keys(&writer->keys);
    ZSTD_freeCCtx(writer->context);
    array_free(&writer->blocks);
    buffer_free(&writer->files);
    memory_free(writer);
}

/// Two bytes of compressed data are equal one time in 256, and two of text one time in 15 or so.
static Kind classify(const uint8_t* bytes, size_t size)
{
    size_t length = MIN(size, SAMPLE_SIZE);
    const uint8_t* middle = bytes + (size - length) / 2;
    size_t counts[256] = {0};
    size_t equal_pairs = 0;
    for (size_t i = 0; i < length; i++)
        equal_pairs += counts[middle[i]]++;
    return equal_pairs * 160 < length * (length - 1) / 2 ? KIND_NOISY : KIND_REGULAR;
}

/// Returns the compressed size, or 0 if memory ran out. `stored` has room for the worst case.
static size_t compress(PackWriter* writer, Kind kind, const void* bytes, size_t size, void* stored)
{
    ZSTD_CCtx* context = writer->context;
    bool thorough = kind == KIND_REGULAR;
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, thorough ? 8 : 1);
    ZSTD_CCtx_setParameter(context, ZSTD_c_strategy, thorough ? ZSTD_lazy2 : ZSTD_fast);
    // Left to itself, zstd may choose by the processor, and the bytes would differ.
    ZSTD_CCtx_setParameter(context, ZSTD_c_useRowMatchFinder, ZSTD_ps_enable);
    size_t result = ZSTD_compress2(context, stored, ZSTD_compressBound(size), bytes, size);
    return ZSTD_isError(result) ? 0 : result;
}

static bool write_block(PackWriter* writer, size_t number, Kind kind, const uint8_t* bytes,
                        size_t size, Error* error)
{
    size_t stored_size = compress(writer, kind, bytes, size, writer->stored);
    if (stored_size == 0)
        return error_out_of_memory(error);
    if (stored_size >= size - size / LEAST_SAVING) {
        memcpy(writer->stored, bytes, size);
        stored_size = size;
    }

    PackBlock* block = &writer->blocks.items[number];
    *block = (PackBlock){writer->stream_size, (uint32_t)stored_size, (uint32_t)size};
    pack_seal(&writer->keys, writer->stored, stored_size, block->seal);
    size_t sealed_size = stored_size + pack_get_tag_size(&writer->keys);
    writer->stream_size += sealed_size;
    return writer->stream.write(writer->stream.userdata, writer->stored, sealed_size, error);
}

static bool close_block(PackWriter* writer, Kind kind, Error* error)
{
    OpenBlock* open = &writer->open[kind];
    size_t size = open->size;
    open->size = 0;
    return size == 0 || write_block(writer, open->number, kind, open->bytes, size, error);
}

static bool number_block(PackWriter* writer, size_t* number, Error* error)
{
    *number = writer->blocks.count;
    return array_push(&writer->blocks, (PackBlock){0}) || error_out_of_memory(error);
}

static bool add_small(PackWriter* writer, size_t size, ArchiveSource contents, uint64_t* place,
                      Error* error)
{
    if (!contents.read(contents.userdata, 0, writer->piece, size, error))
        return false;
    Kind kind = classify(writer->piece, size);
    OpenBlock* open = &writer->open[kind];
    if (open->size + size > PACK_BLOCK_SIZE && !close_block(writer, kind, error))
        return false;
    if (open->size == 0 && !number_block(writer, &open->number, error))
        return false;

    *place = (uint64_t)open->number << 32 | open->size;
    memcpy(open->bytes + open->size, writer->piece, size);
    open->size += size;
    return true;
}

static bool add_large(PackWriter* writer, uint64_t size, ArchiveSource contents, uint64_t* place,
                      Error* error)
{
    *place = (uint64_t)writer->blocks.count << 32;
    for (uint64_t done = 0; done < size; done += PACK_BLOCK_SIZE) {
        size_t length = (size_t)MIN(size - done, PACK_BLOCK_SIZE);
        size_t number;
        if (!contents.read(contents.userdata, done, writer->piece, length, error) ||
            !number_block(writer, &number, error) ||
            !write_block(writer, number, classify(writer->piece, length), writer->piece, length,
                         error))
            return false;
    }
    return true;
}

bool pack_add(PackWriter* writer, const char* name, uint32_t size, ArchiveSource contents,
              Error* error)
{
    if (!archive_is_simple_name(name))
        return error_set(error, "no load could ask for \"%s\"; rename it", name);

    uint64_t place = 0;
    if (size > 0 &&
        !(size > PACK_BLOCK_SIZE / 2 ? add_large(writer, size, contents, &place, error)
                                     : add_small(writer, size, contents, &place, error)))
        return false;

    archive_put(&writer->files, size, 4);
    archive_put(&writer->files, place, 8);
    buffer_append(&writer->files, name, strlen(name) + 1);
    writer->file_count++;
    return !writer->files.failed || error_out_of_memory(error);
}

static bool build_table(const PackWriter* writer, uint32_t part_size, Buffer* table, Error* error)
{
    archive_put(table, writer->stream_size, 8);
    archive_put(table, part_size, 4);
    archive_put(table, writer->blocks.count, 4);
    archive_put(table, writer->file_count, 4);
    for (size_t i = 0; i < writer->blocks.count; i++) {
        const PackBlock* block = &writer->blocks.items[i];
        archive_put(table, block->position, 8);
        archive_put(table, block->stored_size, 4);
        archive_put(table, block->size, 4);
        buffer_append(table, block->seal, PACK_SEAL_SIZE);
    }
    buffer_append(table, writer->files.data, writer->files.size);
    if (table->failed)
        return error_out_of_memory(error);
    return table->size <= PACK_LARGEST_TABLE ||
           error_set(error, "there are too many files: their list is over 256 MiB");
}

static bool build_index(PackWriter* writer, const Buffer* table, Buffer* index, uint64_t* id)
{
    uint8_t* stored = memory_alloc(ZSTD_compressBound(table->size) + PACK_TAG_SIZE);
    size_t size = stored ? compress(writer, KIND_REGULAR, table->data, table->size, stored) : 0;
    if (size > 0) {
        uint8_t seal[PACK_SEAL_SIZE];
        pack_seal(&writer->keys, stored, size, seal);
        buffer_append(index, PACK_MAGIC, PACK_MAGIC_SIZE);
        archive_put(index, PACK_VERSION, 4);
        archive_put(index, writer->keys.encrypts ? PACK_FLAG_ENCRYPTED : 0, 4);
        archive_put(index, table->size, 4);
        buffer_append(index, seal, sizeof seal);
        buffer_append(index, stored, size + pack_get_tag_size(&writer->keys));
        *id = pack_checksum(index->data, index->size);
        archive_put(index, *id, PACK_CHECKSUM_SIZE);
    }
    memory_free(stored);
    return size > 0 && !index->failed;
}

bool pack_finish(PackWriter* writer, PackLayout* layout, Buffer* index, Error* error)
{
    Buffer table = {0};
    bool finished = close_block(writer, KIND_REGULAR, error) &&
                    close_block(writer, KIND_NOISY, error) &&
                    build_table(writer, layout->part_size, &table, error) &&
                    (build_index(writer, &table, index, &layout->id) || error_out_of_memory(error));
    layout->stream_size = writer->stream_size;
    buffer_free(&table);
    return finished;
}
