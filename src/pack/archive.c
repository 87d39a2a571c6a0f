// Finds names among an archive's entries.
#include "pack/archive.h"

#include <string.h>

size_t archive_seek(const ArchiveEntries* entries, const char* name)
{
    size_t low = 0;
    size_t high = entries->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(entries->items[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const ArchiveEntry* archive_find(const ArchiveEntries* entries, const char* name)
{
    size_t index = archive_seek(entries, name);
    bool found = index < entries->count && strcmp(entries->items[index].name, name) == 0;
    return found ? &entries->items[index] : NULL;
}

bool archive_is_simple_name(const char* name)
{
    do {
        size_t length = strcspn(name, "/\\");
        if (name[length] == '\\' || (length <= 2 && strspn(name, ".") == length))
            return false;
        name += length + (name[length] == '/');
    } while (*name);
    return true;
}
