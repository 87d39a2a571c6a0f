// What Unicode says about a paragraph: its runs of one script and direction, and where it can
// break.
#pragma once

#include "text/bidi.h"

#include <hb.h>

typedef struct {
    uint32_t start, end;
    uint32_t script; ///< Its ISO 15924 tag.
    uint8_t level;   ///< Odd if it runs from right to left.
} Run;

typedef ARRAY(uint32_t) Offsets;

/// Every position is a byte offset into `text`. Zero it and set `unicode`; it can be used again.
typedef struct {
    hb_unicode_funcs_t* unicode;
    const char* text;
    uint32_t start, end; ///< Without the line break that ends it.
    uint32_t next;       ///< Past that break; equal to `end` if the text ends without one.
    ARRAY(Run) runs;     ///< In reading order. A tab or an object is a run of its own.
    Offsets graphemes;   ///< Where each ends, once paragraph_find_breaks has run.
    Offsets breaks;      ///< Where a line may end, likewise. The last is `end`.

    ARRAY(uint32_t) codepoints; ///< Only decoded when needed.
    Offsets offsets;            ///< Of each code point, and then of the end.
    ARRAY(char) verdicts;
    Bidi bidi;
} Paragraph;

/// Reads the paragraph that begins at `start` of `size` bytes. False if memory ran out.
bool paragraph_read(Paragraph* paragraph, const char* text, uint32_t start, uint32_t size);

/// Fills in `graphemes` and `breaks`. False if memory ran out.
bool paragraph_find_breaks(Paragraph* paragraph);

void paragraph_free(Paragraph* paragraph);

static inline bool paragraph_is_control(uint32_t codepoint)
{
    return codepoint < ' ' || (codepoint >= 0x7F && codepoint < 0xA0);
}
