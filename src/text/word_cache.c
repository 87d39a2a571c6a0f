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
    SHORT_WORD = 8,      // Bytes that are their own digest.
    LONGEST_WORD = 4096, // Bytes, and glyphs. Chinese or Japanese can fill a line with one word.
};

typedef struct {
    uint64_t digest;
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

/// Packs a word's first and last bytes, which is all of them if it has no more than SHORT_WORD. The
/// two reads may overlap; a loop over the bytes would mostly be a mispredicted branch.
static uint64_t pack_ends(const char* text, uint32_t size)
{
    const uint8_t* bytes = (const uint8_t*)text;
    if (size < 4)
        return (uint32_t)bytes[0] << 16 | (uint32_t)bytes[size / 2] << 8 | bytes[size - 1];
    uint32_t halves[2];
    memcpy(&halves[0], bytes, 4);
    memcpy(&halves[1], bytes + size - 4, 4);
    return (uint64_t)halves[0] << 32 | halves[1];
}

static uint64_t digest_of(const Word* word)
{
    return word->size <= SHORT_WORD ? pack_ends(word->text, word->size)
                                    : hash_bytes(word->text, word->size);
}

/// The multiplication (Knuth's Fibonacci hashing) carries every bit up into the ones that are kept.
static uint32_t first_slot(const Word* word, uint64_t digest)
{
    uint64_t hash = (digest ^ digest >> 29) + (uintptr_t)word->font + word->flags;
    return (uint32_t)(hash * 0x9e3779b97f4a7c15 >> (64 - SLOT_BITS));
}

static bool holds(const Entry* entry, const Word* word, uint64_t digest)
{
    const Word* held = &entry->word;
    return entry->digest == digest && held->size == word->size && held->font == word->font &&
           held->flags == word->flags && held->script == word->script &&
           (word->size <= SHORT_WORD || memcmp(held->text, word->text, word->size) == 0);
}

const ShapedWord* word_cache_find(const WordCache* cache, const Word* word)
{
    const WordStore* store = cache->store;
    uint64_t digest = digest_of(word);
    for (uint32_t slot = first_slot(word, digest); store->slots[slot];
         slot = (slot + 1) % SLOT_COUNT) {
        const Entry* entry = &store->entries[store->slots[slot] - 1];
        if (holds(entry, word, digest))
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
    *entry = (Entry){digest_of(word), *word, *shaped};
    entry->word.text = memcpy(store->bytes + cache->byte_count, word->text, word->size);
    cache->byte_count += word->size;
    entry->shaped.glyphs = store->glyphs + cache->glyph_count;
    for (uint32_t i = 0; i < shaped->count; i++)
        store->glyphs[cache->glyph_count++] = shaped->glyphs[i];

    uint32_t slot = first_slot(word, entry->digest);
    while (store->slots[slot])
        slot = (slot + 1) % SLOT_COUNT;
    store->slots[slot] = (uint16_t)cache->word_count;
}
