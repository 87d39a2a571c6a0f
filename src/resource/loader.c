// The queue of asynchronous loads, and its worker threads.
#include "resource/loader.h"

#include "platform/file.h"
#include "platform/journal.h"
#include "platform/settings.h"

#include <string.h>

static void read_file(void* userdata)
{
    Request* request = userdata;
    buffer_clear(&request->contents);
    request->succeeded =
        mount_stack_read(&request->stack, request->path, &request->contents, &request->error);
}

/// Decodes a request whose file has been read. The monitor is taken, and kept.
static void finish(Loader* loader, Request* request)
{
    if (request->succeeded && loader->decode)
        loader->decode(request);
    monitor_lock(loader->monitor);
    request->done = true;
    for (; loader->unfinished && loader->unfinished->done; loader->finished++)
        loader->unfinished = loader->unfinished->next;
    monitor_wake_all(loader->monitor);
}

/// Reads the first unread request. The monitor is held before and after, but not meanwhile.
static void read_next(Loader* loader)
{
    Request* request = loader->unread;
    loader->unread = request->next;
    monitor_unlock(loader->monitor);
    read_file(request);
    finish(loader, request);
}

/// With no workers: reads those from `first` on whose files are at hand, as all are but in a
/// browser. The monitor is held before and after.
static void read_arrived(Loader* loader, Request* first)
{
    loader->unread = NULL;
    for (Request* request = first; request; request = request->next) {
        if (!request->done && file_try(read_file, request)) {
            monitor_unlock(loader->monitor);
            finish(loader, request);
        }
    }
}

static int work(void* userdata)
{
    Loader* loader = userdata;
    monitor_lock(loader->monitor);
    while (!loader->stopping) {
        if (loader->unread)
            read_next(loader);
        else
            monitor_wait(loader->monitor);
    }
    monitor_unlock(loader->monitor);
    return 0;
}

static bool start(Loader* loader)
{
    loader->monitor = monitor_create();
    if (!loader->monitor)
        return false;

    Settings settings;
    Error ignored; // A bad variable is for backend_init to report.
    settings_read(&settings, &ignored);
    // A replay, or a run with a fixed dt, has to repeat exactly, however fast the disk is.
    loader->waits = settings.fixed_dt > 0 || journal_is_replaying();
    uint32_t count = loader->decode ? LOADER_MOST_WORKERS : 1;
    for (uint32_t i = 0; i < count && i + 1 != settings.threads; i++)
        loader->workers[i] = thread_start("natiny loader", work, loader);
    return true;
}

static Request* create_request(const MountStack* stack, const char* path, Error* error)
{
    Request* request = memory_zeroed(1, sizeof *request);
    if (request)
        request->path = memory_copy(path, strlen(path));
    if (!request || !request->path)
        error_out_of_memory(error);
    else if (mount_stack_copy(stack, &request->stack, error))
        return request;

    loader_free_request(request);
    return NULL;
}

void loader_free_request(Request* request)
{
    if (!request)
        return;
    mount_stack_free(&request->stack);
    buffer_free(&request->contents);
    memory_free(request->path);
    memory_free(request);
}

bool loader_submit(Loader* loader, const MountStack* stack, const char* path,
                   natiny_resource_async_cb callback, void* userdata, Error* error)
{
    if (!loader->monitor && !start(loader))
        return error_out_of_memory(error);
    Request* request = create_request(stack, path, error);
    if (!request)
        return false;
    request->callback = callback;
    request->userdata = userdata;

    monitor_lock(loader->monitor);
    *(loader->oldest ? &loader->newest->next : &loader->oldest) = request;
    loader->newest = request;
    if (!loader->unread)
        loader->unread = request;
    if (!loader->unfinished)
        loader->unfinished = request;
    if (loader->workers[0])
        monitor_wake_all(loader->monitor);
    else if (loader->waits)
        read_next(loader);
    else
        read_arrived(loader, request);
    monitor_unlock(loader->monitor);
    return true;
}

size_t loader_count_finished(Loader* loader)
{
    if (!loader->monitor)
        return 0;
    monitor_lock(loader->monitor);
    if (!loader->workers[0])
        read_arrived(loader, loader->unfinished);
    while (loader->waits && loader->unfinished)
        monitor_wait(loader->monitor);
    size_t count = loader->finished;
    monitor_unlock(loader->monitor);
    return count;
}

Request* loader_take(Loader* loader)
{
    monitor_lock(loader->monitor);
    Request* request = loader->oldest;
    loader->oldest = request->next;
    loader->finished--;
    monitor_unlock(loader->monitor);
    return request;
}

void loader_stop(Loader* loader)
{
    if (loader->monitor) {
        monitor_lock(loader->monitor);
        loader->stopping = true;
        monitor_wake_all(loader->monitor);
        monitor_unlock(loader->monitor);
    }
    for (size_t i = 0; i < LOADER_MOST_WORKERS; i++)
        if (loader->workers[i])
            thread_join(loader->workers[i]);
    while (loader->oldest) {
        Request* request = loader->oldest;
        loader->oldest = request->next;
        loader_free_request(request);
    }
    monitor_destroy(loader->monitor);
    *loader = (Loader){.decode = loader->decode};
}
