// Answers questions about text and glyphs, and prepares glyphs ahead of drawing.
#include "assets/font.h"

#include "base/log.h"
#include "base/utf8.h"
#include "natiny/font.h"

#include <math.h>
#include <string.h>

// ---- Measuring

static bool check_text(const char* text, const char* function)
{
    return text || log_error(function, "the text is NULL");
}

static bool check_number(float value, const char* name, const char* function)
{
    return !isnan(value) || log_error(function, "%s is NaN", name);
}

bool font_layout(Font* font, const char* text, float max_width, TextLayout* layout,
                 const char* function)
{
    Error error;
    return check_text(text, function) &&
           (text_layout(&font->text, text, strlen(text), max_width, layout, &error) ||
            log_error(function, "%s", error.message));
}

void font_report_size(const TextLayout* layout, float* width, float* height, uint32_t* lines)
{
    if (width)
        *width = layout->width;
    if (height)
        *height = layout->height;
    if (lines)
        *lines = layout->line_count;
}

static void measure(NatinyFont handle, const char* text, float max_width, float* width,
                    float* height, uint32_t* lines, const char* function)
{
    TextLayout layout = {0};
    Font* font = font_get(handle, function, 1);
    if (font && check_number(max_width, "the width", function))
        font_layout(font, text, max_width, &layout, function);
    font_report_size(&layout, width, height, lines);
}

void natiny_font_measure_text(NatinyFont font, const char* text, float* width, float* height)
{
    measure(font, text, 0, width, height, NULL, __func__);
}

void natiny_font_measure_wrapped(NatinyFont font, const char* text, float max_width, float* width,
                                 float* height, uint32_t* lines)
{
    measure(font, text, max_width, width, height, lines, __func__);
}

uint32_t natiny_font_offset_at(NatinyFont handle, const char* text, float x)
{
    Font* font = font_get(handle, __func__, 1);
    if (!font || !check_text(text, __func__) || !check_number(x, "x", __func__))
        return 0;

    Error error;
    uint32_t offset = 0;
    if (!text_offset_at(&font->text, text, strlen(text), x, &offset, &error))
        log_error(__func__, "%s", error.message);
    return offset;
}

float natiny_font_caret_at(NatinyFont handle, const char* text, uint32_t offset)
{
    Font* font = font_get(handle, __func__, 1);
    if (!font || !check_text(text, __func__))
        return 0;

    Error error;
    TextLayout layout;
    TextOptions options = {.cells = true, .first_paragraph_only = true};
    if (text_layout_with(&font->text, text, strlen(text), &options, &layout, &error))
        return text_find_caret(&layout, layout.lines, offset);
    log_error(__func__, "%s", error.message);
    return 0;
}

// ---- Glyphs

static const FontSprite* prepare_glyph(Font* font, float zoom, uint32_t glyph, const char* function)
{
    FontAtlas* atlas = font_lend_atlas(font, zoom, function);
    return atlas ? font_get_sprites(font, atlas, glyph, function) : NULL;
}

bool natiny_font_has_glyph(NatinyFont handle, uint32_t codepoint)
{
    uint32_t glyph;
    Font* font = font_get(handle, __func__, 1);
    return font && text_font_find_glyph(&font->text, codepoint, &glyph);
}

bool natiny_font_get_glyph(NatinyFont handle, uint32_t codepoint, NatinyGlyph* glyph)
{
    Font* font = font_get(handle, __func__, 1);
    if (!font)
        return false;
    if (!glyph)
        return log_error(__func__, "the glyph to fill in is NULL");
    if (codepoint > UTF8_LAST_CODEPOINT)
        return log_error(__func__, "0x%X is not a Unicode code point", codepoint);

    uint32_t id;
    TextFont* source = text_font_find_glyph(&font->text, codepoint, &id);
    float zoom = font->text.zoom;
    if (source)
        font = font_of(source);
    FontAtlas* atlas = font_lend_atlas(font, zoom, __func__);
    const FontSprite* sprite = atlas ? font_get_sprites(font, atlas, id, __func__) : NULL;
    if (!sprite)
        return false;
    const Texture* page = sprite->page ? sprite->page : font_get_first_page(font, atlas, __func__);
    if (!page)
        return false;

    float texel = font->text.size * zoom / atlas->style.pixel_size;
    *glyph = (NatinyGlyph){
        .advance = text_font_get_advance(&font->text, id) * zoom,
        .x = sprite->left * texel,
        .y = sprite->top * texel,
        .width = (sprite->right - sprite->left) * texel,
        .height = (sprite->bottom - sprite->top) * texel,
        .u0 = sprite->u0,
        .v0 = sprite->v0,
        .u1 = sprite->u1,
        .v1 = sprite->v1,
        .atlas = page->handle,
    };
    return true;
}

NatinyTexture natiny_font_get_atlas(NatinyFont handle)
{
    Font* font = font_get(handle, __func__, 1);
    FontAtlas* atlas = font ? font_lend_atlas(font, font->text.zoom, __func__) : NULL;
    const Texture* page = atlas ? font_get_first_page(font, atlas, __func__) : NULL;
    return page ? page->handle : 0;
}

void natiny_font_preload(NatinyFont handle, const char* text)
{
    TextLayout layout;
    Font* font = font_get(handle, __func__, 1);
    if (!font || !font_layout(font, text, 0, &layout, __func__))
        return;
    for (uint32_t i = 0; i < layout.glyph_count; i++) {
        if (!prepare_glyph(font_of(layout.glyphs[i].font), font->text.zoom, layout.glyphs[i].id,
                           __func__))
            return;
    }
}

void natiny_font_preload_range(NatinyFont handle, uint32_t first, uint32_t last)
{
    Font* font = font_get(handle, __func__, 1);
    if (!font)
        return;
    for (uint32_t codepoint = first; codepoint <= MIN(last, UTF8_LAST_CODEPOINT); codepoint++) {
        uint32_t glyph;
        TextFont* source = text_font_find_glyph(&font->text, codepoint, &glyph);
        if (source && !prepare_glyph(font_of(source), font->text.zoom, glyph, __func__))
            return;
    }
}
