// Shapes one word with HarfBuzz, taking each cluster from the first font of the chain that has it.
#include "text/engine.h"

#include "base/utf8.h"

#include <hb-embedded.h>

/// A stretch of the engine's code points.
typedef struct {
    uint32_t first, end;
} Span;

static const hb_feature_t without_ligatures[] = {
    {HB_TAG('l', 'i', 'g', 'a'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
    {HB_TAG('c', 'l', 'i', 'g'), 0, HB_FEATURE_GLOBAL_START, HB_FEATURE_GLOBAL_END},
};

/// Fills in the engine's code points, after the space before the word if there is one. Control
/// characters are left out: HarfBuzz would show each as a box.
static bool decode(TextEngine* engine, const Word* word)
{
    size_t most = (size_t)word->size + 1;
    if (!array_reserve(&engine->codepoints, most) || !array_reserve(&engine->offsets, most) ||
        !array_reserve(&engine->sources, most))
        return false;

    size_t count = 0;
    if (word->flags & WORD_AFTER_SPACE) {
        engine->codepoints.items[count] = ' ';
        engine->offsets.items[count++] = 0;
    }
    const char* end = word->text + word->size;
    for (const char* cursor = word->text; cursor < end;) {
        engine->offsets.items[count] = (uint32_t)(cursor - word->text);
        engine->codepoints.items[count] = utf8_next(&cursor, end);
        count += !paragraph_is_control(engine->codepoints.items[count]);
    }
    engine->codepoints.count = count;
    return true;
}

/// Leaves the glyphs of `span` in the engine's buffer. The rest of the word is context, so letters
/// still join across a change of font.
static bool run_shaper(TextEngine* engine, const Word* word, const TextFont* font, Span span)
{
    if (!text_prepare_shaper(font->face))
        return false;

    hb_buffer_t* buffer = engine->buffer;
    unsigned failures = hb_embedded_count_failures();
    hb_buffer_clear_contents(buffer);
    hb_buffer_set_direction(buffer,
                            word->flags & WORD_RIGHT_TO_LEFT ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, (hb_script_t)word->script);
    hb_buffer_add_codepoints(buffer, engine->codepoints.items, (int)engine->codepoints.count,
                             span.first, (int)(span.end - span.first));
    hb_shape(font->face->shaper, buffer, without_ligatures,
             word->flags & WORD_NO_LIGATURES ? COUNT_OF(without_ligatures) : 0);

    // Rules that multiply glyphs past HarfBuzz's limit leave the buffer half rewritten.
    if (!hb_buffer_allocation_successful(buffer))
        hb_buffer_clear_contents(buffer);
    font->face->shaper_damaged = hb_embedded_count_failures() != failures;
    return !font->face->shaper_damaged;
}

/// Appends the buffer's glyphs at `*pen`. Their clusters are still indices of code points.
static bool take_glyphs(TextEngine* engine, const Word* word, TextFont* font, float* pen)
{
    unsigned count;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(engine->buffer, &count);
    const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(engine->buffer, NULL);
    if (!array_reserve(&engine->shaped, count))
        return false;

    int64_t units = 0;
    for (unsigned i = 0; i < count && positions; i++) {
        engine->shaped.items[engine->shaped.count++] = (TextGlyph){
            .font = font,
            .x = *pen + (float)(units + positions[i].x_offset) * font->unit,
            .y = -(float)positions[i].y_offset * font->unit,
            .pen = *pen + (float)units * font->unit,
            .cluster = infos[i].cluster,
            .id = infos[i].codepoint < font->glyph_count ? (uint16_t)infos[i].codepoint : 0,
            .right_to_left = word->flags & WORD_RIGHT_TO_LEFT,
        };
        units += positions[i].x_advance;
    }
    *pen += (float)units * font->unit;
    return true;
}

// ---- Fallback

static bool needs_fallbacks(const TextEngine* engine)
{
    for (size_t i = 0; i < engine->codepoints.count; i++) {
        if (text_wants_color(&engine->codepoints.items[i], 1))
            return true;
    }
    unsigned count;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(engine->buffer, &count);
    for (unsigned i = 0; i < count; i++) {
        if (!infos[i].codepoint)
            return true;
    }
    return false;
}

/// Returns the span of code points around `index` that come from one font.
static Span span_around(const TextEngine* engine, uint32_t index)
{
    TextFont* const* sources = engine->sources.items;
    Span span = {index, index + 1};
    while (span.first > 0 && sources[span.first - 1] == sources[index])
        span.first--;
    while (span.end < engine->codepoints.count && sources[span.end] == sources[index])
        span.end++;
    return span;
}

/// Returns a later font to take a cluster from because it is an emoji and `font` has no colours.
static TextFont* find_color_font(const TextEngine* engine, const TextFont* font, Span cluster)
{
    const uint32_t* codepoints = engine->codepoints.items + cluster.first;
    if (font->face->has_color || !text_wants_color(codepoints, cluster.end - cluster.first))
        return NULL;
    uint32_t glyph;
    TextFont* found = text_font_find_glyph(font->fallback, codepoints[0], &glyph);
    while (found && !found->face->has_color)
        found = text_font_find_glyph(found->fallback, codepoints[0], &glyph);
    return found;
}

/// Hands each incomplete cluster in the buffer, which holds `span` in `font`, to the next font.
/// After the last, a cluster goes to the font that has at least its base, or else to the first.
static void pass_on_missing(TextEngine* engine, const Word* word, const TextFont* font, Span span)
{
    if (word->flags & WORD_RIGHT_TO_LEFT)
        hb_buffer_reverse(engine->buffer);
    unsigned count;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(engine->buffer, &count);

    for (unsigned i = 0; i < count;) {
        uint32_t first = infos[i].cluster;
        bool missing = false;
        for (; i < count && infos[i].cluster == first; i++)
            missing |= !infos[i].codepoint;
        uint32_t end = i < count ? infos[i].cluster : span.end;
        TextFont* next = find_color_font(engine, font, (Span){first, end});
        if (!missing && !next)
            continue;

        uint32_t glyph;
        next = next ? next : font->fallback;
        if (!next)
            next = text_font_find_glyph(word->font, engine->codepoints.items[first], &glyph);
        for (uint32_t k = first; k < end; k++)
            engine->sources.items[k] = next ? next : word->font;
    }
}

static bool choose_sources(TextEngine* engine, const Word* word)
{
    uint32_t count = (uint32_t)engine->codepoints.count;
    for (uint32_t i = 0; i < count; i++)
        engine->sources.items[i] = word->font;

    for (const TextFont* font = word->font; font; font = font->fallback) {
        for (uint32_t first = 0, end = 0; first < count; first = ++end) {
            while (end < count && engine->sources.items[end] == font)
                end++;
            if (end == first)
                continue;
            if (!run_shaper(engine, word, font, (Span){first, end}))
                return false;
            pass_on_missing(engine, word, font, (Span){first, end});
        }
    }
    return true;
}

static bool shape_with_fallbacks(TextEngine* engine, const Word* word, float* advance)
{
    if (!choose_sources(engine, word))
        return false;

    uint32_t count = (uint32_t)engine->codepoints.count;
    for (uint32_t done = 0; done < count;) {
        Span span = span_around(engine, word->flags & WORD_RIGHT_TO_LEFT ? count - 1 - done : done);
        TextFont* font = engine->sources.items[span.first];
        if (!run_shaper(engine, word, font, span) || !take_glyphs(engine, word, font, advance))
            return false;
        done += span.end - span.first;
    }
    return true;
}

// ---- Words

static bool shape_codepoints(TextEngine* engine, const Word* word, ShapedWord* shaped)
{
    engine->codepoints.count = 0;
    engine->shaped.count = 0;
    if (!decode(engine, word) ||
        !run_shaper(engine, word, word->font, (Span){0, (uint32_t)engine->codepoints.count}))
        return false;

    float advance = 0;
    bool done = word->font->fallback && needs_fallbacks(engine)
                    ? shape_with_fallbacks(engine, word, &advance)
                    : take_glyphs(engine, word, word->font, &advance);
    *shaped = (ShapedWord){engine->shaped.items, (uint32_t)engine->shaped.count, advance};
    return done;
}

/// Takes out the space that was shaped before the word, keeping whatever it did to the word's
/// position. False if the font merged it with something else.
static bool drop_leading_space(TextEngine* engine, const Word* word, ShapedWord* shaped)
{
    uint32_t space;
    const TextFont* font = text_font_find_glyph(word->font, ' ', &space);
    if (!font || shaped->count < 2)
        return false;

    bool is_last = word->flags & WORD_RIGHT_TO_LEFT;
    TextGlyph* glyphs = engine->shaped.items;
    const TextGlyph* dropped = &glyphs[is_last ? shaped->count - 1 : 0];
    const TextGlyph* neighbour = is_last ? dropped - 1 : dropped + 1;
    if (dropped->font != font || dropped->id != space || neighbour->cluster == 0)
        return false;

    float width = text_font_get_advance(font, space);
    shaped->advance -= width;
    shaped->count--;
    if (is_last)
        return true;

    shaped->glyphs++;
    for (uint32_t i = 1; i <= shaped->count; i++) {
        glyphs[i].x -= width;
        glyphs[i].pen -= width;
    }
    return true;
}

bool text_shape(TextEngine* engine, const Word* word, ShapedWord* shaped)
{
    if (!shape_codepoints(engine, word, shaped))
        return false;

    if (word->flags & WORD_AFTER_SPACE && !drop_leading_space(engine, word, shaped)) {
        Word alone = *word;
        alone.flags &= ~WORD_AFTER_SPACE;
        if (!shape_codepoints(engine, &alone, shaped))
            return false;
    }

    for (size_t i = 0; i < engine->shaped.count; i++)
        engine->shaped.items[i].cluster = engine->offsets.items[engine->shaped.items[i].cluster];
    return true;
}
