// Reads a zip from its file, or from memory if that file is inside a pack.
#include "base/thread.h"
#include "pack/zip.h"
#include "platform/file.h"
#include "resource/bundle.h"

#include <string.h>

typedef struct {
    Bundle bundle;
    Zip* zip;
    Monitor* monitor; ///< Guards `file`.
    FileReader* file; ///< NULL if the zip is in `bytes`.
    Buffer bytes;
} ZipBundle;

static bool read_source(void* userdata, uint64_t position, void* bytes, size_t size, Error* error)
{
    ZipBundle* owner = userdata;
    if (!owner->file) {
        memcpy(bytes, buffer_text(&owner->bytes) + position, size);
        return true;
    }
    monitor_lock(owner->monitor);
    bool read = file_read_at(owner->file, position, bytes, size, error);
    monitor_unlock(owner->monitor);
    return read;
}

static bool read_entry(Bundle* bundle, const ArchiveEntry* entry, void* bytes, Error* error)
{
    return zip_read(((ZipBundle*)bundle)->zip, entry, bytes, error);
}

static void close_zip(Bundle* bundle)
{
    ZipBundle* owner = (ZipBundle*)bundle;
    zip_close(owner->zip);
    monitor_destroy(owner->monitor);
    file_close(owner->file);
    buffer_free(&owner->bytes);
    memory_free(owner);
}

/// Takes over `file` and `bytes`.
static Bundle* open_zip(FileReader* file, Buffer bytes, uint64_t size, Error* error)
{
    ZipBundle* owner = memory_alloc(sizeof *owner);
    if (!owner) {
        file_close(file);
        buffer_free(&bytes);
        error_out_of_memory(error);
        return NULL;
    }
    *owner = (ZipBundle){.monitor = monitor_create(), .file = file, .bytes = bytes};
    if (owner->monitor || error_out_of_memory(error))
        owner->zip = zip_open((ArchiveSource){read_source, owner}, size, error);
    if (!owner->zip) {
        close_zip(&owner->bundle);
        return NULL;
    }
    owner->bundle = (Bundle){zip_get_entries(owner->zip), read_entry, close_zip};
    return &owner->bundle;
}

Bundle* bundle_open_zip(const char* path, Error* error)
{
    uint64_t size;
    FileReader* file = file_open(path, &size, error);
    return file ? open_zip(file, (Buffer){0}, size, error) : NULL;
}

Bundle* bundle_open_zip_bytes(Buffer* bytes, Error* error)
{
    Buffer taken = *bytes;
    *bytes = (Buffer){0};
    return open_zip(NULL, taken, taken.size, error);
}
