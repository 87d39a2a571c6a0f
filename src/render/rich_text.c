// Draws texts of spans: their outlines, and then their glyphs and icons in the spans' colours.
#include "assets/rich_text.h"

#include "base/log.h"
#include "base/utf8.h"
#include "natiny/render.h"
#include "natiny/text.h"
#include "render/glyphs.h"

#include <math.h>

/// Icons are centred this many ems above the baseline: half the height of most fonts' capitals.
static const float icon_lift = 0.35F;

typedef struct {
    RichLayout rich;
    GlyphPen pen;
    Point place;
    uint32_t end; ///< The offset of the first byte that is not shown.
    NatinyColor tint;
} Painter;

static uint32_t find_end(const RichText* text, int shown)
{
    if (shown < 0 || (uint32_t)shown >= text->length)
        return (uint32_t)text->string.size;
    const char* cursor = text->string.data;
    while (shown--)
        utf8_next(&cursor, text->string.data + text->string.size);
    return (uint32_t)(cursor - text->string.data);
}

static void draw_icon(const Painter* painter, const RichSpan* span, float x, float baseline)
{
    if (!pool_find(&texture_pool, span->icon)) {
        log_error(painter->pen.function, "an icon's texture has been destroyed");
        return;
    }
    float em = painter->rich.font->size;
    float y = baseline - (icon_lift + span->height / 2) * em;
    if (painter->pen.upright && painter->pen.pixels > 0) { // On whole pixels, like the letters.
        Point on_target = transform_point(&painter->pen.transform, x, y);
        x -= remainderf(on_target.x * painter->pen.scale, 1) / painter->pen.pixels;
        y -= remainderf(on_target.y * painter->pen.scale, 1) / painter->pen.pixels;
    }
    natiny_render_region(span->icon, span->source_x, span->source_y, span->source_w, span->source_h,
                         x, y, span->width * em, span->height * em, 0, 0, 0, 0);
}

/// Draws the glyphs from `first` on that belong to one span, and returns the next; NULL on failure.
static const TextGlyph* draw_span(Painter* painter, const TextGlyph* first, const TextGlyph* limit,
                                  Point origin)
{
    const RichText* text = painter->rich.text;
    const RichSpan* span = rich_text_find_span(text, first->cluster);
    uint32_t end =
        span == array_last(&text->spans) ? painter->end : MIN(span[1].start, painter->end);
    if (first->cluster >= end)
        return first + 1;
    const TextGlyph* next = first;
    while (next < limit && next->cluster >= span->start && next->cluster < end)
        next++;

    NatinyColor color =
        painter->pen.outline > 0 ? (NatinyColor){1, 1, 1, span->color.a} : span->color;
    NatinyColor tint = painter->tint;
    natiny_render_set_color(color.r * tint.r, color.g * tint.g, color.b * tint.b, color.a * tint.a);
    if (!first->is_object)
        return glyphs_draw(&painter->pen, first, (uint32_t)(next - first), origin.x, origin.y)
                   ? next
                   : NULL;
    if (painter->pen.outline == 0)
        draw_icon(painter, span, origin.x + first->x, origin.y);
    return next;
}

static bool draw_lines(Painter* painter)
{
    NatinyColor* tint = &painter->tint;
    natiny_render_get_color(&tint->r, &tint->g, &tint->b, &tint->a);
    const TextLayout* layout = &painter->rich.layout;
    for (uint32_t i = 0; i < layout->line_count; i++) {
        const TextLine* line = &layout->lines[i];
        if (!line->glyph_count)
            continue;
        Point origin = {painter->place.x + rich_text_get_line_x(&painter->rich, line),
                        painter->place.y + text_font_get_baseline(&painter->rich.font->text, i)};
        const TextGlyph* glyph = layout->glyphs + line->first_glyph;
        for (const TextGlyph* limit = glyph + line->glyph_count; glyph < limit;) {
            glyph = draw_span(painter, glyph, limit, origin);
            if (!glyph)
                return false;
        }
    }
    return true;
}

void natiny_render_rich_text(NatinyText text, float x, float y, int shown)
{
    Painter painter = {.place = {x, y}};
    if (!rich_text_lay_out(&painter.rich, text, false, __func__) ||
        !batch_check_finite(x + y, __func__))
        return;
    painter.end = find_end(painter.rich.text, shown);
    painter.pen = glyphs_start(painter.rich.font, &batch_cursor.transform, __func__);

    uint32_t color = batch_cursor.color;
    bool drawable = !glyphs_begin_outline(&painter.pen, painter.rich.font) || draw_lines(&painter);
    glyphs_end_outline(&painter.pen, color);
    if (drawable)
        draw_lines(&painter);
    batch_cursor.color = color;
}
