// Reads zip archives, following PKWARE's APPNOTE.TXT: stored and deflated files, and Zip64.
#include "pack/zip.h"

#include "base/arena.h"
#include "pack/zip_names.h"

#include <zlib.h>

#include <stdlib.h>
#include <string.h>

enum {
    END_SIZE = 22,
    LONGEST_COMMENT = 0xFFFF,
    LOCATOR_SIZE = 20,
    END64_SIZE = 56,
    RECORD_SIZE = 46,
    LOCAL_SIZE = 30,
    LARGEST_DIRECTORY = 256 * 1024 * 1024,

    FLAG_ENCRYPTED = 1,
    METHOD_STORED = 0,
    METHOD_DEFLATED = 8,
    EXTRA_ZIP64 = 1,
    BEST_RATIO = 1032, ///< The most that deflate can shrink anything.
    CHUNK_SIZE = 32 * 1024,
};

typedef struct {
    uint64_t position; ///< Of its local header.
    uint64_t stored_size;
    uint32_t crc;
    uint16_t flags;
    uint16_t method;
} Member;

struct Zip {
    ArchiveSource source;
    uint64_t size;
    uint64_t claimed; ///< By the members, which must not all pass off the same few bytes.
    Arena names;
    ARRAY(Member) members;
    ArchiveEntries entries; ///< A place is an index into `members`.
};

typedef struct {
    uint64_t position; ///< As the archive states it.
    uint64_t size;
    uint64_t count;
    uint64_t shift; ///< How much was put in front of the archive, as a self-extractor does.
} Directory;

static bool damaged(Error* error)
{
    return error_set(error, "the zip is damaged");
}

static uint64_t field(const uint8_t* record, size_t offset, size_t size)
{
    record += offset;
    return archive_take(&record, size);
}

static bool fetch(const Zip* zip, uint64_t position, void* bytes, size_t size, Error* error)
{
    if (position > zip->size || size > zip->size - position)
        return damaged(error);
    return zip->source.read(zip->source.userdata, position, bytes, size, error);
}

/// `end` is the record that closes the archive, found at `position`, `before` bytes into a buffer.
static bool parse_end(const uint8_t* end, size_t before, uint64_t position, Directory* directory,
                      Error* error)
{
    *directory = (Directory){field(end, 16, 4), field(end, 12, 4), field(end, 10, 2)};
    uint64_t disk = field(end, 4, 2);
    size_t zip64_size = END64_SIZE + LOCATOR_SIZE;
    if (before >= zip64_size && memcmp(end - LOCATOR_SIZE, "PK\6\7", 4) == 0 &&
        memcmp(end - zip64_size, "PK\6\6", 4) == 0) {
        end -= zip64_size;
        position -= zip64_size;
        *directory = (Directory){field(end, 48, 8), field(end, 40, 8), field(end, 32, 8)};
        disk = field(end, 16, 4);
    }
    if (disk != 0)
        return error_set(error, "the zip is split into several files, which is not supported");
    if (directory->size > position || directory->position > position - directory->size)
        return damaged(error);
    directory->shift = position - directory->size - directory->position;
    return directory->size <= LARGEST_DIRECTORY ||
           error_set(error, "the zip has too many files: their list is over 256 MiB");
}

static bool search_tail(const uint8_t* tail, size_t size, uint64_t position, Directory* directory,
                        Error* error)
{
    error_set(error, "it is a file, but not a zip, or not the whole of one");
    for (size_t end = size; end >= END_SIZE; end--) {
        size_t start = end - END_SIZE;
        if (memcmp(tail + start, "PK\5\6", 4) == 0 && field(tail + start, 20, 2) <= size - end &&
            parse_end(tail + start, start, position + start, directory, error))
            return true;
    }
    return false;
}

static bool find_directory(const Zip* zip, Directory* directory, Error* error)
{
    size_t size = (size_t)MIN(zip->size, END64_SIZE + LOCATOR_SIZE + END_SIZE + LONGEST_COMMENT);
    uint8_t* tail = memory_alloc(size);
    if (!tail)
        return error_out_of_memory(error);
    bool found = fetch(zip, zip->size - size, tail, size, error) &&
                 search_tail(tail, size, zip->size - size, directory, error);
    memory_free(tail);
    return found;
}

