// Draws laid-out text as one quad for each glyph.
#include "assets/font.h"
#include "natiny/render.h"
#include "render/batch.h"

#include <math.h>

static const float RADIANS_PER_DEGREE = 3.14159265358979F / 180;

/// Finds glyphs' sprites for the bound target, remembering the atlas from one glyph to the next.
typedef struct {
    const char* function;
    float scale;
    Font* font;
    FontAtlas* atlas;
} Painter;

/// Returns NULL if the glyph has no ink, or could not be prepared.
static inline const FontSprite* find_sprites(Painter* painter, const TextGlyph* glyph)
{
    if (UNLIKELY(font_of(glyph->font) != painter->font)) {
        painter->font = font_of(glyph->font);
        painter->atlas = font_get_atlas(painter->font, painter->scale, painter->function);
    }
    if (UNLIKELY(!painter->atlas))
        return NULL;
    const FontSprite* sprites =
        font_get_sprites(painter->font, painter->atlas, glyph->id, painter->function);
    return sprites && sprites->page ? sprites : NULL;
}

static float get_baseline(const Font* font, uint32_t line)
{
    return font->text.ascent + (float)line * text_font_get_line_height(&font->text);
}

// ---- Upright text

static float nearest_pixel(float position, float scale)
{
    return floorf(position * scale + 0.5F);
}

/// Starts the line on a whole pixel, so that it looks the same wherever it is. Every quad then lies
/// on whole pixels too, and the choice of sprite makes up the fraction.
static bool draw_line(Painter painter, const TextGlyph* glyphs, uint32_t count, float x, float y)
{
    const float below_half = 0.49F; // Rounding `value - below_half` is a quick, forgiving floor.
    float unit = 1 / painter.scale;
    float steps_in_a_unit = painter.scale * FONT_STEPS;
    float start = nearest_pixel(x, painter.scale) * unit;
    float baseline = nearest_pixel(y, painter.scale) * unit;

    for (const TextGlyph* glyph = glyphs; glyph < glyphs + count; glyph++) {
        const FontSprite* sprite = find_sprites(&painter, glyph);
        if (!sprite)
            continue;
        GpuVertex* quad = batch_reserve(sprite->page->binding, 1, painter.function);
        if (!quad)
            return false;

        long steps = lrintf(glyph->x * steps_in_a_unit - below_half);
        long step = steps & (FONT_STEPS - 1);
        float left = start + (float)(steps - step) * (unit / FONT_STEPS);
        float top = baseline;
        if (UNLIKELY(glyph->y != 0))
            top += nearest_pixel(glyph->y, painter.scale) * unit;

        sprite += step;
        batch_put_box(quad,
                      (Box){left + sprite->left, top + sprite->top, left + sprite->right,
                            top + sprite->bottom},
                      (Box){sprite->u0, sprite->v0, sprite->u1, sprite->v1});
    }
    return true;
}

/// `share` is how much of the room that a line leaves in `width` goes on its left.
static void draw_upright(const Font* font, const TextLayout* layout, float x, float y, float width,
                         float share, const char* function)
{
    Painter painter = {function, batch_get_scale()};
    for (uint32_t i = 0; i < layout->line_count; i++) {
        const TextLine* line = &layout->lines[i];
        if (line->glyph_count &&
            !draw_line(painter, layout->glyphs + line->first_glyph, line->glyph_count,
                       x + (width - line->width) * share, y + get_baseline(font, i)))
            return;
    }
}

// ---- Turned text

typedef struct {
    float x, y;
    float cosine, sine;
} Turn;

static GpuVertex turned_vertex(Turn turn, float x, float y, float u, float v)
{
    return batch_vertex(turn.x + x * turn.cosine - y * turn.sine,
                        turn.y + x * turn.sine + y * turn.cosine, u, v);
}

