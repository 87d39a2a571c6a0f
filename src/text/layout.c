// Lays out whole texts, and finds the caret in a line. Measuring, drawing and the caret all read
// the same lines, so they cannot disagree.
#include "text/engine.h"

#include "base/utf8.h"

#include <math.h>

static bool begin_layout(TextEngine* engine, size_t size, Error* error)
{
    engine->glyphs.count = 0;
    engine->lines.count = 0;
    return size <= TEXT_LARGEST_SIZE ||
           error_set(error, "the text has %zu bytes; the limit is %d", size, TEXT_LARGEST_SIZE);
}

static bool add_paragraph(TextFont* font, const char* text, size_t start, size_t size,
                          float max_width)
{
    return paragraph_read(&font->engine->paragraph, text, (uint32_t)start, (uint32_t)size) &&
           text_wrap_paragraph(font, max_width);
}

bool text_layout(TextFont* font, const char* text, size_t size, float max_width, TextLayout* layout,
                 Error* error)
{
    TextEngine* engine = font->engine;
    if (!begin_layout(engine, size, error))
        return false;

    size_t start = utf8_bom_size(text, size);
    do {
        if (!add_paragraph(font, text, start, size, max_width))
            return error_out_of_memory(error);
        start = engine->paragraph.next;
    } while (start > engine->paragraph.end);

    *layout = (TextLayout){
        .glyphs = engine->glyphs.items,
        .lines = engine->lines.items,
        .glyph_count = (uint32_t)engine->glyphs.count,
        .line_count = (uint32_t)engine->lines.count,
        .height = (float)engine->lines.count * text_font_get_line_height(font),
    };
    for (uint32_t i = 0; i < layout->line_count; i++)
        layout->width = MAX(layout->width, layout->lines[i].width);
    return true;
}

// ---- The caret

/// Characters whose glyphs cannot be told apart, such as a letter and its marks, or a ligature.
typedef struct {
    uint32_t start, end;
    float left, right;
    bool right_to_left;
} Cluster;

/// Returns the cluster under `x`, or the nearest. The line must have a glyph.
static Cluster find_cluster(const TextGlyph* glyphs, const TextLine* line, float x)
{
    uint32_t found = 0;
    float right = line->width;
    for (uint32_t i = 1; i < line->glyph_count; i++) {
        if (glyphs[i].cluster == glyphs[found].cluster)
            continue;
        if (glyphs[i].pen > x) {
            right = glyphs[i].pen;
            break;
        }
        found = i;
    }

    const TextGlyph* glyph = &glyphs[found];
    Cluster cluster = {glyph->cluster, line->end, glyph->pen, right, glyph->right_to_left};
    for (uint32_t i = 0; i < line->glyph_count; i++) {
        if (glyphs[i].cluster > cluster.start)
            cluster.end = MIN(cluster.end, glyphs[i].cluster);
    }
    return cluster;
}

/// Whether the caret can stop at `offset`, a boundary between graphemes, inside a cluster.
static bool is_stop(const Paragraph* paragraph, const Cluster* cluster, uint32_t offset)
{
    if (offset <= cluster->start || offset >= cluster->end)
        return false;
    const char* cursor = paragraph->text + offset;
    hb_unicode_general_category_t category = hb_unicode_general_category(
        paragraph->unicode, utf8_next(&cursor, paragraph->text + cluster->end));
    return category != HB_UNICODE_GENERAL_CATEGORY_CONTROL &&
           category != HB_UNICODE_GENERAL_CATEGORY_FORMAT;
}

/// Shares a cluster's width equally among its graphemes, and returns the boundary nearest to `x`.
static uint32_t nearest_stop(const Paragraph* paragraph, const Cluster* cluster, float x)
{
    const Offsets* graphemes = &paragraph->graphemes;
    uint32_t parts = 1;
    for (size_t i = 0; i < graphemes->count; i++)
        parts += is_stop(paragraph, cluster, graphemes->items[i]);

    float along = x <= cluster->left    ? 0
                  : x >= cluster->right ? 1
                                        : (x - cluster->left) / (cluster->right - cluster->left);
    long passed = lroundf((cluster->right_to_left ? 1 - along : along) * (float)parts);
    if (passed == 0)
        return cluster->start;
    for (size_t i = 0; i < graphemes->count; i++) {
        if (is_stop(paragraph, cluster, graphemes->items[i]) && --passed == 0)
            return graphemes->items[i];
    }
    return cluster->end;
}

/// A change of script or direction can split a grapheme; the caret then goes past all of it.
static uint32_t end_of_grapheme(const Paragraph* paragraph, uint32_t offset)
{
    for (size_t i = 0; i < paragraph->graphemes.count && offset > paragraph->start; i++) {
        if (paragraph->graphemes.items[i] >= offset)
            return paragraph->graphemes.items[i];
    }
    return offset;
}

bool text_offset_at(TextFont* font, const char* text, size_t size, float x, uint32_t* offset,
                    Error* error)
{
    TextEngine* engine = font->engine;
    Paragraph* paragraph = &engine->paragraph;
    if (!begin_layout(engine, size, error))
        return false;
    if (!add_paragraph(font, text, utf8_bom_size(text, size), size, 0) ||
        !paragraph_find_breaks(paragraph))
        return error_out_of_memory(error);

    const TextLine* line = &engine->lines.items[0];
    if (!line->glyph_count) {
        *offset = x > 0 ? line->end : 0;
        return true;
    }
    Cluster cluster = find_cluster(engine->glyphs.items, line, x);
    *offset = end_of_grapheme(paragraph, nearest_stop(paragraph, &cluster, x));
    return true;
}
