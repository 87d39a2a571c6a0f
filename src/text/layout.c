// Lays out whole texts. Measuring, drawing and the caret all read the same lines, so they cannot
// disagree.
#include "text/engine.h"

#include "base/utf8.h"

enum { WITH_CELLS = 1, FIRST_PARAGRAPH_ONLY = 2 };

static bool lay_out(TextFont* font, const char* text, size_t size, float max_width,
                    uint32_t options, TextLayout* layout, Error* error)
{
    if (size > TEXT_LARGEST_SIZE)
        return error_set(error, "the text has %zu bytes; the limit is %d", size, TEXT_LARGEST_SIZE);

    TextEngine* engine = font->engine;
    engine->glyphs.count = engine->lines.count = engine->cells.count = 0;
    size_t start = utf8_bom_size(text, size);
    do {
        size_t first_line = engine->lines.count;
        if (!paragraph_read(&engine->paragraph, text, (uint32_t)start, (uint32_t)size) ||
            !text_wrap_paragraph(font, max_width) ||
            (options & WITH_CELLS && !text_add_cells(engine, first_line)))
            return error_out_of_memory(error);
        start = engine->paragraph.next;
    } while (start > engine->paragraph.end && !(options & FIRST_PARAGRAPH_ONLY));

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
    return lay_out(font, text, size, max_width, 0, layout, error);
}

bool text_layout_cells(TextFont* font, const char* text, size_t size, float max_width,
                       TextLayout* layout, Error* error)
{
    return lay_out(font, text, size, max_width, WITH_CELLS, layout, error);
}

bool text_offset_at(TextFont* font, const char* text, size_t size, float x, uint32_t* offset,
                    Error* error)
{
    TextLayout layout = {0};
    if (!lay_out(font, text, size, 0, WITH_CELLS | FIRST_PARAGRAPH_ONLY, &layout, error))
        return false;
    *offset = x > 0 || layout.lines->cell_count ? text_find_offset(&layout, layout.lines, x) : 0;
    return true;
}
