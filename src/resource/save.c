// The user's folder of saves, and the frame around each that docs/pack-format.md describes.
// A replay reads the saves as they were when it was recorded, and changes none.
#include "resource/save.h"

#include "base/log.h"
#include "natiny/save.h"
#include "platform/file.h"
#include "platform/journal.h"
#include "resource/mount_stack.h"
#include "resource/path.h"
#include "resource/resource.h"

#include <string.h>

enum { SAVE_VERSION = 1, MAGIC_SIZE = 8, HEADER_SIZE = MAGIC_SIZE + 8, CHECKSUM_SIZE = 8 };

static const char magic[] = "NatinySv";

/// Empty until the game is named. It is not allocated, so that no shutdown has to free it.
static char save_folder[4096];

/// The saves, as the plain files of a stack with no mounts.
static const MountStack saves = {.plain_root = save_folder};

/// Windows opens a device for these, whatever the extension.
static bool is_device(const char* part)
{
    static const char* const devices[] = {"con", "prn", "aux", "nul", "com1", "lpt1"};
    char stem[5] = "";
    size_t length = strcspn(part, "./");
    if (length >= sizeof stem)
        return false;
    memcpy(stem, part, length);
    if (stem[3] >= '1' && stem[3] <= '9')
        stem[3] = '1';
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (file_names_match(stem, devices[i]))
            return true;
    return false;
}

/// The rules are those of Windows on every system, so that a game learns of them at once.
static bool is_portable(const char* name)
{
    for (const char* part = name; *part;) {
        size_t length = strcspn(part, "/");
        if (length == 0 || strchr(". ", part[length - 1]) || is_device(part))
            return false;
        for (size_t i = 0; i < length; i++)
            if ((uint8_t)part[i] < ' ' || strchr("<>:\"|?*\\", part[i]))
                return false;
        part += length + (part[length] == '/');
    }
    return true;
}

static bool check_named(Error* error)
{
    return *save_folder || error_set(error, "the game has no name yet; call save.set_game first");
}

/// Fills the empty `path` with that of a save or, if `is_folder`, of a folder of them.
static bool find_path(const char* name, bool is_folder, Buffer* path, Error* error)
{
    if (!name)
        return error_set(error, "the name is NULL");
    if (!check_named(error))
        return false;
    buffer_printf(path, "%s/", save_folder);
    size_t start = path->size;
    path_simplify(path, name);
    if (path->failed)
        return error_out_of_memory(error);
    return ((is_folder || path->size > start) && is_portable(path->data + start)) ||
           error_set(error, "\"%s\" leaves the saves' folder, or is not a name on every system",
                     name);
}

/// Returns the part of find_path's result that is the simplified name.
static const char* name_in(const Buffer* path)
{
    return path->data + strlen(save_folder) + 1;
}

bool save_check_name(const char* name, Error* error)
{
    Buffer path = {0};
    bool allowed = find_path(name, false, &path, error);
    buffer_free(&path);
    return allowed;
}

static bool observe_outcome(bool succeeded, Error* error)
{
    if (journal_is_replaying())
        error_set(error, "it failed when this run was recorded");
    return journal_observe_success(NOTE_SAVE, succeeded);
}

static bool store(const char* path, const Buffer* file, Error* error)
{
    return observe_outcome(
        journal_is_replaying() ||
            (file_make_parent(path, error) && file_write(path, file->data, file->size, error)),
        error);
}

bool save_write(const char* name, SaveKind kind, const void* contents, size_t size, Error* error)
{
    if (size > FILE_MAX_SIZE - HEADER_SIZE - CHECKSUM_SIZE)
        return error_set(error, "the save would be 4 GiB or larger");
    Buffer file = {0};
    buffer_print(&file, magic);
    archive_put(&file, SAVE_VERSION, 4);
    archive_put(&file, kind, 4);
    buffer_append(&file, contents, size);
    archive_put(&file, hash_bytes(file.data, file.size), CHECKSUM_SIZE);

    Buffer path = {0};
    bool written = (!file.failed || error_out_of_memory(error)) &&
                   find_path(name, false, &path, error) && store(path.data, &file, error);
    buffer_free(&path);
    buffer_free(&file);
    return written;
}

