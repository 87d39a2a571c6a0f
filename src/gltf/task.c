// Failures, warnings and the allowance that stops a small file from demanding a great deal.
#include "gltf/task.h"

#include <stdio.h>
#include <string.h>

enum { MIB = 1 << 20 };

PRINTF_LIKE(3, 0)
static void describe(const GltfTask* task, Error* error, const char* format, va_list arguments)
{
    vsnprintf(error->message, sizeof error->message, format, arguments);
    if (task->list)
        error_set(error, "%s[%zu]: %s", task->list, task->item, error->message);
    else if (task->line)
        error_set(error, "line %zu: %s", task->line, error->message);
}

bool task_fail(GltfTask* task, const char* format, ...)
{
    if (task->failed)
        return false;
    va_list arguments;
    va_start(arguments, format);
    describe(task, task->error, format, arguments);
    va_end(arguments);
    task->failed = true;
    return false;
}

bool task_out_of_memory(GltfTask* task)
{
    if (!task->failed)
        error_out_of_memory(task->error);
    task->failed = true;
    return false;
}

void task_warn(GltfTask* task, const char* format, ...)
{
    if (task->failed || task->warning_count == GLTF_MAX_WARNINGS)
        return;
    task->warning_count++;

    Error warning;
    va_list arguments;
    va_start(arguments, format);
    describe(task, &warning, format, arguments);
    va_end(arguments);
    task->host->warn(task->host->userdata, warning.message);
}

bool task_spend(GltfTask* task, uint64_t count, uint64_t size)
{
    uint64_t allowance =
        MIN((uint64_t)GLTF_ALLOWANCE_LEAST_MIB * MIB + task->file_bytes * GLTF_ALLOWANCE_PER_BYTE,
            (uint64_t)GLTF_ALLOWANCE_MOST_MIB * MIB);
    if (size && count > (allowance - task->spent) / size)
        return task_fail(task, "the model expands to over %u MiB, the limit for one of its size",
                         (unsigned)(allowance / MIB));
    task->spent += count * size;
    return !task->failed;
}

void* task_adopt(GltfTask* task, void* block)
{
    if (block && !task->failed && array_push(&task->blocks, block))
        return block;
    memory_free(block);
    task_out_of_memory(task);
    return NULL;
}

void* task_alloc(GltfTask* task, uint64_t count, size_t size)
{
    return task_spend(task, count, size) ? task_adopt(task, memory_zeroed(count, size)) : NULL;
}

const char* task_copy(GltfTask* task, const void* bytes, size_t size)
{
    char* copy = size ? task_alloc(task, size + 1, 1) : NULL;
    return copy ? memcpy(copy, bytes, size) : "";
}

bool gltf_read_file(const GltfHost* host, const char* path, Buffer* contents, Error* error)
{
    if (host->read(host->userdata, path, contents, error))
        return true;

    const char* name = path;
    for (const char* at = path; *at; at++)
        if (*at == '/' || *at == '\\')
            name = at + 1;
    Error ignored;
    buffer_clear(contents);
    return name != path && *name && host->read(host->userdata, name, contents, &ignored);
}

/// Whether the file differs from all before it, in its size or its start. A model that names one
/// file many times must not earn an allowance for each.
static bool is_new_file(GltfTask* task, const Buffer* file)
{
    enum { START_SIZE = 4096 };
    uint64_t fingerprint = hash_bytes(file->data, MIN(file->size, START_SIZE)) + file->size;
    for (size_t i = 0; i < task->fingerprints.count; i++)
        if (task->fingerprints.items[i] == fingerprint)
            return false;
    return array_push(&task->fingerprints, fingerprint) || task_out_of_memory(task);
}

bool task_read_file(GltfTask* task, const char* path, Buffer* contents, Error* error)
{
    if (++task->file_count > GLTF_MAX_FILES)
        task_fail(task, "the model refers to over %d files", GLTF_MAX_FILES);
    if (task->failed)
        return error_set(error, "%s", task->error->message);
    if (!gltf_read_file(task->host, path, contents, error))
        return false;
    task->file_bytes += is_new_file(task, contents) ? contents->size : 0;
    task_spend(task, contents->size, 1);
    return true;
}

void task_free(GltfTask* task)
{
    for (size_t i = 0; i < task->blocks.count; i++)
        memory_free(task->blocks.items[i]);
    array_free(&task->blocks);
    array_free(&task->fingerprints);
}

void task_hand_over(GltfTask* task, GltfModel* model)
{
    model->blocks.items = task->blocks.items;
    model->blocks.count = task->blocks.count;
    model->blocks.capacity = task->blocks.capacity;
    array_free(&task->fingerprints);
    if (task->failed)
        gltf_free(model);
}