/// Replaces those of a record's numbers that did not fit in 32 bits.
static void widen(const uint8_t* extra, const uint8_t* end, uint64_t* size, Member* member)
{
    while (end - extra >= 4) {
        uint64_t kind = archive_take(&extra, 2);
        size_t length = (size_t)archive_take(&extra, 2);
        const uint8_t* next = extra + MIN(length, (size_t)(end - extra));
        uint64_t* numbers[] = {size, &member->stored_size, &member->position};
        for (size_t i = 0; kind == EXTRA_ZIP64 && i < COUNT_OF(numbers); i++)
            if (*numbers[i] == UINT32_MAX && next - extra >= 8)
                *numbers[i] = archive_take(&extra, 8);
        extra = next;
    }
}

static bool add_member(Zip* zip, const uint8_t* record, uint64_t shift, Buffer* name, Error* error)
{
    Member member = {
        .position = field(record, 42, 4),
        .stored_size = field(record, 20, 4),
        .crc = (uint32_t)field(record, 16, 4),
        .flags = (uint16_t)field(record, 8, 2),
        .method = (uint16_t)field(record, 10, 2),
    };
    ArchiveEntry entry = {.size = field(record, 24, 4), .place = zip->members.count};
    size_t name_size = (size_t)field(record, 28, 2);
    const uint8_t* extra = record + RECORD_SIZE + name_size;
    widen(extra, extra + field(record, 30, 2), &entry.size, &member);
    if (member.position > zip->size || member.stored_size > zip->size - zip->claimed ||
        (member.method == METHOD_STORED && entry.size > member.stored_size) ||
        (member.method == METHOD_DEFLATED && entry.size / BEST_RATIO > member.stored_size))
        return damaged(error);
    member.position += shift;
    zip->claimed += member.stored_size;

    buffer_clear(name);
    if (!zip_decode_name((const char*)record + RECORD_SIZE, name_size, name))
        return !name->failed || error_out_of_memory(error);
    entry.name = arena_copy(&zip->names, name->data, name->size);
    return (entry.name && array_push(&zip->members, member) && array_push(&zip->entries, entry)) ||
           error_out_of_memory(error);
}

static bool parse_directory(Zip* zip, const uint8_t* record, const Directory* directory,
                            Error* error)
{
    Buffer name = {0};
    bool parsed = true;
    uint64_t count = 0;
    for (uint64_t left = directory->size; parsed && left > 0; count++) {
        uint64_t size = RECORD_SIZE;
        if (left >= RECORD_SIZE)
            size += field(record, 28, 2) + field(record, 30, 2) + field(record, 32, 2);
        parsed = size <= left && memcmp(record, "PK\1\2", 4) == 0
                     ? add_member(zip, record, directory->shift, &name, error)
                     : damaged(error);
        record += MIN(size, left);
        left -= MIN(size, left);
    }
    buffer_free(&name);
    // Writers that lack Zip64 let the count wrap around.
    return parsed && ((uint16_t)count == (uint16_t)directory->count || damaged(error));
}

static int compare_entries(const void* first, const void* second)
{
    const ArchiveEntry* a = first;
    const ArchiveEntry* b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->place > b->place) - (a->place < b->place);
}

static void sort_entries(ArchiveEntries* entries)
{
    if (entries->count == 0)
        return;
    qsort(entries->items, entries->count, sizeof *entries->items, compare_entries);
    size_t last = 0;
    for (size_t i = 1; i < entries->count; i++) {
        last += strcmp(entries->items[last].name, entries->items[i].name) != 0;
        entries->items[last] = entries->items[i];
    }
    entries->count = last + 1;
}

