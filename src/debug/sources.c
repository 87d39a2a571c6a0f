// Keeps the list of sources and origins, and notices saves.
#include "debug/sources.h"

#include "platform/clock.h"
#include "platform/watch.h"
#include "resource/mount_stack.h"
#include "resource/origin.h"

#include <string.h>

enum { BUCKETS = 1024, MOST_PARTS = 256 };

/// Seconds between looks. A file must be the same at two in a row, lest half a save be read.
static const double look_interval = 0.04;

static struct {
    Source* first;
    Source* last;
    Source* buckets[BUCKETS];
    ARRAY(Origin) origins[HANDLE_KIND_END]; ///< By each object's place in its pool.
    Sources parts;                          ///< Read since the latest whole file.
    bool watched;
    double last_look;
} sources;

/// Returns the version of the file that is there.
static uint64_t find_place(Source* source)
{
    Buffer place = {0};
    if (mount_stack_find_file(resource_get_stack(), source->path, &place)) {
        memory_free(source->place);
        source->place = memory_copy(buffer_text(&place), place.size);
    }
    buffer_free(&place);
    return source->place ? watch_get_version(source->place) : 0;
}

static void take_version(Source* source)
{
    source->version = source->sighted = find_place(source);
}

Source* sources_add(const char* path)
{
    size_t length = strlen(path);
    Source** bucket = &sources.buckets[hash_bytes(path, length) % BUCKETS];
    for (Source* known = *bucket; known; known = known->same_hash)
        if (strcmp(known->path, path) == 0)
            return known;

    Source* source = memory_zeroed(1, sizeof *source + length + 1);
    if (!source)
        return NULL;
    memcpy(source->path, path, length + 1);
    source->same_hash = *bucket;
    *bucket = source;
    *(sources.last ? &sources.last->next : &sources.first) = source;
    sources.last = source;
    if (sources.watched)
        take_version(source);
    return source;
}

Source* sources_first(void)
{
    return sources.first;
}

void sources_set_watched(bool watched)
{
    sources.watched = watched;
    for (Source* source = sources.first; source && watched; source = source->next)
        if (!source->place)
            take_version(source);
}

bool sources_look(void)
{
    if (clock_now() - sources.last_look < look_interval)
        return false;
    sources.last_look = clock_now();

    bool any = false;
    for (Source* source = sources.first; source; source = source->next) {
        // A file that was never there may appear in any mount. One that has gone may be in the
        // middle of a save by renaming.
        uint64_t version = source->version && source->place ? watch_get_version(source->place)
                                                            : find_place(source);
        source->changed = version && version == source->sighted && version != source->version;
        source->sighted = version;
        if (source->changed)
            source->version = version;
        any |= source->changed;
    }
    return any;
}

// ---- Origins

static void add_once(Sources* list, Source* source)
{
    if (!source || list->count == MOST_PARTS)
        return;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == source)
            return;
    (void)array_push(list, source);
}

static void note_reading(const char* path, bool part)
{
    Source* source = sources_add(path);
    if (part)
        add_once(&sources.parts, source);
    else
        sources.parts.count = 0;
}

void sources_add_parts(Origin* origin)
{
    for (size_t i = 0; i < sources.parts.count; i++)
        add_once(&origin->parts, sources.parts.items[i]);
    sources.parts.count = 0;
}

static void note_made(Handle object, const char* path)
{
    HandleKind kind = handle_get_kind(object);
    size_t index = pool_index(pool_of_kind(kind), object);
    while (sources.origins[kind].count <= index)
        if (!array_push(&sources.origins[kind], (Origin){0}))
            return;

    Origin* origin = &sources.origins[kind].items[index];
    origin->object = object;
    origin->source = path ? sources_add(path) : NULL;
    origin->parts.count = 0;
    sources_add_parts(origin);
}

Origin* sources_find_origin(Handle object)
{
    HandleKind kind = handle_get_kind(object);
    size_t index = pool_index(pool_of_kind(kind), object);
    Origin* origin =
        index < sources.origins[kind].count ? &sources.origins[kind].items[index] : NULL;
    return origin && origin->object == object && origin->source ? origin : NULL;
}

void sources_start(void)
{
    static const OriginObserver observer = {note_reading, note_made};
    origin_observe(&observer);
}

void sources_clear(void)
{
    for (Source *source = sources.first, *next; source; source = next) {
        next = source->next;
        memory_free(source->place);
        memory_free(source->fault);
        memory_free(source);
    }
    for (size_t kind = 0; kind < HANDLE_KIND_END; kind++) {
        for (size_t i = 0; i < sources.origins[kind].count; i++)
            array_free(&sources.origins[kind].items[i].parts);
        array_free(&sources.origins[kind]);
    }
    array_free(&sources.parts);
    bool watched = sources.watched;
    memset(&sources, 0, sizeof sources);
    sources.watched = watched;
}
