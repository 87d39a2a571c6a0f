// The counted allocator: malloc, with each block's size kept in front of it.
#include "base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 16 }; // Keeps malloc's alignment.

#define LARGEST_BLOCK ((size_t)PTRDIFF_MAX - HEADER_SIZE)

static struct {
    atomic_size_t live_bytes;
    atomic_size_t live_blocks;
    atomic_size_t calls;
    atomic_size_t failing_call; ///< Counted from 1, so 0 is none.
} memory;

static bool admit(size_t size)
{
    return ++memory.calls != memory.failing_call && size <= LARGEST_BLOCK;
}

static size_t* header_of(void* block)
{
    return (size_t*)((char*)block - HEADER_SIZE);
}

static void* track(size_t* header, size_t size)
{
    if (!header)
        return NULL;
    *header = size;
    memory.live_bytes += size;
    memory.live_blocks++;
    return (char*)header + HEADER_SIZE;
}

static void untrack(size_t size)
{
    memory.live_bytes -= size;
    memory.live_blocks--;
}

void* memory_alloc(size_t size)
{
    return admit(size) ? track(malloc(HEADER_SIZE + size), size) : NULL;
}

void* memory_zeroed(size_t count, size_t item_size)
{
    size_t size = item_size && count > SIZE_MAX / item_size ? SIZE_MAX : count * item_size;
    return admit(size) ? track(calloc(1, HEADER_SIZE + size), size) : NULL;
}

void* memory_resize(void* block, size_t size)
{
    if (!block)
        return memory_alloc(size);

    size_t old_size = *header_of(block);
    size_t* header = admit(size) ? realloc(header_of(block), HEADER_SIZE + size) : NULL;
    if (header)
        untrack(old_size);
    return track(header, size);
}

void* memory_copy(const void* bytes, size_t size)
{
    char* copy = size < LARGEST_BLOCK ? memory_alloc(size + 1) : NULL;
    if (!copy)
        return NULL;
    if (size)
        memcpy(copy, bytes, size);
    copy[size] = '\0';
    return copy;
}

void memory_free(void* block)
{
    if (!block)
        return;
    untrack(*header_of(block));
    free(header_of(block));
}

MemoryStats memory_get_stats(void)
{
    return (MemoryStats){memory.live_bytes, memory.live_blocks, memory.calls};
}

void memory_fail_after(size_t successes)
{
    memory.failing_call = successes == SIZE_MAX ? 0 : memory.calls + successes + 1;
}