static bool read_directory(Zip* zip, Error* error)
{
    Directory directory = {0};
    if (!find_directory(zip, &directory, error))
        return false;
    size_t size = (size_t)directory.size;
    uint8_t* records = memory_alloc(size);
    if (!records)
        return error_out_of_memory(error);
    bool read = fetch(zip, directory.position + directory.shift, records, size, error) &&
                parse_directory(zip, records, &directory, error);
    memory_free(records);
    sort_entries(&zip->entries);
    return read;
}

Zip* zip_open(ArchiveSource source, uint64_t size, Error* error)
{
    Zip* zip = memory_alloc(sizeof *zip);
    if (!zip) {
        error_out_of_memory(error);
        return NULL;
    }
    *zip = (Zip){source, size};
    if (read_directory(zip, error))
        return zip;
    zip_close(zip);
    return NULL;
}

void zip_close(Zip* zip)
{
    if (!zip)
        return;
    array_free(&zip->entries);
    array_free(&zip->members);
    arena_free(&zip->names);
    memory_free(zip);
}

const ArchiveEntries* zip_get_entries(const Zip* zip)
{
    return &zip->entries;
}

static void* allocate(void* unused, unsigned count, unsigned size)
{
    (void)unused;
    return memory_alloc((size_t)count * size);
}

static void release(void* unused, void* block)
{
    (void)unused;
    memory_free(block);
}

static bool inflate_member(const Zip* zip, uint64_t position, uint64_t left, void* bytes,
                           uint32_t size, Error* error)
{
    z_stream stream = {.next_out = bytes, .avail_out = size, .zalloc = allocate, .zfree = release};
    int status = inflateInit2(&stream, -MAX_WBITS);
    uint8_t chunk[CHUNK_SIZE];
    bool fetched = true;
    while (status == Z_OK && fetched) {
        if (stream.avail_in == 0 && left > 0) {
            stream.next_in = chunk;
            stream.avail_in = (unsigned)MIN(left, sizeof chunk);
            fetched = fetch(zip, position, chunk, stream.avail_in, error);
            position += stream.avail_in;
            left -= stream.avail_in;
        }
        if (fetched)
            status = inflate(&stream, Z_NO_FLUSH);
    }
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR)
        return error_out_of_memory(error);
    return fetched && ((status == Z_STREAM_END && stream.avail_out == 0) || damaged(error));
}

/// Finds a member's bytes. No checksum covers names, so its two copies of one must agree.
static bool skip_local_header(const Zip* zip, const ArchiveEntry* entry, uint64_t* position,
                              Error* error)
{
    uint8_t header[LOCAL_SIZE] = {0};
    if (!fetch(zip, *position, header, sizeof header, error))
        return false;
    if (memcmp(header, "PK\3\4", 4) != 0)
        return damaged(error);

    size_t size = (size_t)field(header, 26, 2);
    char* stored = memory_alloc(size);
    Buffer name = {0};
    bool agree = (stored || error_out_of_memory(error)) &&
                 fetch(zip, *position + LOCAL_SIZE, stored, size, error);
    if (agree && !(zip_decode_name(stored, size, &name) && strcmp(name.data, entry->name) == 0))
        agree = name.failed ? error_out_of_memory(error) : damaged(error);
    buffer_free(&name);
    memory_free(stored);
    *position += LOCAL_SIZE + size + field(header, 28, 2);
    return agree;
}

bool zip_read(const Zip* zip, const ArchiveEntry* entry, void* bytes, Error* error)
{
    const Member* member = &zip->members.items[entry->place];
    if (member->flags & FLAG_ENCRYPTED)
        return error_set(error, "it has a zip password, which is not supported");
    if (member->method != METHOD_STORED && member->method != METHOD_DEFLATED)
        return error_set(error, "it is compressed by method %d; zip it again with Deflate",
                         member->method);

    uint64_t position = member->position;
    uint32_t size = (uint32_t)entry->size;
    return skip_local_header(zip, entry, &position, error) &&
           (member->method == METHOD_STORED
                ? fetch(zip, position, bytes, size, error)
                : inflate_member(zip, position, member->stored_size, bytes, size, error)) &&
           (crc32_z(0, bytes, size) == member->crc || damaged(error));
}
