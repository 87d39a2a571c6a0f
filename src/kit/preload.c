// The queue of preloads.
#include "kit/preload.h"

#include "base/log.h"
#include "platform/journal.h"
#include "resource/origin.h"

/// The bytes that are made into objects before a frame moves on, so that a loading screen stays
/// smooth. It is a size and not a time, so that a replay does the same.
enum { FRAME_WEIGHT = 8 << 20 };

static void decode(Request* request)
{
    Preload* preload = request->userdata;
    preload->weight = request->contents.size;
    if (preload->kind->decode && !preload->kind->decode(preload, request))
        request->succeeded = error_set(&request->error, "cannot decode \"%s\": %s", request->path,
                                       request->error.message);
}

static struct {
    Loader loader;
    Preload* oldest;
    Preload* newest;
    size_t asked, finished; ///< Since the queue was last empty.
} queue = {.loader.decode = decode};

static void fail(PreloadGroup* group)
{
    if (!group->failed)
        error_set(&group->error, "%s", log_get_error());
    group->failed = true;
}

static bool submit(Preload* preload, const char* path, Error* error)
{
    if (!path)
        return error_set(error, "the path is NULL");
    if (!preload)
        return error_out_of_memory(error);
    if (!preload->target.place)
        return error_set(error, "the place for the handle is NULL");
    return loader_submit(&queue.loader, resource_get_stack(), path, NULL, preload, error);
}

void preload_add(PreloadGroup* group, Preload wanted, const char* path)
{
    wanted.group = group;
    wanted.older = group->newest;
    wanted.queued = true;
    Preload* preload = memory_copy(&wanted, sizeof wanted);
    Error error;
    if (!submit(preload, path, &error)) {
        memory_free(preload);
        log_error(wanted.kind->function, "%s", error.message);
        fail(group);
        return;
    }
    group->newest = preload;
    group->waiting++;
    *(queue.oldest ? &queue.newest->later : &queue.oldest) = preload;
    queue.newest = preload;
    queue.asked++;
}

static void leave_queue(void)
{
    Preload* preload = queue.oldest;
    queue.oldest = preload->later;
    queue.finished++;
    if (!queue.oldest)
        queue.asked = queue.finished = 0;
    if (preload->decoded)
        preload->kind->discard(preload->decoded);
    preload->queued = false;
    if (!preload->group)
        memory_free(preload);
}

static void finish(Preload* preload, Request* request)
{
    origin_note_reading(request->path, false);
    if (request->succeeded)
        preload->object = preload->kind->make(preload, request);
    else
        log_error(preload->kind->function, "%s", request->error.message);
    if (!preload->object)
        fail(preload->group);
    preload->group->waiting--;
    preload->group->unassigned++;
}

void preload_update(void)
{
    if (!queue.oldest)
        return;
    queue.loader.waits |= journal_is_replaying();
    size_t ready = journal_observe_count(NOTE_PRELOADS, loader_count_finished(&queue.loader));
    for (size_t weight = 0; ready > 0 && weight < FRAME_WEIGHT; ready--) {
        Request* request = loader_take(&queue.loader);
        if (queue.oldest->group) {
            weight += queue.oldest->weight;
            finish(queue.oldest, request);
        }
        leave_queue();
        loader_free_request(request);
    }
}

float preload_get_progress(void)
{
    return queue.asked ? (float)queue.finished / (float)queue.asked : 1;
}

void preload_assign(PreloadGroup* group)
{
    for (Preload* preload = group->newest; preload && group->unassigned; preload = preload->older) {
        PreloadTarget target = preload->target;
        if (preload->queued || !target.assign)
            continue;
        preload->target.assign = NULL;
        group->unassigned--;
        if (preload->object)
            target.assign(target.place, preload->object);
    }
}

void preload_release(PreloadGroup* group)
{
    for (Preload *preload = group->newest, *older; preload; preload = older) {
        older = preload->older;
        preload->group = NULL;
        Handle object = preload->object; // The game may have destroyed it.
        if (object && pool_find(pool_of_kind(handle_get_kind(object)), object))
            preload->kind->destroy(object);
        if (!preload->queued)
            memory_free(preload);
    }
    *group = (PreloadGroup){0};
}

void preload_stop(void)
{
    loader_stop(&queue.loader);
    while (queue.oldest)
        leave_queue();
}
