// Draws plain text.
#include "natiny/render.h"

#include "render/glyphs.h"

/// `share` is how much of the room that a line leaves in `width` goes on its left.
static bool draw_lines(GlyphPen* pen, const Font* font, const TextLayout* layout, Point place,
                       float width, float share)
{
    for (uint32_t i = 0; i < layout->line_count; i++) {
        const TextLine* line = &layout->lines[i];
        if (line->glyph_count &&
            !glyphs_draw(pen, layout->glyphs + line->first_glyph, line->glyph_count,
                         place.x + (width - line->width) * share,
                         place.y + text_font_get_baseline(&font->text, i)))
            return false;
    }
    return true;
}

/// Every outline goes first, so that none covers a neighbouring letter.
static void draw_text(GlyphPen pen, const Font* font, const TextLayout* layout, Point place,
                      float width, float share)
{
    uint32_t color = batch_cursor.color;
    bool drawable =
        !glyphs_begin_outline(&pen, font) || draw_lines(&pen, font, layout, place, width, share);
    glyphs_end_outline(&pen, color);
    if (drawable)
        draw_lines(&pen, font, layout, place, width, share);
}

void natiny_render_text(NatinyFont handle, float x, float y, const char* text)
{
    TextLayout layout;
    Font* font = font_get(handle, __func__, 1);
    if (font && batch_check_finite(x + y, __func__) &&
        font_layout(font, text, 0, &layout, __func__))
        draw_text(glyphs_start(font, &batch_cursor.transform, __func__), font, &layout,
                  (Point){x, y}, 0, 0);
}

void natiny_render_text_box(NatinyFont handle, float x, float y, float w, float h, const char* text,
                            uint32_t align)
{
    TextLayout layout;
    Font* font = font_get(handle, __func__, 1);
    if (!font || !batch_check_finite(x + y + w + h, __func__) ||
        !font_layout(font, text, w, &layout, __func__))
        return;

    y += (MAX(h, 0) - layout.height) *
         font_get_share(align, NATINY_ALIGN_MIDDLE, NATINY_ALIGN_BOTTOM);
    draw_text(glyphs_start(font, &batch_cursor.transform, __func__), font, &layout, (Point){x, y},
              MAX(w, 0), font_get_share(align, NATINY_ALIGN_CENTER, NATINY_ALIGN_RIGHT));
}

void natiny_render_text_ex(NatinyFont handle, float x, float y, const char* text, float origin_x,
                           float origin_y, float rotation)
{
    TextLayout layout;
    Font* font = font_get(handle, __func__, 1);
    if (!font || !batch_check_finite(x + y + origin_x + origin_y + rotation, __func__) ||
        !font_layout(font, text, 0, &layout, __func__))
        return;

    Transform2D transform =
        transform_combine(&batch_cursor.transform, transform_from_turn(rotation, (Point){x, y}));
    draw_text(glyphs_start(font, &transform, __func__), font, &layout,
              (Point){-origin_x, -origin_y}, 0, 0);
}
