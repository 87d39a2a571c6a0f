// Makes things in a hidden folder on their target's disk, and renames them into place.
#include "platform/draft.h"

#include "platform/disk.h"
#include "platform/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// Cuts a resolved path back to the nearest folder above it that exists.
static void climb_to_folder(Buffer* path)
{
    do {
        path->size = (size_t)(strrchr(path->data, '/') - path->data);
        path->data[path->size] = '\0';
    } while (path->size > 0 && file_get_kind(path->data) != FILE_FOLDER);
}

bool draft_begin(Draft* draft, const char* target, Error* error)
{
    if (!disk_resolve(target, &draft->target, error))
        return false;
    draft->fills = file_get_kind(target) == FILE_FOLDER && !disk_is_occupied(target);

    Buffer workshop = {0};
    buffer_print(&workshop, draft->target.data);
    if (!workshop.failed && !draft->fills)
        climb_to_folder(&workshop);
    buffer_print(&workshop, "/.natiny-XXXXXX");
    if (workshop.failed || !mkdtemp(workshop.data)) {
        error_set(error, "cannot make \"%s\": %s", target, strerror(errno));
        buffer_free(&workshop);
        return false;
    }
    draft->workshop = workshop;
    buffer_printf(&draft->path, "%s/new", workshop.data);
    return !draft->path.failed || error_out_of_memory(error);
}

bool draft_write(const Draft* draft, const char* name, const void* bytes, size_t size,
                 bool executable, Error* error)
{
    Buffer path = {0};
    buffer_printf(&path, "%s/%s", draft->path.data, name);
    bool written = path.failed ? error_out_of_memory(error)
                               : disk_append(path.data, bytes, size, executable, error);
    buffer_free(&path);
    return written;
}

static bool move(const char* from, const char* to, Error* error)
{
    return rename(from, to) == 0 ||
           error_set(error, "cannot move \"%s\" to \"%s\": %s", from, to, strerror(errno));
}

static DiskStep move_child(const DiskEntry* entry, void* folder, Error* error)
{
    Buffer to = {0};
    buffer_printf(&to, "%s/%s", (const char*)folder, entry->leaf);
    bool moved = to.failed ? error_out_of_memory(error) : move(entry->path, to.data, error);
    buffer_free(&to);
    return moved ? DISK_SKIP : DISK_FAIL;
}

static bool replace_target(const Draft* draft, Error* error)
{
    Buffer old = {0};
    buffer_printf(&old, "%s/old", draft->workshop.data);
    bool moved =
        old.failed ? error_out_of_memory(error) : move(draft->target.data, old.data, error);
    if (moved && !move(draft->path.data, draft->target.data, error)) {
        rename(old.data, draft->target.data);
        moved = false;
    }
    buffer_free(&old);
    return moved;
}

bool draft_publish(const Draft* draft, bool replace, Error* error)
{
    const char* target = draft->target.data;
    if (draft->fills)
        return disk_walk(draft->path.data, move_child, draft->target.data, error);
    if (!disk_is_occupied(target))
        return disk_make_parents(target, error) && move(draft->path.data, target, error);
    if (!replace)
        return error_set(error, "\"%s\" already exists", target);
    return replace_target(draft, error);
}

void draft_end(Draft* draft)
{
    if (draft->workshop.data)
        disk_remove(draft->workshop.data);
    buffer_free(&draft->path);
    buffer_free(&draft->target);
    buffer_free(&draft->workshop);
}
