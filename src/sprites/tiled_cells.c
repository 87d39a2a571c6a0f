// Reads a tile layer's cells: whole or in chunks, as numbers or as base64 (RFC 4648) that may be
// compressed with zlib, gzip or Zstandard.
#include "sprites/tiled_reader.h"

#include <limits.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>
#define ZSTD_STATIC_LINKING_ONLY
#include <zstd.h>

typedef enum { PLAIN, ZLIB, GZIP, ZSTANDARD } Compression;

typedef struct {
    int32_t column, row, columns, rows;
} Area;

/// Each decompressor is started when a layer first needs it, and serves all that follow.
struct TiledUnpacker {
    Reader* reader;
    Compression compression; ///< Of the layer that is being read.
    z_stream zlib;
    ZSTD_DCtx* zstd;
};

uint32_t tiled_read_cell(Reader* reader, Json* number)
{
    double cell = yyjson_get_num(number); // Some exporters write the flipped ones as negative.
    if (yyjson_is_int(number) && cell >= INT32_MIN && cell <= UINT32_MAX)
        return (uint32_t)(int64_t)cell;
    return reader_fail(reader, "a tile is not a whole number of 32 bits");
}

// ---- Bytes

/// Decodes in place, and returns how many bytes that gives.
static size_t decode_base64(Reader* reader, char* text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t size = 0, count = 0;
    uint32_t group = 0;
    for (const char* at = text; *at && *at != '='; at++) {
        const char* digit = strchr(digits, *at);
        if (!digit && !strchr(" \t\r\n", *at))
            return reader_fail(reader, "the data is not valid base64");
        if (!digit)
            continue;
        group = group << 6 | (uint32_t)(digit - digits);
        if (count++ % 4 > 0) // Each digit but the first of four completes a byte.
            text[size++] = (char)(group >> (2 * (3 - (count - 1) % 4)));
    }
    return size;
}

static void* take_for_zlib(void* reader, unsigned count, unsigned size)
{
    return reader_alloc(reader, &((Reader*)reader)->scratch, count, size);
}

static void leave_for_zlib(void* reader, void* block)
{
    (void)reader, (void)block;
}

/// Returns NULL after any failure.
static TiledUnpacker* ready_unpacker(TiledReader* tiled, Json* layer)
{
    static const char* const compressions[] = {"", "zlib", "gzip", "zstd", NULL};
    static const char* const encodings[] = {"csv", "base64", NULL};
    enum { EITHER_HEADER = 32 };
    Reader* reader = &tiled->reader;
    reader_choice(reader, layer, "encoding", "encoding", encodings);
    int compression = reader_choice(reader, layer, "compression", "compression", compressions);
    if (!tiled->unpacker)
        tiled->unpacker = reader_alloc(reader, &reader->scratch, 1, sizeof *tiled->unpacker);
    TiledUnpacker* unpacker = tiled->unpacker;
    if (!unpacker)
        return NULL;
    unpacker->reader = reader;
    unpacker->compression = (Compression)compression;

    if (compression == ZSTANDARD && !unpacker->zstd) {
        void* space = reader_alloc(reader, &reader->scratch, 1, ZSTD_estimateDCtxSize());
        unpacker->zstd = space ? ZSTD_initStaticDCtx(space, ZSTD_estimateDCtxSize()) : NULL;
    } else if ((compression == ZLIB || compression == GZIP) && !unpacker->zlib.state) {
        unpacker->zlib =
            (z_stream){.zalloc = take_for_zlib, .zfree = leave_for_zlib, .opaque = reader};
        inflateInit2(&unpacker->zlib, MAX_WBITS + EITHER_HEADER); // Only memory can fail it.
    }
    return reader->failed ? NULL : unpacker;
}

/// True if the bytes come to exactly `size`.
static bool unpack(TiledUnpacker* unpacker, const char* packed, size_t packed_size, void* bytes,
                   size_t size)
{
    if (unpacker->compression == PLAIN)
        return packed_size == size && memcpy(bytes, packed, size);
    if (unpacker->compression == ZSTANDARD)
        return ZSTD_decompressDCtx(unpacker->zstd, bytes, size, packed, packed_size) == size;

    z_stream* stream = &unpacker->zlib;
    inflateReset(stream);
    stream->next_in = (const uint8_t*)packed;
    stream->avail_in = (unsigned)MIN(packed_size, UINT_MAX);
    stream->next_out = bytes;
    stream->avail_out = (unsigned)size;
    return inflate(stream, Z_FINISH) == Z_STREAM_END && stream->avail_out == 0;
}

