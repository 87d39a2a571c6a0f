// The state of one load or bake: its first failure, its allowance and its memory.
//
// A failure sticks. Steps after it do no harm and report nothing, so callers check `failed` only
// where they are about to trust a value.
#pragma once

#include "gltf/gltf.h"

typedef struct {
    const GltfHost* host;
    Error* error;
    bool failed;
    const char* list; ///< With `item`, the place for messages, as in "nodes[3]"; or NULL.
    size_t item;
    size_t line;         ///< The place for messages in a text format, or 0.
    uint64_t file_bytes; ///< Of the different files read so far. The allowance grows with it.
    uint64_t spent;
    uint32_t file_count, warning_count;
    ARRAY(uint64_t) fingerprints; ///< Of the files that `file_bytes` counts.
    ARRAY(void*) blocks;
} GltfTask;

/// Keeps the cause and its place, unless there already is one. Returns false.
bool task_fail(GltfTask* task, const char* format, ...) PRINTF_LIKE(2, 3);

bool task_out_of_memory(GltfTask* task);

void task_warn(GltfTask* task, const char* format, ...) PRINTF_LIKE(2, 3);

/// Takes `count` times `size` from the allowance. False if that or anything before it failed.
bool task_spend(GltfTask* task, uint64_t count, uint64_t size);

/// Returns zeroed items that last as long as `blocks`, or NULL after any failure.
void* task_alloc(GltfTask* task, uint64_t count, size_t size);

/// Moves a block from memory_alloc into `blocks`. On failure it frees it and returns NULL.
void* task_adopt(GltfTask* task, void* block);

/// Returns a copy with a zero byte after it, which is "" after any failure.
const char* task_copy(GltfTask* task, const void* bytes, size_t size);

/// Like gltf_read_file, and counts the file. A file that cannot be read does not fail the task.
bool task_read_file(GltfTask* task, const char* path, Buffer* contents, Error* error);

void task_free(GltfTask* task);

/// Ends a task whose blocks belong to `model`, and frees that too if the task has failed.
void task_hand_over(GltfTask* task, GltfModel* model);
