// Wraps a paragraph, filling each line in turn.
//
// Kerning, ligatures and joining make a line's width more than the sum of its characters', so a
// candidate is judged by building it exactly as it would be drawn. An exponential search (Bentley
// and Yao, 1976) from the length of the line before keeps that to a few tries.
#include "text/engine.h"

/// Bytes. A longer word is tried a grapheme at a time, so that each line cut from it costs as much
/// as the line and not as much as the word.
enum { LONG_WORD = 128 };

typedef struct {
    TextFont* font;
    const Paragraph* paragraph;
    float max_width;
    uint32_t start;    ///< Of the line being filled.
    uint32_t expected; ///< Its likely length in bytes.
    bool failed;       ///< Memory ran out.
} Wrapper;

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t';
}

/// Spaces at a wrap belong to neither line.
static uint32_t without_blanks(const Wrapper* wrapper, uint32_t end)
{
    while (end > wrapper->start && is_blank(wrapper->paragraph->text[end - 1]))
        end--;
    return end;
}

static bool fits(Wrapper* wrapper, uint32_t end)
{
    TextEngine* engine = wrapper->font->engine;
    size_t glyph_count = engine->glyphs.count;
    TextLine line;
    bool placed =
        text_place_line(wrapper->font, wrapper->start, without_blanks(wrapper, end), &line);
    engine->glyphs.count = glyph_count;
    wrapper->failed |= !placed;
    return placed && line.width <= wrapper->max_width;
}

/// Returns the index of the first of `offsets` that is past `offset`.
static size_t index_after(const Offsets* offsets, uint32_t offset)
{
    size_t low = 0;
    for (size_t high = offsets->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (offsets->items[middle] <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/// Returns the last of `ends`, up to `limit`, at which the line fits; or its start if none does.
static uint32_t furthest_fit(Wrapper* wrapper, const Offsets* ends, uint32_t limit)
{
    // Those before `low` fit, and those from `high` on do not.
    size_t first = index_after(ends, wrapper->start);
    size_t low = first;
    size_t high = index_after(ends, limit);
    size_t probe =
        MAX(index_after(ends, MIN(wrapper->start + wrapper->expected, limit)), low + 1) - 1;
    for (size_t step = 1; low < high; step *= 2) {
        if (fits(wrapper, ends->items[probe])) {
            low = probe + 1;
            probe += MIN(step, (high - probe) / 2);
        } else {
            high = probe;
            probe -= MIN(step, (probe - low + 1) / 2);
        }
        step = MIN(step, ends->count);
    }
    return low > first ? ends->items[low - 1] : wrapper->start;
}

/// Cuts a word where it stops fitting. A line gets at least one grapheme, so that wrapping ends.
static uint32_t cut_word(Wrapper* wrapper, uint32_t word_end)
{
    const Offsets* graphemes = &wrapper->paragraph->graphemes;
    uint32_t end = furthest_fit(wrapper, graphemes, word_end);
    return end > wrapper->start ? end : graphemes->items[index_after(graphemes, wrapper->start)];
}

static uint32_t find_line_end(Wrapper* wrapper)
{
    const Offsets* breaks = &wrapper->paragraph->breaks;
    uint32_t word_end = breaks->items[index_after(breaks, wrapper->start)];
    if (word_end - wrapper->start > LONG_WORD) {
        uint32_t cut = cut_word(wrapper, word_end);
        if (cut < word_end)
            return cut;
    }
    uint32_t end = furthest_fit(wrapper, breaks, wrapper->paragraph->end);
    return end > wrapper->start ? end : cut_word(wrapper, word_end);
}

/// Appends a line, unless it is wider than `max_width` and need not be kept. Returns whether it
/// did.
static bool add_line(Wrapper* wrapper, uint32_t end, bool keep)
{
    TextEngine* engine = wrapper->font->engine;
    TextLine line;
    if (!text_place_line(wrapper->font, wrapper->start, end, &line) ||
        !array_reserve(&engine->lines, 1)) {
        wrapper->failed = true;
        return false;
    }
    if (!keep && line.width > wrapper->max_width) {
        engine->glyphs.count = line.first_glyph;
        return false;
    }
    engine->lines.items[engine->lines.count++] = line;
    return true;
}

bool text_wrap_paragraph(TextFont* font, float max_width)
{
    Paragraph* paragraph = &font->engine->paragraph;
    Wrapper wrapper = {font, paragraph, max_width, paragraph->start};
    if (add_line(&wrapper, paragraph->end, max_width <= 0))
        return true;
    if (wrapper.failed || !paragraph_find_breaks(paragraph))
        return false;

    while (wrapper.start < paragraph->end && !wrapper.failed) {
        uint32_t end = find_line_end(&wrapper);
        while (end < paragraph->end && is_blank(paragraph->text[end]))
            end++;
        add_line(&wrapper, without_blanks(&wrapper, end), true);
        wrapper.expected = end - wrapper.start;
        wrapper.start = end;
    }
    return !wrapper.failed;
}
