// Reads a pack from its folder.
#include "base/thread.h"
#include "platform/file.h"
#include "resource/bundle.h"
#include "resource/pack_files.h"

#include <inttypes.h>
#include <string.h>

enum { OPEN_PARTS = 4 };

typedef struct PackBundle PackBundle;
typedef struct Cursor Cursor;

/// All that one load needs. Each thread takes its own, so a long load never holds up another.
struct Cursor {
    Cursor* next;
    const PackBundle* owner;
    PackReader* reader;
    struct {
        FileReader* file;
        uint64_t number;
    } parts[OPEN_PARTS];
};

struct PackBundle {
    Bundle bundle;
    char* folder;
    Pack* pack;
    Monitor* monitor; ///< Guards `idle`.
    Cursor* idle;
};

/// A file still has its staged name if packing was cut short just after it replaced the index.
static FileReader* open_part(const PackBundle* owner, uint64_t number, Error* error)
{
    PackLayout layout = pack_get_layout(owner->pack);
    Buffer path = {0};
    FileReader* file = NULL;
    uint64_t size = 0;
    pack_files_name_part(&path, owner->folder, number, PART_STAGED, layout.id);
    if (!path.failed && file_get_kind(path.data) == FILE_MISSING)
        pack_files_name_part(&path, owner->folder, number, PART_FINAL, layout.id);
    if (path.failed)
        error_out_of_memory(error);
    else if (file_get_kind(path.data) == FILE_MISSING)
        error_set(error, "the pack is damaged: %04" PRIu64 ".pack is missing", number);
    else
        file = file_open(path.data, &size, error);
    buffer_free(&path);

    uint64_t expected = MIN(layout.part_size, layout.stream_size - number * layout.part_size);
    if (!file || size == expected)
        return file;
    file_close(file);
    error_set(error, "the pack is damaged: %04" PRIu64 ".pack has %" PRIu64 " bytes, not %" PRIu64,
              number, size, expected);
    return NULL;
}

static FileReader* get_part(Cursor* cursor, uint64_t number, Error* error)
{
    size_t slot = (size_t)(number % OPEN_PARTS);
    if (!cursor->parts[slot].file || cursor->parts[slot].number != number) {
        file_close(cursor->parts[slot].file);
        cursor->parts[slot].file = open_part(cursor->owner, number, error);
        cursor->parts[slot].number = number;
    }
    return cursor->parts[slot].file;
}

static bool read_stream(void* userdata, uint64_t position, void* bytes, size_t size, Error* error)
{
    Cursor* cursor = userdata;
    uint32_t part_size = pack_get_layout(cursor->owner->pack).part_size;
    for (size_t done = 0; done < size;) {
        uint64_t offset = (position + done) % part_size;
        size_t length = (size_t)MIN(size - done, part_size - offset);
        FileReader* file = get_part(cursor, (position + done) / part_size, error);
        if (!file || !file_read_at(file, offset, (char*)bytes + done, length, error))
            return false;
        done += length;
    }
    return true;
}

static Cursor* take_cursor(PackBundle* owner)
{
    monitor_lock(owner->monitor);
    Cursor* cursor = owner->idle;
    if (cursor)
        owner->idle = cursor->next;
    monitor_unlock(owner->monitor);
    if (cursor)
        return cursor;

    cursor = memory_zeroed(1, sizeof *cursor);
    if (!cursor)
        return NULL;
    cursor->owner = owner;
    cursor->reader = pack_reader_create(owner->pack, (ArchiveSource){read_stream, cursor});
    if (cursor->reader)
        return cursor;
    memory_free(cursor);
    return NULL;
}

static bool read_entry(Bundle* bundle, const ArchiveEntry* entry, void* bytes, Error* error)
{
    PackBundle* owner = (PackBundle*)bundle;
    Cursor* cursor = take_cursor(owner);
    if (!cursor)
        return error_out_of_memory(error);
    bool read = pack_read(cursor->reader, entry, bytes, error);

    monitor_lock(owner->monitor);
    cursor->next = owner->idle;
    owner->idle = cursor;
    monitor_unlock(owner->monitor);
    return read;
}

static void close_pack(Bundle* bundle)
{
    PackBundle* owner = (PackBundle*)bundle;
    while (owner->idle) {
        Cursor* cursor = owner->idle;
        owner->idle = cursor->next;
        for (size_t i = 0; i < OPEN_PARTS; i++)
            file_close(cursor->parts[i].file);
        pack_reader_destroy(cursor->reader);
        memory_free(cursor);
    }
    monitor_destroy(owner->monitor);
    pack_close(owner->pack);
    memory_free(owner->folder);
    memory_free(owner);
}

static bool open_index(PackBundle* owner, const char* passphrase, Error* error)
{
    Buffer path = {0};
    Buffer index = {0};
    buffer_printf(&path, "%s/" PACK_INDEX_NAME, owner->folder);
    if (path.failed ? error_out_of_memory(error) : file_read(path.data, &index, error))
        owner->pack = pack_open(index.data, index.size, passphrase, error);
    buffer_free(&index);
    buffer_free(&path);
    return owner->pack;
}

static bool check_parts(const PackBundle* owner, Error* error)
{
    uint64_t count = pack_files_count_parts(pack_get_layout(owner->pack));
    for (uint64_t number = 0; number < count; number++) {
        FileReader* file = open_part(owner, number, error);
        if (!file)
            return false;
        file_close(file);
    }
    return true;
}

Bundle* bundle_open_pack(const char* folder, const char* passphrase, Error* error)
{
    PackBundle* owner = memory_zeroed(1, sizeof *owner);
    if (!owner) {
        error_out_of_memory(error);
        return NULL;
    }
    owner->folder = memory_copy(folder, strlen(folder));
    owner->monitor = monitor_create();
    if (((owner->folder && owner->monitor) || error_out_of_memory(error)) &&
        open_index(owner, passphrase, error) && check_parts(owner, error)) {
        owner->bundle = (Bundle){pack_get_entries(owner->pack), read_entry, close_pack};
        return &owner->bundle;
    }
    close_pack(&owner->bundle);
    return NULL;
}
