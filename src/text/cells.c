// Divides lines among their graphemes, which is what carets, selections and hit tests go by.
#include "text/engine.h"

#include "base/utf8.h"

#include <string.h>

enum { STARTS_CLUSTER = 1, STARTS_GRAPHEME = 2 };

static uint8_t* mark_at(const TextEngine* engine, uint32_t offset)
{
    return &engine->marks.items[offset - engine->paragraph.start];
}

/// Whether the caret can stop at `offset` inside a cluster.
static bool is_stop(const TextEngine* engine, uint32_t offset)
{
    if (!(*mark_at(engine, offset) & STARTS_GRAPHEME))
        return false;
    const Paragraph* paragraph = &engine->paragraph;
    const char* cursor = paragraph->text + offset;
    hb_unicode_general_category_t category = hb_unicode_general_category(
        paragraph->unicode, utf8_next(&cursor, paragraph->text + paragraph->end));
    return category != HB_UNICODE_GENERAL_CATEGORY_CONTROL &&
           category != HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}

/// A change of script or direction can split a grapheme; the caret then goes past all of it. A
/// wrap can too, as a sign such as U+0605 takes the space after it into its grapheme.
static uint32_t end_of_grapheme(const TextEngine* engine, const TextLine* line, uint32_t offset)
{
    while (offset < line->end && !(*mark_at(engine, offset) & STARTS_GRAPHEME))
        offset++;
    return offset;
}

/// A cluster is characters whose glyphs cannot be told apart, such as a letter and its marks, or a
/// ligature. Its graphemes share its width equally.
static bool add_cluster(TextEngine* engine, const TextLine* line, const TextGlyph* glyph,
                        float right)
{
    uint32_t parts = 1;
    uint32_t end = glyph->cluster + 1;
    for (; end < line->end && !(*mark_at(engine, end) & STARTS_CLUSTER); end++)
        parts += is_stop(engine, end);
    if (!array_reserve(&engine->cells, parts))
        return false;

    TextCell* cells = engine->cells.items + engine->cells.count;
    engine->cells.count += parts;
    float width = (right - glyph->pen) / (float)parts;
    for (uint32_t part = 0, start = glyph->cluster; part < parts; part++) {
        uint32_t next = start + 1;
        while (next < end && !is_stop(engine, next))
            next++;
        uint32_t place = glyph->right_to_left ? parts - 1 - part : part;
        cells[place] = (TextCell){
            end_of_grapheme(engine, line, start),
            end_of_grapheme(engine, line, next),
            glyph->pen + width * (float)place,
            place + 1 == parts ? right : glyph->pen + width * (float)(place + 1),
            glyph->right_to_left,
        };
        start = next;
    }
    return true;
}

static bool add_line(TextEngine* engine, TextLine* line)
{
    line->first_cell = (uint32_t)engine->cells.count;
    if (!line->glyph_count)
        return true;
    const TextGlyph* glyphs = engine->glyphs.items + line->first_glyph;
    for (uint32_t i = 0; i < line->glyph_count; i++)
        *mark_at(engine, glyphs[i].cluster) |= STARTS_CLUSTER;

    for (uint32_t i = 0, next = 0; i < line->glyph_count; i = next) {
        while (next < line->glyph_count && glyphs[next].cluster == glyphs[i].cluster)
            next++;
        if (!add_cluster(engine, line, &glyphs[i],
                         next < line->glyph_count ? glyphs[next].pen : line->width))
            return false;
    }
    line->cell_count = (uint32_t)engine->cells.count - line->first_cell;
    return true;
}

bool text_add_cells(TextEngine* engine, size_t first_line)
{
    Paragraph* paragraph = &engine->paragraph;
    size_t size = paragraph->end - paragraph->start + 1;
    if (!paragraph_find_breaks(paragraph) || !array_reserve(&engine->marks, size))
        return false;

    memset(engine->marks.items, 0, size);
    *mark_at(engine, paragraph->start) = STARTS_GRAPHEME;
    for (size_t i = 0; i < paragraph->graphemes.count; i++)
        *mark_at(engine, paragraph->graphemes.items[i]) = STARTS_GRAPHEME;
    for (size_t i = first_line; i < engine->lines.count; i++) {
        if (!add_line(engine, &engine->lines.items[i]))
            return false;
    }
    return true;
}

// ---- Looking things up

const TextCell* text_find_cell(const TextLayout* layout, const TextLine* line, float x)
{
    if (!line->cell_count)
        return NULL;
    const TextCell* cells = layout->cells + line->first_cell;
    uint32_t index = 0;
    while (index + 1 < line->cell_count && cells[index + 1].left <= x)
        index++;
    return &cells[index];
}

uint32_t text_find_offset(const TextLayout* layout, const TextLine* line, float x)
{
    const TextCell* cell = text_find_cell(layout, line, x);
    if (!cell)
        return line->end;
    float middle = (cell->left + cell->right) / 2;
    bool passed = cell->right_to_left ? x <= middle : x >= middle;
    return passed ? cell->end : cell->start;
}

float text_find_caret(const TextLayout* layout, const TextLine* line, uint32_t offset)
{
    const TextCell* before = NULL;
    const TextCell* first = NULL;
    for (uint32_t i = 0; i < line->cell_count; i++) {
        const TextCell* cell = &layout->cells[line->first_cell + i];
        if (cell->start <= offset && offset < cell->end)
            return cell->right_to_left ? cell->right : cell->left;
        if (cell->end <= offset && (!before || cell->end > before->end))
            before = cell;
        if (!first || cell->start < first->start)
            first = cell;
    }
    if (before)
        return before->right_to_left ? before->left : before->right;
    return !first ? 0 : first->right_to_left ? first->right : first->left;
}
