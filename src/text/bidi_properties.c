// The character properties that UAX #9 needs. The tables are made from Unicode's data at build
// time.
#include "text/bidi.h"

#include <stdlib.h>

typedef struct {
    uint32_t first;
    uint32_t last : 24;
    uint32_t value : 8;
} ClassRange;

typedef struct {
    uint16_t codepoint;
    uint16_t pair;
    bool opens;
} Bracket;

static const ClassRange classes[] = {
#include <unicode/bidi_classes.inc>
};

static const Bracket brackets[] = {
#include <unicode/bidi_brackets.inc>
};

static int compare_with_range(const void* key, const void* item)
{
    uint32_t codepoint = *(const uint32_t*)key;
    const ClassRange* range = item;
    return (codepoint > range->last) - (codepoint < range->first);
}

static int compare_with_bracket(const void* key, const void* item)
{
    uint32_t codepoint = *(const uint32_t*)key;
    const Bracket* bracket = item;
    return (codepoint > bracket->codepoint) - (codepoint < bracket->codepoint);
}

BidiClass bidi_get_class(uint32_t codepoint)
{
    const ClassRange* range =
        bsearch(&codepoint, classes, COUNT_OF(classes), sizeof *classes, compare_with_range);
    return range ? (BidiClass)range->value : BIDI_L;
}

uint32_t bidi_get_bracket(uint32_t codepoint, bool* opens)
{
    const Bracket* bracket =
        bsearch(&codepoint, brackets, COUNT_OF(brackets), sizeof *brackets, compare_with_bracket);
    if (!bracket)
        return 0;

    // One pair of angle brackets is canonically equivalent to another (BD16).
    uint32_t opening = bracket->opens ? bracket->codepoint : bracket->pair;
    *opens = bracket->opens;
    return opening == 0x2329 ? 0x3008 : opening;
}