// ---- Cells

static void read_data(TiledUnpacker* unpacker, Json* owner, uint32_t* cells, size_t count)
{
    Reader* reader = unpacker->reader;
    Json* data = reader_member(owner, "data");
    if (reader->failed || !reader_require(reader, owner, "data"))
        return;
    if (!yyjson_is_str(data)) {
        if (yyjson_arr_size(reader_array(reader, owner, "data")) != count)
            reader_fail(reader, "it has %zu tiles for %zu cells", yyjson_arr_size(data), count);
        READER_EACH (reader, number, data)
            *cells++ = tiled_read_cell(reader, number);
        return;
    }

    char* text = (char*)yyjson_get_str(data); // The parsed copy is ours, and is not read again.
    size_t size = decode_base64(reader, text);
    if (!unpack(unpacker, text, size, cells, count * sizeof *cells))
        reader_fail(reader, "the data is damaged, or is not that of %zu cells", count);
    for (size_t i = 0; !reader->failed && i < count; i++) {
        const uint8_t* bytes = (const uint8_t*)&cells[i];
        cells[i] = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24;
    }
}

static Area read_area(Reader* reader, Json* json)
{
    return (Area){reader_whole(reader, json, "x", -READER_LARGEST, READER_LARGEST),
                  reader_whole(reader, json, "y", -READER_LARGEST, READER_LARGEST),
                  reader_whole(reader, json, "width", 0, TILED_MOST_CELLS),
                  reader_whole(reader, json, "height", 0, TILED_MOST_CELLS)};
}

static Area enclose_chunks(Reader* reader, Json* chunks)
{
    Area all = {0};
    READER_EACH (reader, chunk, chunks) {
        Area area = read_area(reader, chunk);
        all = chunk == yyjson_arr_get_first(chunks) ? area : all;
        int32_t right = MAX(all.column + all.columns, area.column + area.columns);
        int32_t bottom = MAX(all.row + all.rows, area.row + area.rows);
        int32_t left = MIN(all.column, area.column), top = MIN(all.row, area.row);
        all = (Area){left, top, right - left, bottom - top};
    }
    return all;
}

static void read_chunk(TiledReader* tiled, Json* chunk, TiledLayer* layer)
{
    Reader* reader = &tiled->reader;
    Area area = read_area(reader, chunk);
    int64_t count = (int64_t)area.columns * area.rows;
    tiled_spend(tiled, count);
    uint32_t* cells = reader_alloc(reader, &reader->scratch, (size_t)count, sizeof *cells);
    read_data(tiled->unpacker, chunk, cells, (size_t)count);
    for (int32_t row = 0; !reader->failed && area.columns > 0 && row < area.rows; row++)
        memcpy(tiled_find_cell(layer, area.column, area.row + row),
               cells + (size_t)row * (size_t)area.columns, (size_t)area.columns * sizeof *cells);
}

void tiled_read_cells(TiledReader* tiled, Json* json, TiledLayer* layer)
{
    Reader* reader = &tiled->reader;
    TiledUnpacker* unpacker = ready_unpacker(tiled, json);
    if (!unpacker)
        return;
    Json* chunks = reader_array(reader, json, "chunks");
    Area area = chunks ? enclose_chunks(reader, chunks) : read_area(reader, json);
    tiled->cell_count += (int64_t)area.columns * area.rows;
    if (tiled->cell_count > TILED_MOST_CELLS)
        reader_fail(reader, "the layers span more than %d cells", TILED_MOST_CELLS);
    size_t count = (size_t)area.columns * (size_t)area.rows;
    layer->cells = reader_alloc(reader, reader->kept, count, sizeof *layer->cells);
    if (reader->failed)
        return;
    layer->column = area.column, layer->row = area.row;
    layer->columns = area.columns, layer->rows = area.rows;

    READER_EACH (reader, chunk, chunks)
        read_chunk(tiled, chunk, layer);
    if (!chunks)
        read_data(unpacker, json, layer->cells, count);
    for (size_t i = 0; !reader->failed && i < count; i++) {
        if (layer->cells[i] & TILED_TILE_MASK && !tiled_find_tile(tiled->map, layer->cells[i])) {
            tiled_warn(tiled, "it has tiles that are in no tileset, which are left out");
            layer->cells[i] = 0;
        }
    }
}
