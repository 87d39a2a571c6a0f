// The zip format of PKWARE's APPNOTE.TXT, section 4.3, without the Zip64 extension.
#include "cli/zip.h"

#include "base/buffer.h"
#include "pack/archive.h"
#include "platform/disk.h"
#include "platform/file.h"

#define ZLIB_CONST
#include <zlib.h>

#include <string.h>

enum {
    LOCAL_HEADER = 0x04034b50,
    CENTRAL_HEADER = 0x02014b50,
    END_OF_DIRECTORY = 0x06054b50,
    VERSION = 20,                    ///< 2.0, which brought deflate.
    MADE_ON_UNIX = 3 << 8 | VERSION, ///< So that the permissions count.
    UTF8_NAMES = 1 << 11,
    STORED = 0,
    DEFLATED = 8,
    FIRST_DAY = 1 << 5 | 1, ///< 1 January 1980.
    REGULAR_FILE = 0100000,
    MEMORY_LEVEL = 8, ///< zlib's default.
};

// One more of either is the mark of Zip64.
enum { MOST_FILES = 0xFFFE };
static const uint32_t largest_zip = 0xFFFFFFFE;

typedef struct {
    FileWriter* file;
    ZipLayout layout;
    uint64_t size; ///< Written so far.
    size_t count;
    Buffer directory;
    Buffer contents; ///< Of the file at hand.
    Buffer deflated;
    Buffer header;
} Zip;

static bool append(Zip* zip, const Buffer* bytes, Error* error)
{
    if (bytes->failed)
        return error_out_of_memory(error);
    zip->size += bytes->size;
    if (zip->size > largest_zip || zip->count > MOST_FILES)
        return error_set(error, "a zip must be under 4 GiB and 65,535 files");
    return file_append(zip->file, bytes->data, bytes->size, error);
}

/// Returns false if that would not make it smaller, as with packs, or there is no memory to try.
static bool deflate_contents(Zip* zip)
{
    uInt size = (uInt)zip->contents.size;
    buffer_clear(&zip->deflated);
    z_stream stream = {.next_in = (const Bytef*)zip->contents.data,
                       .avail_in = size,
                       .next_out = (Bytef*)buffer_extend(&zip->deflated, size),
                       .avail_out = size};
    if (!stream.next_out || deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, -MAX_WBITS,
                                         MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        return false;
    bool fits = deflate(&stream, Z_FINISH) == Z_STREAM_END;
    zip->deflated.size = stream.total_out;
    deflateEnd(&stream);
    return fits;
}

/// Writes the local header into `header`, and repeats it in the central directory.
static void describe(Zip* zip, const char* name, const Buffer* body)
{
    const ZipLayout* layout = &zip->layout;
    const char* top = layout->top ? layout->top : "";
    size_t length = strlen(top) + (*top != '\0') + strlen(name);
    Buffer* header = &zip->header;
    buffer_clear(header);
    archive_put(header, LOCAL_HEADER, 4);
    size_t shared = header->size;
    archive_put(header, VERSION, 2);
    archive_put(header, UTF8_NAMES, 2);
    archive_put(header, body == &zip->deflated ? DEFLATED : STORED, 2);
    archive_put(header, 0, 2); // The time.
    archive_put(header, FIRST_DAY, 2);
    archive_put(header, crc32(0, (const Bytef*)zip->contents.data, (uInt)zip->contents.size), 4);
    archive_put(header, body->size, 4);
    archive_put(header, zip->contents.size, 4);
    archive_put(header, length, 2);
    if (header->failed)
        return;

    Buffer* directory = &zip->directory;
    archive_put(directory, CENTRAL_HEADER, 4);
    archive_put(directory, MADE_ON_UNIX, 2);
    buffer_append(directory, header->data + shared, header->size - shared);
    archive_put(directory, 0, 2); // No extra field.
    archive_put(directory, 0, 8); // No comment, the first disk, binary, and no MS-DOS attributes.
    archive_put(
        directory,
        REGULAR_FILE | (layout->program && strcmp(name, layout->program) == 0 ? 0755 : 0644), 2);
    archive_put(directory, zip->size, 4);

    buffer_printf(directory, "%s%s%s", top, *top ? "/" : "", name);

    // As with Android's zipalign, the padding is an extra field of zeros.
    uint64_t start = zip->size + header->size + 2 + length;
    int padding = layout->for_android ? (int)((4 - start % 4) % 4) : 0;
    archive_put(header, (uint64_t)padding, 2);
    buffer_printf(header, "%s%s%s", top, *top ? "/" : "", name);
    archive_put(header, 0, padding);
}

static DiskStep add_entry(const DiskEntry* entry, void* userdata, Error* error)
{
    Zip* zip = userdata;
    if (entry->kind == FILE_FOLDER)
        return DISK_CONTINUE;
    buffer_clear(&zip->contents);
    if (!file_read(entry->path, &zip->contents, error))
        return DISK_FAIL;

    bool whole = zip->layout.for_android && !disk_contains("lib", entry->name);
    const Buffer* body = !whole && deflate_contents(zip) ? &zip->deflated : &zip->contents;
    describe(zip, entry->name, body);
    zip->count++;
    return append(zip, &zip->header, error) && append(zip, body, error) ? DISK_CONTINUE : DISK_FAIL;
}

static bool finish(Zip* zip, Error* error)
{
    Buffer* directory = &zip->directory;
    size_t size = directory->size;
    archive_put(directory, END_OF_DIRECTORY, 4);
    archive_put(directory, 0, 4); // All is on the first disk,
    archive_put(directory, zip->count, 2);
    archive_put(directory, zip->count, 2);
    archive_put(directory, size, 4);
    archive_put(directory, zip->size, 4);
    archive_put(directory, 0, 2); // and there is no comment.
    return append(zip, directory, error);
}

bool zip_folder(const char* path, const char* folder, ZipLayout layout, Error* error)
{
    Zip zip = {.file = file_create(path, error), .layout = layout};
    bool written = zip.file && disk_walk(folder, add_entry, &zip, error) && finish(&zip, error);
    if (written)
        written = file_finish(zip.file, error);
    else
        file_abandon(zip.file);
    buffer_free(&zip.directory);
    buffer_free(&zip.contents);
    buffer_free(&zip.deflated);
    buffer_free(&zip.header);
    return written;
}
