// Remembers shaped words, in a fixed amount of memory.
#pragma once

#include "text/text.h"

/// What is shaped in one go: a word with the spaces after it, in one script and direction.
typedef struct {
    TextFont* font;
    const char* text;
    uint32_t size;   ///< At least 1.
    uint32_t script; ///< Its ISO 15924 tag.
    uint32_t flags;
} Word;

enum {
    WORD_RIGHT_TO_LEFT = 1,
    WORD_AFTER_SPACE = 2, ///< Fonts may kern its first letter against that space.
    WORD_NO_LIGATURES = 4,
};

/// Positions and clusters count from the start of the word.
typedef struct {
    const TextGlyph* glyphs;
    uint32_t count;
    float advance;
} ShapedWord;

typedef struct WordStore WordStore;

typedef struct {
    WordStore* store;
    uint32_t word_count, glyph_count, byte_count;
} WordCache;

/// False if memory ran out. The cache never allocates again.
bool word_cache_start(WordCache* cache);

void word_cache_free(WordCache* cache);
void word_cache_clear(WordCache* cache);

/// Returns NULL if the word is not there. The result lasts until the cache next changes.
const ShapedWord* word_cache_find(const WordCache* cache, const Word* word);

/// Copies in a word that is not there, unless it is very long. A full cache is emptied first.
void word_cache_add(WordCache* cache, const Word* word, const ShapedWord* shaped);
