// Reads from a mounted folder.
#include "resource/mount.h"

#include "base/memory.h"
#include "platform/file.h"

#include <string.h>

static bool check_folder(const char* folder, Error* error)
{
    FileKind kind = file_get_kind(folder);
    if (kind != FILE_FOLDER && kind != FILE_MISSING)
        return error_set(error, "it is a file, not a folder");

    Buffer index = {0};
    buffer_printf(&index, "%s/index.pack", folder);
    bool failed = index.failed;
    bool packed = !failed && file_get_kind(index.data) != FILE_MISSING;
    buffer_free(&index);
    if (packed)
        return error_set(error, "it holds an index.pack, and this version cannot read packs");
    return !failed || error_out_of_memory(error);
}

Mount* mount_open(const char* label, const char* folder, Error* error)
{
    if (!check_folder(folder, error))
        return NULL;

    Mount* mount = memory_alloc(sizeof *mount);
    if (mount) {
        *mount = (Mount){1, memory_copy(label, strlen(label)), memory_copy(folder, strlen(folder))};
        if (mount->label && mount->folder)
            return mount;
    }
    mount_release(mount);
    error_out_of_memory(error);
    return NULL;
}

Mount* mount_retain(Mount* mount)
{
    if (mount)
        mount->references++;
    return mount;
}

void mount_release(Mount* mount)
{
    if (!mount || --mount->references > 0)
        return;
    memory_free(mount->label);
    memory_free(mount->folder);
    memory_free(mount);
}

bool mount_find_other_spelling(const Mount* mount, const char* name, Buffer* spelling)
{
    return file_find_spelling(mount->folder, name, spelling) && strcmp(spelling->data, name) != 0;
}

/// A wrong case must fail on every system, or the game would break on its first move to Linux.
static bool is_misspelt(const Mount* mount, const char* name)
{
    Buffer spelling = {0};
    bool misspelt = file_names_ignore_case() && mount_find_other_spelling(mount, name, &spelling);
    buffer_free(&spelling);
    return misspelt;
}

Lookup mount_read(const Mount* mount, const char* name, Buffer* contents, Error* error)
{
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", mount->folder, name);
    if (path.failed) {
        error_out_of_memory(error);
        return LOOKUP_FAILED;
    }

    Lookup lookup = LOOKUP_ABSENT;
    if (file_get_kind(path.data) == FILE_REGULAR && !is_misspelt(mount, name))
        lookup = !contents || file_read(path.data, contents, error) ? LOOKUP_FOUND : LOOKUP_FAILED;
    buffer_free(&path);
    return lookup;
}
