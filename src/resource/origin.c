// The observer of origins.
#include "resource/origin.h"

#include "resource/resource.h"

static const OriginObserver* current;

void origin_observe(const OriginObserver* observer)
{
    current = observer;
}

void origin_note_reading(const char* path, bool part)
{
    if (current)
        current->reading(path, part);
}

Handle origin_note_path(Handle object, const char* path)
{
    if (current && object)
        current->made(object, path);
    return object;
}

Handle origin_note(Handle object, Handle resource)
{
    const Resource* file = pool_find(pool_of_kind(HANDLE_RESOURCE), resource);
    return file ? origin_note_path(object, file->path) : object;
}
