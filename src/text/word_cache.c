// The word cache: a hash table with linear probing, whose entries are only ever dropped all at
// once.
//
// Emptying it costs one more shaping of each word on screen, which is far less than it would cost
// to track the age of every word on every use.
#include "text/word_cache.h"

#include "base/memory.h"

#include <string.h>

enum {
    MOST_WORDS = 4096, // A screen filled with small prose has about a third as many.
    MOST_GLYPHS = MOST_WORDS * 8,
    MOST_BYTES = MOST_GLYPHS * 2,
    SLOT_BITS = 14, // At most a quarter of the slots are taken, so probes are short.
    SLOT_COUNT = 1 << SLOT_BITS,
    LONGEST_WORD = 4096, // Bytes, and glyphs. Chinese or Japanese can fill a line with one word.
};

typedef struct {
    Word word;
    ShapedWord shaped;
} Entry;

struct WordStore {
    uint16_t slots[SLOT_COUNT]; ///< An index into `entries` plus one, or 0.
    Entry entries[MOST_WORDS];
    TextGlyph glyphs[MOST_GLYPHS];
    char bytes[MOST_BYTES];
};

bool word_cache_start(WordCache* cache)
{
    *cache = (WordCache){.store = memory_zeroed(1, sizeof(WordStore))};
    return cache->store;
}

void word_cache_free(WordCache* cache)
{
    memory_free(cache->store);
    *cache = (WordCache){0};
}

void word_cache_clear(WordCache* cache)
{
    memset(cache->store->slots, 0, sizeof cache->store->slots);
    *cache = (WordCache){.store = cache->store};
}

/// The multiplication (Knuth's Fibonacci hashing) carries every bit up into the ones that are kept.
static uint32_t first_slot(const Word* word)
{
    uint64_t hash = hash_bytes(word->text, word->size) + (uintptr_t)word->font + word->flags;
    return (uint32_t)(hash * 0x9e3779b97f4a7c15 >> (64 - SLOT_BITS));
}

static bool is_same(const Word* a, const Word* b)
{
    return a->size == b->size && a->font == b->font && a->flags == b->flags &&
           a->script == b->script && memcmp(a->text, b->text, a->size) == 0;
}

const ShapedWord* word_cache_find(const WordCache* cache, const Word* word)
{
    const WordStore* store = cache->store;
    for (uint32_t slot = first_slot(word); store->slots[slot]; slot = (slot + 1) % SLOT_COUNT) {
        const Entry* entry = &store->entries[store->slots[slot] - 1];
        if (is_same(&entry->word, word))
            return &entry->shaped;
    }
    return NULL;
}

void word_cache_add(WordCache* cache, const Word* word, const ShapedWord* shaped)
{
    if (word->size > LONGEST_WORD || shaped->count > LONGEST_WORD)
        return;
    if (cache->word_count == MOST_WORDS || cache->glyph_count + shaped->count > MOST_GLYPHS ||
        cache->byte_count + word->size > MOST_BYTES)
        word_cache_clear(cache);

    WordStore* store = cache->store;
    Entry* entry = &store->entries[cache->word_count++];
    *entry = (Entry){*word, *shaped};
    entry->word.text = memcpy(store->bytes + cache->byte_count, word->text, word->size);
    cache->byte_count += word->size;
    entry->shaped.glyphs = store->glyphs + cache->glyph_count;
    for (uint32_t i = 0; i < shaped->count; i++)
        store->glyphs[cache->glyph_count++] = shaped->glyphs[i];

    uint32_t slot = first_slot(word);
    while (store->slots[slot])
        slot = (slot + 1) % SLOT_COUNT;
    store->slots[slot] = (uint16_t)cache->word_count;
}
