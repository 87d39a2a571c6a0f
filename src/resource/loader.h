// Reads files on worker threads, and hands them back in order. A zeroed Loader is ready to use.
#pragma once

#include "base/thread.h"
#include "natiny/resource.h"
#include "resource/mount_stack.h"

typedef struct Request Request;

struct Request {
    Request* next;
    char* path;
    MountStack stack; ///< The mounts as they were when the request was made.
    natiny_resource_async_cb callback;
    void* userdata;

    bool done;
    bool succeeded;
    Buffer contents;
    Error error;
};

enum { LOADER_MOST_WORKERS = 4 };

typedef struct {
    /// NULL, or more work on each file that was read, which may fail the request. It runs on the
    /// workers, and a loader that has it gets several of them.
    void (*decode)(Request* request);
    bool waits; ///< Whether every request is to be ready by the next frame.
    Thread* workers[LOADER_MOST_WORKERS]; ///< With none, requests are read as they are made.
    Monitor* monitor; ///< NULL until the first request. Guards what follows, and each `next`.
    Request* oldest;
    Request* newest;
    Request* unread;     ///< The first that no thread has begun.
    Request* unfinished; ///< The first that is not done; all before it are.
    size_t finished;
    bool stopping;
} Loader;

/// Queues a load. Fails only if it cannot be queued; a missing file is reported in the request.
bool loader_submit(Loader* loader, const MountStack* stack, const char* path,
                   natiny_resource_async_cb callback, void* userdata, Error* error);

/// Returns how many requests loader_take can give now.
size_t loader_count_finished(Loader* loader);

/// Removes the oldest request, which must be finished. The caller frees it.
Request* loader_take(Loader* loader);

void loader_free_request(Request* request);

/// Stops the workers and drops every request. The loader can be used again.
void loader_stop(Loader* loader);