static bool unwrap(Save* save, const char* path, Error* error)
{
    const uint8_t* start = (const uint8_t*)save->file.data;
    size_t size = save->file.size;
    if (size < HEADER_SIZE + CHECKSUM_SIZE || memcmp(start, magic, MAGIC_SIZE) != 0)
        return error_set(error, "\"%s\" is damaged, or is not a save", path);
    const uint8_t* cursor = start + size - CHECKSUM_SIZE;
    if (archive_take(&cursor, CHECKSUM_SIZE) != hash_bytes(start, size - CHECKSUM_SIZE))
        return error_set(error, "\"%s\" is damaged", path);

    cursor = start + MAGIC_SIZE;
    uint64_t version = archive_take(&cursor, 4);
    uint64_t kind = archive_take(&cursor, 4);
    if (version != SAVE_VERSION || kind > SAVE_LUA_VALUE)
        return error_set(error, "\"%s\" was saved by a newer Natiny", path);
    save->kind = (SaveKind)kind;
    save->contents = cursor;
    save->size = size - HEADER_SIZE - CHECKSUM_SIZE;
    return true;
}

static bool fetch(const char* name, Save* save, Error* error)
{
    bool present = mount_stack_look(&saves, name, error) != LOOKUP_ABSENT;
    save->missing = !journal_observe_success(NOTE_SAVE, present);
    bool read = mount_stack_read(&saves, name, &save->file, error);
    journal_observe_bytes(NOTE_SAVE, &save->file);
    return observe_outcome(read, error);
}

bool save_read(const char* name, Save* save, Error* error)
{
    Buffer path = {0};
    bool read = find_path(name, false, &path, error) && fetch(name_in(&path), save, error) &&
                unwrap(save, path.data, error);
    buffer_free(&path);
    return read;
}

bool natiny_save_set_game(const char* name)
{
    if (!name)
        return log_error(__func__, "the name is NULL");
    if (!*name || strchr(name, '/') || !is_portable(name))
        return log_error(__func__, "\"%s\" is not a name that a folder can have on every system",
                         name);

    Buffer found = {0};
    Buffer folder = {0};
    Error error;
    bool set = file_get_user_folder(name, &found, &error);
    path_simplify(&folder, buffer_text(&found));
    set = set && (!folder.failed || error_out_of_memory(&error)) &&
          (folder.size < sizeof save_folder || error_set(&error, "the folder's path is too long"));
    if (set)
        memcpy(save_folder, buffer_text(&folder), folder.size + 1);
    buffer_free(&folder);
    buffer_free(&found);
    return set || log_error(__func__, "%s", error.message);
}

const char* natiny_save_get_folder(void)
{
    Error error;
    if (check_named(&error) && file_make_folders(save_folder, &error))
        return save_folder;
    log_error(__func__, "%s", error.message);
    return NULL;
}

bool natiny_save_write(const char* name, const void* data, uint32_t size)
{
    if (!data && size > 0)
        return log_error(__func__, "the data is NULL");
    Error error;
    return save_write(name, SAVE_BYTES, data, size, &error) ||
           log_error(__func__, "%s", error.message);
}

uint32_t natiny_save_read(const char* name, void* data, uint32_t capacity)
{
    Save save = {0};
    Error error;
    bool read = save_read(name, &save, &error) &&
                (save.kind == SAVE_BYTES || error_set(&error, "\"%s\" holds a Lua value", name));
    if (read && data)
        memcpy(data, save.contents, MIN(save.size, capacity));
    else if (!read && !save.missing)
        log_error(__func__, "%s", error.message);
    buffer_free(&save.file);
    return read ? (uint32_t)save.size : 0;
}

bool natiny_save_exists(const char* name)
{
    Buffer path = {0};
    Error error;
    Lookup lookup = LOOKUP_FAILED;
    if (find_path(name, false, &path, &error))
        lookup = mount_stack_look(&saves, name_in(&path), &error);
    buffer_free(&path);
    return lookup == LOOKUP_FAILED ? log_error(__func__, "%s", error.message)
                                   : journal_observe_success(NOTE_SAVE, lookup == LOOKUP_FOUND);
}

bool natiny_save_remove(const char* name)
{
    Buffer path = {0};
    Error error;
    bool removed =
        find_path(name, false, &path, &error) &&
        observe_outcome(journal_is_replaying() || file_remove(path.data, &error), &error);
    buffer_free(&path);
    return removed || log_error(__func__, "%s", error.message);
}

bool natiny_save_list(const char* folder, natiny_resource_list_fn callback, void* userdata)
{
    if (!callback)
        return log_error(__func__, "the callback is NULL");
    Buffer path = {0};
    Buffer names = {0};
    Error error;
    bool listed = find_path(folder, true, &path, &error) &&
                  observe_outcome(mount_stack_list(&saves, name_in(&path), &names, &error), &error);
    journal_observe_bytes(NOTE_SAVE, &names);
    for (size_t at = 0; listed && at < names.size; at += strlen(names.data + at) + 1)
        callback(names.data + at, userdata);
    buffer_free(&names);
    buffer_free(&path);
    return listed || log_error(__func__, "%s", error.message);
}
