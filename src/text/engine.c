// Starts and stops FreeType and HarfBuzz, on the engine's allocator.
#include "text/engine.h"

#include FT_MODULE_H
#include <hb-embedded.h>

static void* counted(FT_Memory allocator, void* block)
{
    TextEngine* engine = allocator->user;
    engine->freetype_failures += !block;
    return block;
}

static void* allocate(FT_Memory allocator, long size)
{
    return counted(allocator, memory_alloc((size_t)size));
}

static void* resize(FT_Memory allocator, long old_size, long size, void* block)
{
    (void)old_size;
    return counted(allocator, memory_resize(block, (size_t)size));
}

static void release(FT_Memory allocator, void* block)
{
    (void)allocator;
    memory_free(block);
}

static bool start_freetype(TextEngine* engine)
{
    engine->allocator = (struct FT_MemoryRec_){engine, allocate, release, resize};
    if (FT_New_Library(&engine->allocator, &engine->freetype))
        return false;
    FT_Add_Default_Modules(engine->freetype);
    return !engine->freetype_failures;
}

static bool start_harfbuzz(TextEngine* engine)
{
    unsigned failures = hb_embedded_count_failures();
    engine->buffer = hb_buffer_create();
    hb_buffer_set_flags(engine->buffer, HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES);
    engine->paragraph.unicode = hb_buffer_get_unicode_funcs(engine->buffer);
    return hb_embedded_count_failures() == failures;
}

TextEngine* text_engine_create(void)
{
    TextEngine* engine = memory_zeroed(1, sizeof *engine);
    if (engine && start_freetype(engine) && start_harfbuzz(engine) &&
        word_cache_start(&engine->cache))
        return engine;
    text_engine_destroy(engine);
    return NULL;
}

void text_engine_destroy(TextEngine* engine)
{
    if (!engine)
        return;
    FT_Done_Library(engine->freetype);
    hb_buffer_destroy(engine->buffer);
    hb_embedded_release_shared();
    word_cache_free(&engine->cache);
    paragraph_free(&engine->paragraph);
    array_free(&engine->pixels);
    array_free(&engine->thickened);
    array_free(&engine->disc);
    array_free(&engine->codepoints);
    array_free(&engine->offsets);
    array_free(&engine->sources);
    array_free(&engine->shaped);
    array_free(&engine->order);
    array_free(&engine->glyphs);
    array_free(&engine->lines);
    array_free(&engine->cells);
    array_free(&engine->marks);
    memory_free(engine);
}
