// What is done with paths in the same way on every system.
#include "platform/file.h"

#include "base/memory.h"

#include <string.h>

enum { MOST_PARTS = 200 }; ///< Of a path whose folders are made, each in a deeper call.

bool file_make_parent(const char* path, Error* error)
{
    size_t parts = 1;
    for (const char* c = path; *c; c++)
        parts += *c == '/';
    if (parts > MOST_PARTS)
        return error_set(error, "the path \"%.200s...\" has over %d parts", path, MOST_PARTS);

    const char* slash = strrchr(path, '/');
    if (!slash || slash == path)
        return true;
    char* parent = memory_copy(path, (size_t)(slash - path));
    bool made = parent ? file_make_folders(parent, error) : error_out_of_memory(error);
    memory_free(parent);
    return made;
}

/// Returns the name in a list that is `wanted`, or else one that is the same but for case, or "".
static const char* find_in_list(const Buffer* names, const char* wanted)
{
    const char* found = "";
    for (size_t at = 0; at < names->size; at += strlen(names->data + at) + 1) {
        if (strcmp(names->data + at, wanted) == 0)
            return names->data + at;
        if (file_names_match(names->data + at, wanted))
            found = names->data + at;
    }
    return found;
}

bool file_find_spelling(const char* folder, const char* name, Buffer* spelling)
{
    Buffer path = {0};
    Buffer part = {0};
    Buffer names = {0};
    buffer_print(&path, folder);
    size_t name_start = path.size + 1;

    bool found = *name;
    while (found && *name) {
        size_t length = strcspn(name, "/");
        buffer_shorten(&part, 0);
        buffer_shorten(&names, 0);
        buffer_append(&part, name, length);
        name += length + (name[length] == '/');

        buffer_print(&path, "/");
        bool listed = file_list(buffer_text(&path), &names, &(Error){0});
        const char* match = listed ? find_in_list(&names, buffer_text(&part)) : "";
        buffer_print(&path, match);
        found = *match && !path.failed;
    }
    if (found)
        buffer_print(spelling, path.data + name_start);
    spelling->failed |= path.failed || part.failed || names.failed;

    buffer_free(&names);
    buffer_free(&part);
    buffer_free(&path);
    return found && !spelling->failed;
}
