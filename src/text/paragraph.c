// Splits text into paragraphs, and those into runs (UAX #9 and #24), graphemes (UAX #29) and the
// pieces between which a line may break (UAX #14).
#include "text/paragraph.h"

#include "base/utf8.h"

#include <graphemebreak.h>
#include <linebreak.h>

enum {
    NEXT_LINE = 0x85,
    SOFT_HYPHEN = 0xAD,
    FIRST_RIGHT_TO_LEFT = 0x590, // Hebrew. The controls that change direction come later still.
    LINE_SEPARATOR = 0x2028,
    PARAGRAPH_SEPARATOR = 0x2029,
    OBJECT_REPLACEMENT = 0xFFFC,
};

static bool ends_line(uint32_t codepoint)
{
    return (codepoint >= '\n' && codepoint <= '\r') || codepoint == NEXT_LINE ||
           codepoint == LINE_SEPARATOR || codepoint == PARAGRAPH_SEPARATOR;
}

/// Sets `end` and `next`, and returns whether the paragraph is all printable ASCII.
static bool find_end(Paragraph* paragraph, uint32_t size)
{
    const char* text = paragraph->text;
    const char* limit = text + size;
    const char* end = text + paragraph->start;
    while (end < limit && *end >= ' ' && *end <= '~')
        end++;

    const char* plain_end = end;
    const char* next = end;
    while (next < limit && !ends_line(utf8_next(&next, limit)))
        end = next;
    if (next < limit && *end == '\r' && *next == '\n')
        next++;

    paragraph->end = (uint32_t)(end - text);
    paragraph->next = (uint32_t)(next - text);
    return end == plain_end;
}

static bool decode(Paragraph* paragraph)
{
    size_t most = paragraph->end - paragraph->start + 1;
    if (!array_reserve(&paragraph->codepoints, most) || !array_reserve(&paragraph->offsets, most))
        return false;

    size_t count = 0;
    const char* end = paragraph->text + paragraph->end;
    for (const char* cursor = paragraph->text + paragraph->start; cursor < end; count++) {
        paragraph->offsets.items[count] = (uint32_t)(cursor - paragraph->text);
        paragraph->codepoints.items[count] = utf8_next(&cursor, end);
    }
    paragraph->offsets.items[count] = paragraph->end;
    paragraph->codepoints.count = count;
    return true;
}

// ---- Runs

static bool may_mix_directions(const Paragraph* paragraph)
{
    const uint32_t turning =
        1 << BIDI_R | 1 << BIDI_AL | 1 << BIDI_AN | 1 << BIDI_RLE | 1 << BIDI_RLO | 1 << BIDI_RLI;
    for (size_t i = 0; i < paragraph->codepoints.count; i++) {
        uint32_t codepoint = paragraph->codepoints.items[i];
        if (codepoint >= FIRST_RIGHT_TO_LEFT && turning >> bidi_get_class(codepoint) & 1)
            return true;
    }
    return false;
}

/// Returns a code point's script, or `otherwise` for those that scripts share, such as spaces.
static hb_script_t script_at(const Paragraph* paragraph, size_t index, hb_script_t otherwise)
{
    hb_script_t script = hb_unicode_script(paragraph->unicode, paragraph->codepoints.items[index]);
    bool shared =
        script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
    return shared ? otherwise : script;
}

static hb_script_t first_script(const Paragraph* paragraph)
{
    hb_script_t script = HB_SCRIPT_INVALID;
    for (size_t i = 0; i < paragraph->codepoints.count && !script; i++)
        script = script_at(paragraph, i, HB_SCRIPT_INVALID);
    return script ? script : HB_SCRIPT_LATIN;
}

static bool stands_alone(uint32_t codepoint)
{
    return codepoint == '\t' || codepoint == OBJECT_REPLACEMENT;
}

static bool find_runs(Paragraph* paragraph)
{
    const uint32_t* codepoints = paragraph->codepoints.items;
    size_t count = paragraph->codepoints.count;
    bool mixed = may_mix_directions(paragraph);
    if (mixed && !bidi_resolve(&paragraph->bidi, codepoints, count, BIDI_FROM_TEXT))
        return false;

    hb_script_t script = first_script(paragraph);
    for (size_t i = 0; i < count; i++) {
        script = script_at(paragraph, i, script);
        Run run = {paragraph->offsets.items[i], paragraph->offsets.items[i + 1], script,
                   mixed ? paragraph->bidi.characters.items[i].level : 0};
        Run* last = i ? array_last(&paragraph->runs) : NULL;
        if (last && last->script == run.script && last->level == run.level &&
            !stands_alone(codepoints[i]) && !stands_alone(codepoints[i - 1]))
            last->end = run.end;
        else if (!array_push(&paragraph->runs, run))
            return false;
    }
    return true;
}

bool paragraph_read(Paragraph* paragraph, const char* text, uint32_t start, uint32_t size)
{
    paragraph->text = text;
    paragraph->start = start;
    paragraph->runs.count = 0;
    paragraph->codepoints.count = 0;
    if (!find_end(paragraph, size))
        return decode(paragraph) && find_runs(paragraph);
    return start == paragraph->end ||
           array_push(&paragraph->runs, (Run){start, paragraph->end, HB_SCRIPT_LATIN, 0});
}

// ---- Breaks

static bool is_blank(uint32_t codepoint)
{
    return codepoint == ' ' || codepoint == '\t';
}

/// UAX #14 decides, but for two cases: a line may always break after its spaces, and never at a
/// soft hyphen, since no hyphen would be drawn there.
static bool may_break(uint32_t before, uint32_t after, char verdict)
{
    if (is_blank(after) || before == SOFT_HYPHEN)
        return false;
    return is_blank(before) || verdict == LINEBREAK_ALLOWBREAK;
}

bool paragraph_find_breaks(Paragraph* paragraph)
{
    paragraph->graphemes.count = 0;
    paragraph->breaks.count = 0;
    if (!paragraph->codepoints.count && !decode(paragraph))
        return false;

    const uint32_t* codepoints = paragraph->codepoints.items;
    size_t count = paragraph->codepoints.count;
    if (!count)
        return true;
    if (!array_reserve(&paragraph->verdicts, 2 * count) ||
        !array_reserve(&paragraph->graphemes, count) || !array_reserve(&paragraph->breaks, count))
        return false;

    // Each verdict is about the place after its code point.
    char* line_verdicts = paragraph->verdicts.items;
    char* grapheme_verdicts = line_verdicts + count;
    set_linebreaks_utf32(codepoints, count, NULL, line_verdicts);
    set_graphemebreaks_utf32(codepoints, count, NULL, grapheme_verdicts);
    for (size_t i = 0; i < count; i++) {
        bool is_last = i + 1 == count;
        if (!is_last && grapheme_verdicts[i] != GRAPHEMEBREAK_BREAK)
            continue;
        uint32_t offset = paragraph->offsets.items[i + 1];
        paragraph->graphemes.items[paragraph->graphemes.count++] = offset;
        if (is_last || may_break(codepoints[i], codepoints[i + 1], line_verdicts[i]))
            paragraph->breaks.items[paragraph->breaks.count++] = offset;
    }
    return true;
}

void paragraph_free(Paragraph* paragraph)
{
    array_free(&paragraph->runs);
    array_free(&paragraph->graphemes);
    array_free(&paragraph->breaks);
    array_free(&paragraph->codepoints);
    array_free(&paragraph->offsets);
    array_free(&paragraph->verdicts);
    bidi_free(&paragraph->bidi);
}