static bool draw_turned_glyph(Painter* painter, const TextGlyph* glyph, Turn turn, float x, float y)
{
    const FontSprite* sprite = find_sprites(painter, glyph);
    if (!sprite)
        return true;
    GpuVertex* quad = batch_reserve(sprite->page->binding, 1, painter->function);
    if (!quad)
        return false;

    // Half a texel of the empty border lets the filter fade the edges out.
    float rim = painter->atlas->texel / 2;
    float uv_rim = 0.5F / (float)sprite->page->binding.texture->info.width;
    x += glyph->x;
    y += glyph->y;
    Box box = {x + sprite->left - rim, y + sprite->top - rim, x + sprite->right + rim,
               y + sprite->bottom + rim};
    Box uv = {sprite->u0 - uv_rim, sprite->v0 - uv_rim, sprite->u1 + uv_rim, sprite->v1 + uv_rim};
    quad[0] = turned_vertex(turn, box.left, box.top, uv.left, uv.top);
    quad[1] = turned_vertex(turn, box.left, box.bottom, uv.left, uv.bottom);
    quad[2] = turned_vertex(turn, box.right, box.bottom, uv.right, uv.bottom);
    quad[3] = turned_vertex(turn, box.right, box.top, uv.right, uv.top);
    return true;
}

/// `x` and `y` place the block's top left, from the centre of the turn and before it.
static void draw_turned(const Font* font, const TextLayout* layout, Turn turn, float x, float y,
                        const char* function)
{
    Painter painter = {function, batch_get_scale()};
    for (uint32_t i = 0; i < layout->line_count; i++) {
        const TextLine* line = &layout->lines[i];
        for (uint32_t k = 0; k < line->glyph_count; k++) {
            const TextGlyph* glyph = &layout->glyphs[line->first_glyph + k];
            if (!draw_turned_glyph(&painter, glyph, turn, x, y + get_baseline(font, i)))
                return;
        }
    }
}

// ---- The public functions

void natiny_render_text(NatinyFont handle, float x, float y, const char* text)
{
    TextLayout layout;
    Font* font = font_get(handle, __func__, 1);
    if (font && batch_check_finite(x + y, __func__) &&
        font_layout(font, text, 0, &layout, __func__))
        draw_upright(font, &layout, x, y, 0, 0, __func__);
}

/// Returns how much of the spare room goes before the text on one axis.
static float get_share(uint32_t align, uint32_t middle, uint32_t end)
{
    return align & middle ? 0.5F : align & end ? 1.0F : 0.0F;
}

void natiny_render_text_box(NatinyFont handle, float x, float y, float w, float h, const char* text,
                            uint32_t align)
{
    TextLayout layout;
    Font* font = font_get(handle, __func__, 1);
    if (!font || !batch_check_finite(x + y + w + h, __func__) ||
        !font_layout(font, text, w, &layout, __func__))
        return;

    y += (MAX(h, 0) - layout.height) * get_share(align, NATINY_ALIGN_MIDDLE, NATINY_ALIGN_BOTTOM);
    draw_upright(font, &layout, x, y, MAX(w, 0),
                 get_share(align, NATINY_ALIGN_CENTER, NATINY_ALIGN_RIGHT), __func__);
}

void natiny_render_text_ex(NatinyFont handle, float x, float y, const char* text, float origin_x,
                           float origin_y, float rotation)
{
    TextLayout layout;
    Font* font = font_get(handle, __func__, 1);
    if (!font || !batch_check_finite(x + y + origin_x + origin_y + rotation, __func__) ||
        !font_layout(font, text, 0, &layout, __func__))
        return;

    float angle = fmodf(rotation, 360) * RADIANS_PER_DEGREE;
    if (angle == 0) {
        draw_upright(font, &layout, x - origin_x, y - origin_y, 0, 0, __func__);
    } else {
        Turn turn = {x, y, cosf(angle), sinf(angle)};
        draw_turned(font, &layout, turn, -origin_x, -origin_y, __func__);
    }
}
