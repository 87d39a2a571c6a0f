// Damages programs of the corpus, mostly in ways that get past the parser.
#include "corpus.h"

#include "support/test.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    size_t start, size;
} Span;

static bool is_word(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

// Picks a word, a bracketed run or one other character from the case's own part of a source.
static Span pick(const Buffer* source, uint64_t* seed)
{
    const char* text = source->data;
    const char* inputs_end = strstr(text, "vec3 position;");
    const char* stages = strstr(text, "void vertex");
    size_t first = inputs_end ? (size_t)(inputs_end - text) + 14 : 0;
    size_t end = stages && stages > text + first && random_below(seed, 8) ? (size_t)(stages - text)
                                                                          : source->size;
    size_t start = first < end ? first + random_below(seed, (uint32_t)(end - first)) : 0;
    while (start > 0 && is_word(text[start]) && is_word(text[start - 1]))
        start--;

    size_t after = start;
    for (int depth = 0; after < source->size && (after == start || depth > 0); after++)
        depth +=
            (text[after] == '(' || text[after] == '{') - (text[after] == ')' || text[after] == '}');
    while (is_word(text[start]) && is_word(text[after]))
        after++;
    return (Span){start, after - start};
}

static const Buffer* any_source(const Corpus* corpus, uint64_t* seed)
{
    return &corpus->programs.items[random_below(seed, (uint32_t)corpus->programs.count)].source;
}

static void mutate_once(const Corpus* corpus, const Buffer* source, uint64_t* seed, Buffer* result)
{
    Span span = pick(source, seed);
    uint32_t kind = random_below(seed, 10);
    buffer_append(result, source->data, span.start);
    if (kind == 0) {
        buffer_append(result, &(char){(char)random_next(seed)}, 1);
    } else if (kind > 1) {
        // Like for like is far more often still a program.
        const Buffer* donor = kind < 5 ? source : any_source(corpus, seed);
        Span gift = pick(donor, seed);
        char old = source->data[span.start];
        for (int tries = 0; tries < 20 && kind > 2; tries++) {
            char new = donor->data[gift.start];
            if (is_word(old) == is_word(new) && (old == '(') == (new == '(') &&
                (old == '{') == (new == '{') && new != ' ')
                break;
            gift = pick(donor, seed);
        }
        buffer_append(result, donor->data + gift.start, gift.size);
    }
    size_t rest = span.start + (kind == 2 ? 0 : span.size);
    buffer_append(result, source->data + rest, source->size - rest);
}

Buffer corpus_mutate(const Corpus* corpus, uint64_t* seed)
{
    Buffer result = {0};
    mutate_once(corpus, any_source(corpus, seed), seed, &result);
    while (random_below(seed, 3) == 0) {
        Buffer again = {0};
        mutate_once(corpus, &result, seed, &again);
        buffer_free(&result);
        result = again;
    }
    return result;
}

Buffer corpus_mutate_validly(const Corpus* corpus, uint64_t* seed)
{
    for (;;) {
        Buffer source = corpus_mutate(corpus, seed), diagnostics = {0};
        NslProgram* program =
            nsl_compile(&(NslSource){"case.nsl", source.data, source.size}, &diagnostics);
        buffer_free(&diagnostics);
        if (program) {
            nsl_free(program);
            return source;
        }
        buffer_free(&source);
    }
}

size_t corpus_mutant_count(size_t usual)
{
    const char* factor = getenv("NSL_MUTANTS");
    return factor ? usual * strtoul(factor, NULL, 10) : usual;
}
