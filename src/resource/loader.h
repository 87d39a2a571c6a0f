// Reads files on a worker thread, and hands them back in order. A zeroed Loader is ready to use.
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

    bool succeeded;
    Buffer contents;
    Error error;
};

typedef struct {
    bool waits;       ///< Whether every request is to be ready by the next frame.
    Thread* worker;   ///< NULL if requests are read as they are made.
    Monitor* monitor; ///< NULL until the first request. Guards what follows, and each `next`.
    Request* oldest;
    Request* newest;
    Request* unread; ///< The first that is not finished; all before it are.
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

/// Stops the worker and drops every request. The loader can be used again.
void loader_stop(Loader* loader);
