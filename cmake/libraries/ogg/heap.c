// Keeps a list of the blocks that libogg and libvorbis take from the engine's allocator.
#include "ogg-heap.h"

#include <setjmp.h>
#include <stdint.h>
#include <string.h>

// From src/base/memory.h.
void* memory_resize(void* block, size_t size);
void memory_free(void* block);

typedef struct OggBlock {
    struct OggBlock *older, *newer;
    size_t size;
    max_align_t bytes[];
} OggBlock;

typedef struct {
    OggHeap* heap;
    jmp_buf escape;
} Run;

/// The libraries pass their allocator no context.
static _Thread_local Run* current;

static OggBlock* block_of(void* bytes)
{
    return (OggBlock*)((char*)bytes - offsetof(OggBlock, bytes));
}

static void add_block(OggHeap* heap, OggBlock* block, size_t size)
{
    block->older = heap->newest;
    block->newer = NULL;
    block->size = size;
    if (block->older)
        block->older->newer = block;
    heap->newest = block;
    heap->size += size;
}

static void remove_block(OggHeap* heap, const OggBlock* block)
{
    *(block->newer ? &block->newer->older : &heap->newest) = block->older;
    if (block->older)
        block->older->newer = block->newer;
    heap->size -= block->size;
}

void* ogg_heap_realloc(void* bytes, size_t size)
{
    OggHeap* heap = current->heap;
    OggBlock* old = bytes ? block_of(bytes) : NULL;
    if (old)
        remove_block(heap, old);

    heap->over_limit = size > heap->limit - heap->size;
    OggBlock* block = heap->over_limit ? NULL : memory_resize(old, sizeof *block + size);
    if (!block) {
        memory_free(old);
        longjmp(current->escape, 1);
    }
    add_block(heap, block, size);
    return block->bytes;
}

void* ogg_heap_malloc(size_t size)
{
    return ogg_heap_realloc(NULL, size);
}

void* ogg_heap_calloc(size_t count, size_t item_size)
{
    size_t size = item_size && count > SIZE_MAX / item_size ? SIZE_MAX : count * item_size;
    return memset(ogg_heap_malloc(size), 0, size);
}

void ogg_heap_release(void* bytes)
{
    if (!bytes)
        return;
    remove_block(current->heap, block_of(bytes));
    memory_free(block_of(bytes));
}

void ogg_heap_free(OggHeap* heap)
{
    while (heap->newest) {
        OggBlock* block = heap->newest;
        remove_block(heap, block);
        memory_free(block);
    }
}

bool ogg_heap_run(OggHeap* heap, void (*work)(void* userdata), void* userdata)
{
    Run run = {.heap = heap};
    current = &run;
    if (setjmp(run.escape)) {
        ogg_heap_free(heap);
        return false;
    }
    work(userdata);
    return true;
}
