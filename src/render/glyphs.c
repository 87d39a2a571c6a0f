// Draws laid-out glyphs, from atlases of the size that they have on the target.
#include "render/glyphs.h"

#include "input/input.h"
#include "natiny/render.h"
#include "render/target.h"

#include <math.h>

static const uint32_t color_channels = 0x00FFFFFF;

GlyphPen glyphs_start(const Font* font, const Transform2D* transform, const char* function)
{
    // A game that asks for square texels wants them enlarged, and not made anew.
    float stretch = transform_get_stretch(transform).most;
    bool blocky = font->sampler & GPU_SAMPLER_MAG_NEAREST && stretch > 1;
    float scale = target_get_scale();
    return (GlyphPen){
        .transform = *transform,
        .scale = scale,
        .pixels = blocky ? scale : scale * stretch,
        .zoom = font->text.zoom,
        .upright = !blocky && transform->x.x == stretch && transform->y.y == stretch,
        .blocky = blocky,
        .function = function,
    };
}

bool glyphs_begin_outline(GlyphPen* pen, const Font* font)
{
    if (font->outline == 0)
        return false;
    float alpha;
    NatinyColor color = font->outline_color;
    natiny_render_get_color(NULL, NULL, NULL, &alpha);
    natiny_render_set_color(color.r, color.g, color.b, color.a * alpha);
    pen->outline = font->outline;
    pen->font = NULL;
    return true;
}

void glyphs_end_outline(GlyphPen* pen, uint32_t color)
{
    batch_cursor.color = color;
    pen->outline = 0;
    pen->font = NULL;
}

static void change_font(GlyphPen* pen, TextFont* font)
{
    float size = font->size * pen->zoom;
    float pixel_size = size * pen->pixels;
    pen->font = font;
    pen->atlas = pixel_size > 0
                     ? font_get_atlas(font_of(font), pixel_size, pen->outline * pen->pixels,
                                      input_get_frame(), pen->function)
                     : NULL;
    if (!pen->atlas)
        return;
    FontStyle style = pen->atlas->style;
    pen->texel = size / style.pixel_size;
    pen->aligned = pen->upright && style.fitted && fabsf(style.pixel_size - pixel_size) < 0.01F;
}

/// Returns NULL if the glyph has no ink, or could not be prepared.
static inline const FontSprite* find_sprites(GlyphPen* pen, const TextGlyph* glyph)
{
    if (UNLIKELY(glyph->font != pen->font))
        change_font(pen, glyph->font);
    if (UNLIKELY(!pen->atlas))
        return NULL;
    const FontSprite* sprites =
        font_get_sprites(font_of(glyph->font), pen->atlas, glyph->id, pen->function);
    return sprites && sprites->page ? sprites : NULL;
}

static void put_transformed(GpuVertex* quad, const GlyphPen* pen, const FontSprite* sprite, float x,
                            float y)
{
    if (pen->blocky) {
        x = floorf(x / pen->texel + 0.5F) * pen->texel;
        y = floorf(y / pen->texel + 0.5F) * pen->texel;
    }

    // Half a texel of the empty border lets the filter fade the edges out.
    float rim = sprite->colored ? 0 : 0.5F;
    float uv_rim = rim / (float)sprite->page->binding.texture->info.width;
    Box box = {x + (sprite->left - rim) * pen->texel, y + (sprite->top - rim) * pen->texel,
               x + (sprite->right + rim) * pen->texel, y + (sprite->bottom + rim) * pen->texel};
    Box uv = {sprite->u0 - uv_rim, sprite->v0 - uv_rim, sprite->u1 + uv_rim, sprite->v1 + uv_rim};
    const Transform2D* to = &pen->transform;
    quad[0] = batch_screen_vertex(transform_point(to, box.left, box.top), uv.left, uv.top);
    quad[1] = batch_screen_vertex(transform_point(to, box.left, box.bottom), uv.left, uv.bottom);
    quad[2] = batch_screen_vertex(transform_point(to, box.right, box.bottom), uv.right, uv.bottom);
    quad[3] = batch_screen_vertex(transform_point(to, box.right, box.top), uv.right, uv.top);
}

/// Upright text starts its line on a whole pixel, so that it looks the same wherever it is. Every
/// quad then lies on whole pixels too, and the choice of sprite makes up the fraction.
bool glyphs_draw(GlyphPen* pen, const TextGlyph* glyphs, uint32_t count, float x, float y)
{
    const float below_half = 0.49F; // Rounding `value - below_half` is a quick, forgiving floor.
    Point origin = transform_point(&pen->transform, x, y);
    float start = floorf(origin.x * pen->scale + 0.5F);
    float baseline = floorf(origin.y * pen->scale + 0.5F);
    float unit = 1 / pen->scale;
    float steps_in_a_unit = pen->pixels * FONT_STEPS;
    uint32_t color = batch_cursor.color;

    for (const TextGlyph* glyph = glyphs; glyph < glyphs + count; glyph++) {
        const FontSprite* sprite = find_sprites(pen, glyph);
        if (!sprite)
            continue;
        GpuVertex* quad = batch_reserve(sprite->page->binding, 1, pen->function);
        if (!quad)
            return false;

        if (UNLIKELY(sprite->colored))
            batch_cursor.color |= color_channels;
        if (LIKELY(pen->aligned)) {
            long steps = lrintf(glyph->x * steps_in_a_unit - below_half);
            long step = steps & (FONT_STEPS - 1);
            float left = start + (float)(steps - step) / FONT_STEPS;
            float top = baseline;
            if (UNLIKELY(glyph->y != 0))
                top += floorf(glyph->y * pen->pixels + 0.5F);
            sprite += step;
            batch_put_screen_box(quad,
                                 (Box){(left + sprite->left) * unit, (top + sprite->top) * unit,
                                       (left + sprite->right) * unit,
                                       (top + sprite->bottom) * unit},
                                 (Box){sprite->u0, sprite->v0, sprite->u1, sprite->v1});
        } else {
            put_transformed(quad, pen, sprite, x + glyph->x, y + glyph->y);
        }
        batch_cursor.color = color;
    }
    return true;
}
