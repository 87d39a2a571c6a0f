// Builds one line from shaped words, from left to right.
#include "text/engine.h"

#include <math.h>

enum { SPACES_IN_A_TAB = 4 };

typedef struct {
    TextEngine* engine;
    TextFont* font;
    const char* text;
    float pen;
} LineBuilder;

/// Adds letter spacing after each cluster, so that marks stay on their bases. Returns the total.
static float spread(TextGlyph* glyphs, uint32_t count, float spacing)
{
    float shift = 0;
    for (uint32_t i = 0; i < count; i++) {
        glyphs[i].x += shift;
        glyphs[i].pen += shift;
        if (i + 1 == count || glyphs[i + 1].cluster != glyphs[i].cluster)
            shift += spacing;
    }
    return shift;
}

static bool place_word(LineBuilder* builder, const Word* word)
{
    TextEngine* engine = builder->engine;
    ShapedWord fresh;
    const ShapedWord* shaped = word_cache_find(&engine->cache, word);
    if (!shaped) {
        if (!text_shape(engine, word, &fresh))
            return false;
        word_cache_add(&engine->cache, word, &fresh);
        shaped = &fresh;
    }

    uint32_t count = shaped->count;
    if (!count)
        return true;
    if (!array_reserve(&engine->glyphs, count))
        return false;

    TextGlyph* glyphs = engine->glyphs.items + engine->glyphs.count;
    uint32_t offset = (uint32_t)(word->text - builder->text);
    float pen = builder->pen;
    float zoom = builder->font->zoom;
    for (uint32_t i = 0; i < count; i++) {
        TextGlyph glyph = shaped->glyphs[i];
        glyph.x = glyph.x * zoom + pen;
        glyph.y *= zoom;
        glyph.pen = glyph.pen * zoom + pen;
        glyph.cluster += offset;
        glyphs[i] = glyph;
    }
    engine->glyphs.count += count;
    builder->pen += shaped->advance * zoom;
    if (builder->font->letter_spacing != 0)
        builder->pen += spread(glyphs, count, builder->font->letter_spacing);
    return true;
}

/// Moves to the next tab stop, leaving a space's glyph for the caret to find.
static bool place_tab(LineBuilder* builder, Run run)
{
    uint32_t space;
    TextFont* font = text_font_find_glyph(builder->font, ' ', &space);
    TextGlyph glyph = {font, builder->pen, 0, builder->pen, run.start, space, run.level & 1};
    if (font && !array_push(&builder->engine->glyphs, glyph))
        return false;

    float width = font ? text_font_get_advance(font, space) : builder->font->size / 4;
    float interval =
        SPACES_IN_A_TAB * (width * builder->font->zoom + builder->font->letter_spacing);
    // A pen that is on a stop but for rounding must go on to the next one.
    if (interval > 0)
        builder->pen = (floorf(builder->pen / interval + 0.001F) + 1) * interval;
    return true;
}

static const TextObject* find_object(const TextOptions* options, uint32_t offset)
{
    size_t low = 0;
    for (size_t high = options->object_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (options->objects[middle].offset == offset)
            return &options->objects[middle];
        if (options->objects[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

static bool place_object(LineBuilder* builder, Run run, const TextObject* object)
{
    TextFont* font = builder->font;
    TextGlyph glyph = {font, builder->pen, 0, builder->pen, run.start, 0, run.level & 1, true};
    builder->pen += object->width * font->size * font->zoom + font->letter_spacing;
    return array_push(&builder->engine->glyphs, glyph);
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/// Scores and timers are new in every frame, but their digits are not: where the font allows it,
/// a word also ends between two digits.
static uint32_t end_of_word(const char* text, uint32_t start, uint32_t limit, bool split_numbers)
{
    for (; start < limit && text[start] != ' '; start++) {
        if (is_digit(text[start]) && split_numbers && start + 1 < limit &&
            is_digit(text[start + 1]))
            return start + 1;
    }
    while (start < limit && text[start] == ' ')
        start++;
    return start;
}

static uint32_t start_of_word(const char* text, uint32_t end, uint32_t limit)
{
    while (end > limit && text[end - 1] == ' ')
        end--;
    while (end > limit && text[end - 1] != ' ')
        end--;
    return end;
}

static bool place_run(LineBuilder* builder, Run run)
{
    const char* text = builder->text;
    if (text[run.start] == '\t')
        return place_tab(builder, run);
    const TextObject* object = find_object(&builder->engine->options, run.start);
    if (object)
        return place_object(builder, run, object);

    bool backward = run.level & 1;
    bool split_numbers = run.script == HB_SCRIPT_LATIN && builder->font->face->plain_digits;
    uint32_t flags = (backward ? WORD_RIGHT_TO_LEFT : 0) |
                     (builder->font->letter_spacing != 0 ? WORD_NO_LIGATURES : 0);
    for (uint32_t first = run.start, last = run.end; first < last;) {
        uint32_t start = backward ? start_of_word(text, last, first) : first;
        uint32_t end = backward ? last : end_of_word(text, first, last, split_numbers);
        bool after_space = start > run.start && text[start - 1] == ' ';
        Word word = {builder->font, text + start, end - start, run.script,
                     after_space ? flags | WORD_AFTER_SPACE : flags};
        if (!place_word(builder, &word))
            return false;
        if (backward)
            last = start;
        else
            first = end;
    }
    return true;
}

/// Lists the runs that overlap a line in the engine's `order`, from left to right.
static bool order_runs(TextEngine* engine, uint32_t start, uint32_t end)
{
    const Run* runs = engine->paragraph.runs.items;
    uint32_t count = (uint32_t)engine->paragraph.runs.count;
    uint32_t first = 0;
    for (uint32_t high = count; first < high;) {
        uint32_t middle = (first + high) / 2;
        if (runs[middle].end <= start)
            first = middle + 1;
        else
            high = middle;
    }

    engine->order.count = 0;
    for (uint32_t i = first; i < count && MAX(runs[i].start, start) < end; i++) {
        if (!array_push(&engine->order, (BidiItem){i, runs[i].level}))
            return false;
    }
    bidi_reorder(engine->order.items, engine->order.count);
    return true;
}

bool text_place_line(TextFont* font, uint32_t start, uint32_t end, TextLine* line)
{
    TextEngine* engine = font->engine;
    if (!order_runs(engine, start, end))
        return false;

    LineBuilder builder = {engine, font, engine->paragraph.text};
    uint32_t first_glyph = (uint32_t)engine->glyphs.count;
    for (size_t i = 0; i < engine->order.count; i++) {
        Run run = engine->paragraph.runs.items[engine->order.items[i].index];
        run.start = MAX(run.start, start);
        run.end = MIN(run.end, end);
        if (!place_run(&builder, run))
            return false;
    }
    *line = (TextLine){start, end, first_glyph, (uint32_t)engine->glyphs.count - first_glyph,
                       MAX(builder.pen, 0)};
    return true;
}
