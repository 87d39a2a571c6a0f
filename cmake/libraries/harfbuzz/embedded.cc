// All of HarfBuzz, allocating through the engine and able to give everything back.
#include "hb-embedded.h"

#include <stddef.h>

// From src/base/memory.h.
extern "C" {
void* memory_alloc(size_t size);
void* memory_zeroed(size_t count, size_t item_size);
void* memory_resize(void* block, size_t size);
void memory_free(void* block);
}

static unsigned failures;
static void (*releases[16])(); // HarfBuzz has fewer shared tables than this.
static unsigned release_count;

static void* counted(void* block)
{
    failures += !block;
    return block;
}

#define HB_CUSTOM_MALLOC
#define hb_atexit(release) (releases[release_count++] = (release))
#include "harfbuzz.cc"

void* hb_malloc_impl(size_t size)
{
    return counted(memory_alloc(size));
}

void* hb_calloc_impl(size_t count, size_t item_size)
{
    return counted(memory_zeroed(count, item_size));
}

void* hb_realloc_impl(void* block, size_t size)
{
    return counted(memory_resize(block, size));
}

void hb_free_impl(void* block)
{
    memory_free(block);
}

unsigned hb_embedded_count_failures()
{
    return failures;
}

void hb_embedded_release_shared()
{
    while (release_count)
        releases[--release_count]();
}

// HB_LEAN leaves this function out, but not its one caller.
hb_blob_t* hb_blob_create_from_file_or_fail(const char*)
{
    return nullptr;
}
