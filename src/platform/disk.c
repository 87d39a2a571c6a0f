// Walks and copies trees of files, the same way on every system.
#include "platform/disk.h"

#include "base/array.h"
#include "platform/file.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST_FOLDER = 128 };

typedef struct {
    Buffer path;
    size_t name_start;
    DiskVisitor* visit;
    void* userdata;
    Buffer ancestors; ///< The paths of the folders being walked, each with a zero byte after it.
    size_t depth;
} Walk;

static int compare_names(const void* a, const void* b)
{
    return strcmp(*(const char* const*)a, *(const char* const*)b);
}

bool disk_sort_names(Buffer* names)
{
    ARRAY(const char*) order = {0};
    Buffer sorted = {0};
    for (size_t at = 0; at < names->size && !sorted.failed; at += strlen(names->data + at) + 1)
        sorted.failed = !array_push(&order, names->data + at);
    if (order.count > 1)
        qsort((void*)order.items, order.count, sizeof *order.items, compare_names);
    for (size_t i = 0; i < order.count; i++)
        if (i == 0 || strcmp(order.items[i - 1], order.items[i]) != 0)
            buffer_append(&sorted, order.items[i], strlen(order.items[i]) + 1);

    array_free(&order);
    buffer_free(names);
    *names = sorted;
    return !sorted.failed;
}

static bool walk_folder(Walk* walk, Error* error);

static bool walk_child(Walk* walk, const char* leaf, Error* error)
{
    buffer_printf(&walk->path, "/%s", leaf);
    if (walk->path.failed)
        return error_out_of_memory(error);

    DiskEntry entry = {walk->path.data, walk->path.data + walk->name_start, leaf};
    entry.kind = file_get_size(entry.path, &entry.size);
    DiskStep step = walk->visit(&entry, walk->userdata, error);
    if (step == DISK_CONTINUE && entry.kind == FILE_FOLDER)
        return walk_folder(walk, error);
    return step != DISK_FAIL;
}

static bool enter(Walk* walk, Error* error)
{
    const char* path = walk->path.data;
    Buffer* ancestors = &walk->ancestors;
    if (walk->depth == DEEPEST_FOLDER)
        return error_set(error, "folders are nested more than %d deep", DEEPEST_FOLDER);
    for (size_t at = 0; at < ancestors->size; at += strlen(ancestors->data + at) + 1)
        if (file_is_same(path, ancestors->data + at))
            return error_set(error, "\"%s\" is a link to a folder that it is in", path);
    walk->depth++;
    buffer_append(ancestors, path, walk->path.size + 1);
    return !ancestors->failed || error_out_of_memory(error);
}

static bool walk_folder(Walk* walk, Error* error)
{
    size_t ancestors_size = walk->ancestors.size;
    size_t length = walk->path.size;
    if (!enter(walk, error))
        return false;
    Buffer names = {0};
    bool walked = file_list(walk->path.data, &names, error) &&
                  (disk_sort_names(&names) || error_out_of_memory(error));
    for (size_t at = 0; walked && at < names.size; at += strlen(names.data + at) + 1) {
        walked = walk_child(walk, names.data + at, error);
        buffer_shorten(&walk->path, length);
    }
    buffer_free(&names);
    buffer_shorten(&walk->ancestors, ancestors_size);
    walk->depth--;
    return walked;
}

bool disk_walk(const char* root, DiskVisitor* visit, void* userdata, Error* error)
{
    Walk walk = {.name_start = strlen(root) + 1, .visit = visit, .userdata = userdata};
    buffer_print(&walk.path, root);
    bool walked = walk.path.failed ? error_out_of_memory(error) : walk_folder(&walk, error);
    buffer_free(&walk.path);
    buffer_free(&walk.ancestors);
    return walked;
}

bool disk_is_occupied(const char* path)
{
    FileKind kind = file_get_kind(path);
    if (kind != FILE_FOLDER)
        return kind != FILE_MISSING || disk_is_link(path);
    Buffer names = {0};
    bool empty = file_list(path, &names, &(Error){0}) && names.size == 0;
    buffer_free(&names);
    return !empty;
}

bool disk_contains(const char* folder, const char* path)
{
    size_t length = strlen(folder);
    length -= folder[length - 1] == '/'; // A root.
    return strncmp(folder, path, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

bool disk_copy(const char* path, const char* source, Error* error)
{
    Buffer bytes = {0};
    bool copied = file_read(source, &bytes, error) && file_make_parent(path, error) &&
                  file_write(path, bytes.data, bytes.size, error);
    buffer_free(&bytes);
    return copied;
}
