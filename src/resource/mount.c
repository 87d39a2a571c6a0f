// Reads from a mount: from its bundle if it has one, and then from its loose files.
#include "resource/mount.h"

#include "platform/file.h"
#include "resource/pack_files.h"
#include "resource/path.h"

#include <string.h>

Mount* mount_retain(Mount* mount)
{
    if (mount)
        mount->references++;
    return mount;
}

void mount_release(Mount* mount)
{
    while (mount && --mount->references == 0) {
        Mount* lender = mount->lender;
        if (mount->bundle && !lender)
            mount->bundle->close(mount->bundle);
        memory_free(mount->label);
        memory_free(mount->folder);
        memory_free(mount->prefix);
        memory_free(mount);
        mount = lender;
    }
}

static Lookup out_of_memory(Error* error)
{
    error_out_of_memory(error);
    return LOOKUP_FAILED;
}

static bool starts_with(const char* text, const char* start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static bool find_loose_spelling(const Mount* mount, const char* name, Buffer* spelling)
{
    return file_find_spelling(mount->folder, name, spelling) && strcmp(spelling->data, name) != 0;
}

bool mount_find_other_spelling(const Mount* mount, const char* name, Buffer* spelling)
{
    size_t skip = strlen(mount->prefix);
    for (size_t i = 0; mount->bundle && i < mount->bundle->entries->count; i++) {
        const char* other = mount->bundle->entries->items[i].name;
        if (strncmp(other, mount->prefix, skip) == 0 && file_names_match(other + skip, name) &&
            strcmp(other + skip, name) != 0) {
            buffer_print(spelling, other + skip);
            return !spelling->failed;
        }
    }
    return find_loose_spelling(mount, name, spelling);
}

/// A wrong case must fail on every system, or the game would break on its first move to Linux.
static bool is_misspelt(const Mount* mount, const char* name)
{
    Buffer spelling = {0};
    bool misspelt = file_names_ignore_case() && find_loose_spelling(mount, name, &spelling);
    buffer_free(&spelling);
    return misspelt;
}

/// A packed folder answers to the names that it had before, which its pack's files are not among.
static bool is_hidden(const Mount* mount, const char* name)
{
    return mount->bundle && !mount->lender && pack_files_include(name);
}

static bool read_entry(Bundle* bundle, const ArchiveEntry* entry, Buffer* contents, Error* error)
{
    if (entry->size > FILE_MAX_SIZE)
        return error_set(error, "it is 4 GiB or larger");
    char* bytes = buffer_extend(contents, (size_t)entry->size);
    if (!bytes)
        return error_out_of_memory(error);
    if (bundle->read(bundle, entry, bytes, error))
        return true;
    contents->size -= (size_t)entry->size;
    *bytes = '\0';
    return false;
}

Lookup mount_read_bundled(const Mount* mount, const char* name, Buffer* contents, Error* error)
{
    if (!mount->bundle || !*name)
        return LOOKUP_ABSENT;
    Buffer whole = {0};
    if (*mount->prefix)
        buffer_printf(&whole, "%s%s", mount->prefix, name);
    if (whole.failed)
        return out_of_memory(error);
    const ArchiveEntry* entry =
        archive_find(mount->bundle->entries, whole.data ? whole.data : name);
    buffer_free(&whole);

    if (!entry)
        return LOOKUP_ABSENT;
    if (!contents || read_entry(mount->bundle, entry, contents, error))
        return LOOKUP_FOUND;
    error_set(error, "cannot read \"%s\" from %s: %s", name, mount->label, error->message);
    return LOOKUP_FAILED;
}

Lookup mount_read(const Mount* mount, const char* name, Buffer* contents, Error* error)
{
    Lookup lookup = mount_read_bundled(mount, name, contents, error);
    if (lookup != LOOKUP_ABSENT || is_hidden(mount, name))
        return lookup;

    Buffer path = {0};
    buffer_printf(&path, "%s/%s", mount->folder, name);
    if (path.failed)
        return out_of_memory(error);
    if (file_get_kind(path.data) == FILE_REGULAR && !is_misspelt(mount, name))
        lookup = !contents || file_read(path.data, contents, error) ? LOOKUP_FOUND : LOOKUP_FAILED;
    buffer_free(&path);
    return lookup;
}

/// Appends the first part of `rest`, unless it is `*previous`, and then makes it that.
static void append_first_part(Buffer* names, const char* rest, const char** previous)
{
    size_t length = strcspn(rest, "/");
    length += rest[length] == '/';
    if (length == 0 || strncmp(rest, *previous, length) == 0)
        return;
    buffer_append(names, rest, length);
    buffer_append(names, "", 1);
    *previous = rest;
}

/// With NULL for `names`, only looks for the folder.
static Lookup list_bundled(const Mount* mount, const char* folder, size_t length, Buffer* names)
{
    if (!mount->bundle)
        return LOOKUP_ABSENT;
    Buffer start = {0};
    buffer_printf(&start, "%s%.*s%s", mount->prefix, (int)length, folder, length ? "/" : "");
    if (start.failed)
        return LOOKUP_FAILED;

    const ArchiveEntries* entries = mount->bundle->entries;
    const char* previous = "";
    Lookup lookup = length ? LOOKUP_ABSENT : LOOKUP_FOUND;
    for (size_t i = archive_seek(entries, start.data);
         i < entries->count && starts_with(entries->items[i].name, start.data); i++) {
        lookup = LOOKUP_FOUND;
        if (!names)
            break;
        append_first_part(names, entries->items[i].name + start.size, &previous);
    }
    buffer_free(&start);
    return lookup;
}

Lookup mount_find_bundled_folder(const Mount* mount, const char* name, size_t length)
{
    return list_bundled(mount, name, length, NULL);
}

/// Appends those of the things in the folder at `path` that a load or a listing could ask for.
static bool list_loose(const Mount* mount, const char* path, bool is_top, Buffer* names,
                       Error* error)
{
    Buffer found = {0};
    Buffer child = {0};
    bool listed = file_list(path, &found, error);
    for (size_t at = 0; listed && at < found.size; at += strlen(found.data + at) + 1) {
        const char* name = found.data + at;
        buffer_clear(&child);
        buffer_printf(&child, "%s/%s", path, name);
        listed = !child.failed || error_out_of_memory(error);
        FileKind kind = listed ? file_get_kind(child.data) : FILE_MISSING;
        if (strchr(name, '\\') || path_is_temporary(name))
            continue;
        if (kind == FILE_FOLDER || (kind == FILE_REGULAR && !(is_top && is_hidden(mount, name))))
            buffer_printf(names, "%s%s%c", name, kind == FILE_FOLDER ? "/" : "", '\0');
    }
    buffer_free(&child);
    buffer_free(&found);
    return listed;
}

Lookup mount_list(const Mount* mount, const char* folder, Buffer* names, Error* error)
{
    Lookup lookup = list_bundled(mount, folder, strlen(folder), names);
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", mount->folder, folder);
    if (lookup == LOOKUP_FAILED || path.failed)
        lookup = out_of_memory(error);
    else if (file_get_kind(path.data) == FILE_FOLDER && !is_misspelt(mount, folder))
        lookup =
            list_loose(mount, path.data, !*folder, names, error) ? LOOKUP_FOUND : LOOKUP_FAILED;
    buffer_free(&path);
    return names->failed ? out_of_memory(error) : lookup;
}
