// Lays out whole texts. Measuring, drawing and the caret all read the same lines, so they cannot
// disagree.
#include "text/engine.h"

#include "base/utf8.h"

bool text_layout_with(TextFont* font, const char* text, size_t size, const TextOptions* options,
                      TextLayout* layout, Error* error)
{
    if (size > TEXT_LARGEST_SIZE)
        return error_set(error, "the text has %zu bytes; the limit is %d", size, TEXT_LARGEST_SIZE);

    TextEngine* engine = font->engine;
    engine->options = *options;
    engine->glyphs.count = engine->lines.count = engine->cells.count = 0;
    size_t start = utf8_bom_size(text, size);
    do {
        size_t first_line = engine->lines.count;
        if (!paragraph_read(&engine->paragraph, text, (uint32_t)start, (uint32_t)size) ||
            !text_wrap_paragraph(font, options->max_width) ||
            (options->cells && !text_add_cells(engine, first_line)))
            return error_out_of_memory(error);
        start = engine->paragraph.next;
    } while (start > engine->paragraph.end && !options->first_paragraph_only);

    *layout = (TextLayout){
        .glyphs = engine->glyphs.items,
        .lines = engine->lines.items,
        .cells = engine->cells.items,
        .glyph_count = (uint32_t)engine->glyphs.count,
        .line_count = (uint32_t)engine->lines.count,
        .height = (float)engine->lines.count * text_font_get_line_height(font),
    };
    for (uint32_t i = 0; i < layout->line_count; i++)
        layout->width = MAX(layout->width, layout->lines[i].width);
    return true;
}

bool text_layout(TextFont* font, const char* text, size_t size, float max_width, TextLayout* layout,
                 Error* error)
{
    return text_layout_with(font, text, size, &(TextOptions){max_width}, layout, error);
}

bool text_offset_at(TextFont* font, const char* text, size_t size, float x, uint32_t* offset,
                    Error* error)
{
    TextLayout layout = {0};
    TextOptions options = {.cells = true, .first_paragraph_only = true};
    if (!text_layout_with(font, text, size, &options, &layout, error))
        return false;
    const TextLine* line = font->engine->lines.items;
    *offset = x > 0 || line->cell_count ? text_find_offset(&layout, line, x) : 0;
    return true;
}
