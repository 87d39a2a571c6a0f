// The engine's one allocator. It counts, and any call may fail, from any thread.
#pragma once

#include "base/base.h"

typedef struct {
    size_t live_bytes;
    size_t live_blocks;
    size_t calls; ///< Allocations and reallocations so far, failed ones included.
} MemoryStats;

/// Returns `size` uninitialised bytes, aligned like malloc's, or NULL. A size of 0 is allowed.
void* memory_alloc(size_t size);

/// Returns `count` zeroed items, or NULL if they do not fit in memory or in a size_t.
void* memory_zeroed(size_t count, size_t item_size);

/// Like realloc: on failure returns NULL and leaves `block` as it was.
void* memory_resize(void* block, size_t size);

/// Returns a copy of `size` bytes with a zero byte after them, or NULL.
void* memory_copy(const void* bytes, size_t size);

void memory_free(void* block);

MemoryStats memory_get_stats(void);

/// For tests: lets `successes` more calls succeed and fails the one after. SIZE_MAX cancels that.
void memory_fail_after(size_t successes);
