// An arena as a chain of blocks, each at least twice the size of the one before.
#include "base/arena.h"

#include "base/memory.h"

#include <string.h>

#if ARENA_GUARD
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(bytes, size) (void)0
#define ASAN_UNPOISON_MEMORY_REGION(bytes, size) (void)0
#endif

enum { ALIGNMENT = 16, FIRST_BLOCK_SIZE = 16 * 1024 };

struct ArenaBlock {
    ArenaBlock* older;
    size_t size;
    _Alignas(ALIGNMENT) char bytes[];
};

static bool add_block(Arena* arena, size_t least)
{
    size_t size = MAX(least, arena->newest ? arena->newest->size * 2 : FIRST_BLOCK_SIZE);
    ArenaBlock* block = memory_alloc(sizeof *block + size);
    if (!block)
        return false;
    block->older = arena->newest;
    block->size = size;
    ASAN_POISON_MEMORY_REGION(block->bytes, size);
    *arena = (Arena){block, 0};
    return true;
}

static void free_chain(ArenaBlock* block)
{
    while (block) {
        ArenaBlock* older = block->older;
        memory_free(block);
        block = older;
    }
}

void* arena_alloc(Arena* arena, size_t size)
{
    if (size > SIZE_MAX / 4)
        return NULL;
    size_t room = align_up(size, ALIGNMENT) + ARENA_GUARD;
    if ((!arena->newest || room > arena->newest->size - arena->used) && !add_block(arena, room))
        return NULL;

    char* bytes = arena->newest->bytes + arena->used;
    arena->used += room;
    ASAN_UNPOISON_MEMORY_REGION(bytes, size);
    return memset(bytes, 0, size);
}

void* arena_copy(Arena* arena, const void* bytes, size_t size)
{
    void* copy = size < SIZE_MAX ? arena_alloc(arena, size + 1) : NULL;
    return copy && size ? memcpy(copy, bytes, size) : copy;
}

void arena_reset(Arena* arena)
{
    if (arena->newest) {
        free_chain(arena->newest->older);
        arena->newest->older = NULL;
        ASAN_POISON_MEMORY_REGION(arena->newest->bytes, arena->used);
    }
    arena->used = 0;
}

void arena_free(Arena* arena)
{
    free_chain(arena->newest);
    *arena = (Arena){0};
}
