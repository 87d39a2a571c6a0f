// The memory of one user of libogg and libvorbis. Neither checks what its allocator returns, so a
// failed allocation never returns to them: their work is dropped, along with all that they hold.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// Start one as `{.limit = ...}`. It must not move, and one thread at a time may use it.
typedef struct {
    struct OggBlock* newest;
    size_t size, limit; ///< In bytes.
    bool over_limit;    ///< Whether that, and not a lack of memory, ended the latest run.
} OggHeap;

/// Runs `work`, the only place from which the libraries may allocate. If they cannot, it frees the
/// heap and returns false; what they had made is then gone, and is not to be used or cleared.
bool ogg_heap_run(OggHeap* heap, void (*work)(void* userdata), void* userdata);

/// Frees all that the libraries hold. The heap can be used again.
void ogg_heap_free(OggHeap* heap);

// For the libraries.

void* ogg_heap_malloc(size_t size);
void* ogg_heap_calloc(size_t count, size_t item_size);
void* ogg_heap_realloc(void* bytes, size_t size);
void ogg_heap_release(void* bytes);
