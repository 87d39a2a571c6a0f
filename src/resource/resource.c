// The public resource functions, and the state behind them.
#include "resource/resource.h"

#include "base/hooks.h"
#include "base/log.h"
#include "natiny/resource.h"
#include "platform/file.h"
#include "platform/journal.h"
#include "resource/loader.h"
#include "resource/mount_stack.h"
#include "resource/origin.h"
#include "resource/overwritten.h"

#include <string.h>

static struct {
    Pool pool;
    MountStack stack;
    Loader loader;
    size_t due;               ///< Requests still to deliver in this frame.
    const Request* delivered; ///< The one whose callback is running.
} resources = {.pool.kind = HANDLE_RESOURCE};

static void deliver(Request* request)
{
    resources.delivered = request;
    origin_note_reading(request->path, false);
    if (request->succeeded) {
        request->callback(1, (const uint8_t*)request->contents.data,
                          (uint32_t)request->contents.size, request->userdata);
    } else {
        log_error("natiny_resource_load_async", "%s", request->error.message);
        request->callback(0, NULL, 0, request->userdata);
    }
    resources.delivered = NULL;
    loader_free_request(request);
}

/// Loads that a callback starts wait for the next frame, so that a chain of them cannot stall it.
static void deliver_finished(float dt)
{
    (void)dt;
    resources.due = journal_observe_count(NOTE_LOADS, loader_count_finished(&resources.loader));
    while (resources.due > 0) {
        resources.due--;
        deliver(loader_take(&resources.loader));
    }
}

static void join_frame(void)
{
    hooks_set(HOOK_RESOURCES, (Hooks){deliver_finished, natiny_resource_shutdown});
}

static bool check_path(const char* path, const char* function)
{
    return path || log_error(function, "the path is NULL");
}

static void free_resource(Resource* resource)
{
    memory_free(resource->data);
    memory_free(resource->path);
    memory_free(resource);
}

/// Takes over `data`, even on failure. A NULL `data` is an allocation that failed.
static Handle adopt(void* data, size_t size, const char* path, const char* function)
{
    join_frame();
    Resource* resource = memory_alloc(sizeof *resource);
    if (!resource) {
        memory_free(data);
        return log_error(function, "out of memory");
    }
    *resource = (Resource){data, (uint32_t)size, path ? memory_copy(path, strlen(path)) : NULL};

    Handle handle = data && (resource->path || !path) ? pool_add(&resources.pool, resource) : 0;
    if (!handle) {
        free_resource(resource);
        log_error(function, "out of memory");
    }
    return handle;
}

Handle resource_create(const void* bytes, size_t size, const char* path, const char* function)
{
    return adopt(memory_copy(bytes, size), size, path, function);
}

const Resource* resource_get(Handle handle, const char* function, int argument)
{
    return pool_get(&resources.pool, handle, function, argument);
}

const char* resource_name(const Resource* resource)
{
    return resource->path ? resource->path : "(data from memory)";
}

bool resource_read(const char* path, Buffer* contents, Error* error)
{
    origin_note_reading(path, true);
    return mount_stack_read(&resources.stack, path, contents, error);
}

bool resource_write(const char* path, const void* bytes, size_t size, const char* function)
{
    if (!check_path(path, function))
        return false;

    overwritten_note(&resources.stack, path);
    Buffer destination = {0};
    const Mount* shadow = NULL;
    Error error;
    bool written =
        mount_stack_find_destination(&resources.stack, path, &destination, &shadow, &error) &&
        file_write(destination.data, bytes, size, &error);
    buffer_free(&destination);
    if (!written)
        return log_error(function, "%s", error.message);
    if (shadow)
        log_warning(function, "\"%s\" was saved, but a load finds the file of that name in %s/",
                    path, shadow->label);
    return true;
}

MountStack* resource_get_stack(void)
{
    join_frame();
    return &resources.stack;
}

bool resource_set_plain_root(const char* folder, Error* error)
{
    return mount_stack_set_plain_root(&resources.stack, folder, error);
}

void resource_forget_game(void)
{
    natiny_resource_shutdown();
    mount_stack_free(&resources.stack);
}

NatinyResource natiny_resource_load(const char* path)
{
    if (!check_path(path, __func__))
        return 0;

    Buffer contents = {0};
    Error error;
    origin_note_reading(path, false);
    if (overwritten_read(&resources.stack, path, &contents, &error))
        return adopt(contents.data, contents.size, path, __func__);
    buffer_free(&contents);
    return log_error(__func__, "%s", error.message);
}

void natiny_resource_load_async(const char* path, natiny_resource_async_cb callback, void* userdata)
{
    if (!callback) {
        log_error(__func__, "the callback is NULL");
        return;
    }
    join_frame();
    Error error;
    if (check_path(path, __func__) &&
        (loader_submit(&resources.loader, &resources.stack, path, callback, userdata, &error) ||
         log_error(__func__, "cannot load \"%s\": %s", path, error.message)))
        return;

    // Nothing was queued, and the caller may be waiting to free `userdata`.
    callback(0, NULL, 0, userdata);
}

NatinyResource natiny_resource_from_data(const uint8_t* data, uint32_t data_len)
{
    if (!data && data_len > 0)
        return log_error(__func__, "the data is NULL");

    // This is how a callback keeps what was loaded, and later messages should name that file.
    const Request* request = resources.delivered;
    bool is_loaded = request && data && data == (const uint8_t*)request->contents.data;
    return resource_create(data, data_len, is_loaded ? request->path : NULL, __func__);
}

void natiny_resource_destroy(NatinyResource resource)
{
    Resource* found = pool_get(&resources.pool, resource, __func__, 1);
    if (!found)
        return;
    pool_remove(&resources.pool, resource);
    free_resource(found);
}

const uint8_t* natiny_resource_get_data(NatinyResource resource)
{
    const Resource* found = resource_get(resource, __func__, 1);
    return found ? found->data : NULL;
}

uint32_t natiny_resource_get_size(NatinyResource resource)
{
    const Resource* found = resource_get(resource, __func__, 1);
    return found ? found->size : 0;
}

int natiny_resource_save(NatinyResource resource, const char* path)
{
    const Resource* found = resource_get(resource, __func__, 1);
    return found && resource_write(path, found->data, found->size, __func__);
}

bool natiny_resource_exists(const char* path)
{
    if (!check_path(path, __func__))
        return false;
    Error error;
    Lookup lookup = mount_stack_look(&resources.stack, path, &error);
    return lookup == LOOKUP_FAILED ? log_error(__func__, "%s", error.message)
                                   : lookup == LOOKUP_FOUND;
}

bool natiny_resource_list(const char* folder, natiny_resource_list_fn callback, void* userdata)
{
    if (!callback)
        return log_error(__func__, "the callback is NULL");
    Buffer names = {0};
    Error error;
    bool listed = check_path(folder, __func__) &&
                  (mount_stack_list(&resources.stack, folder, &names, &error) ||
                   log_error(__func__, "%s", error.message));
    for (size_t at = 0; listed && at < names.size; at += strlen(names.data + at) + 1)
        callback(names.data + at, userdata);
    buffer_free(&names);
    return listed;
}

void natiny_resource_shutdown(void)
{
    resources.due = 0;
    loader_stop(&resources.loader);
    POOL_EACH (Resource, resource, &resources.pool)
        free_resource(resource);
    pool_free(&resources.pool);
    mount_stack_reset(&resources.stack);
}
