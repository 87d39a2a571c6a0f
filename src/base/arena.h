// Memory for many small things that all die together. A zeroed Arena is ready to use.
#pragma once

#include "base/base.h"

/// The bytes after each allocation that AddressSanitizer watches, if it is there.
#if defined(__SANITIZE_ADDRESS__)
#define ARENA_GUARD 16
#elif defined(__has_feature)
#define ARENA_GUARD (__has_feature(address_sanitizer) ? 16 : 0)
#else
#define ARENA_GUARD 0
#endif

typedef struct ArenaBlock ArenaBlock;

typedef struct {
    ArenaBlock* newest;
    size_t used; ///< Bytes taken from the newest block.
} Arena;

/// Returns `size` zeroed bytes, aligned to 16, or NULL. They never move.
void* arena_alloc(Arena* arena, size_t size);

/// Returns a copy of `size` bytes with a zero byte after them, or NULL.
void* arena_copy(Arena* arena, const void* bytes, size_t size);

/// Forgets every allocation but keeps the largest block, so that repeated use stops allocating.
void arena_reset(Arena* arena);

void arena_free(Arena* arena);
