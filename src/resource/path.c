// Paths as text.
#include "resource/path.h"

#include "platform/file.h"

#include <string.h>

static const char separators[] = "/\\";

void path_append(Buffer* buffer, const char* path)
{
    size_t length = strlen(path);
    char* added = buffer_extend(buffer, length);
    for (size_t i = 0; added && i < length; i++)
        added[i] = (char)(path[i] == '\\' ? '/' : path[i]);
}

/// Removes the last part, and the slash before it, from what follows `start`.
static void drop_part(Buffer* buffer, size_t start)
{
    buffer_shorten(buffer, start + path_parent_length(buffer->data + start));
}

void path_simplify(Buffer* buffer, const char* path)
{
    // Two slashes at the start name a network share on Windows.
    buffer_append(buffer, "//", MIN(strspn(path, separators), 2));
    size_t start = buffer->size;
    size_t depth = 0; // How many parts a ".." could cancel.

    for (size_t length = 0; *path && !buffer->failed; path += length) {
        path += strspn(path, separators);
        length = strcspn(path, separators);
        bool up = length == 2 && path[0] == '.' && path[1] == '.';
        if (length == 0 || (length == 1 && path[0] == '.'))
            continue;

        if (up && depth > 0) {
            drop_part(buffer, start);
            depth--;
        } else {
            buffer_print(buffer, buffer->size > start ? "/" : "");
            buffer_append(buffer, path, length);
            depth += !up;
        }
    }
}

bool path_is_inside(const char* path)
{
    return !file_is_absolute(path) && !path_after(path, "..");
}

const char* path_after(const char* path, const char* folder)
{
    size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0)
        return NULL;
    return path[length] == '/' ? path + length + 1 : path[length] ? NULL : path + length;
}

size_t path_parent_length(const char* path)
{
    const char* slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) : 0;
}

bool path_is_temporary(const char* name)
{
    const char* extension = strrchr(name, '.');
    return strncmp(name, ".natiny-", strlen(".natiny-")) == 0 && strcmp(extension, ".tmp") == 0;
}
