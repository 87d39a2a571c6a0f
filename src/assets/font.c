// Makes and destroys fonts, and keeps their settings.
#include "assets/font.h"

#include "base/hooks.h"
#include "base/log.h"
#include "natiny/font.h"
#include "resource/origin.h"
#include "resource/resource.h"

#include <math.h>

static const float DEFAULT_SIZE = 16;
static const float SMALLEST_SIZE = 0.01F;
static const float LARGEST_SIZE = 4096;
static const float SPACING_LIMIT = 1e9F;

static struct {
    Pool pool;
    TextEngine* engine;
} fonts = {.pool = {.kind = HANDLE_FONT}};

Font* font_find(Handle handle)
{
    return pool_find(&fonts.pool, handle);
}

Font* font_get(Handle handle, const char* function, int argument)
{
    return pool_get(&fonts.pool, handle, function, argument);
}

// ---- Lifetime

static void destroy(Font* font)
{
    POOL_EACH (Font, other, &fonts.pool) {
        if (other->text.fallback == &font->text)
            text_font_set_fallback(&other->text, NULL);
    }
    pool_remove(&fonts.pool, font->handle);
    font_free_atlases(font);
    text_font_close(&font->text);
    memory_free(font);
}

static void shut_down(void)
{
    POOL_EACH (Font, font, &fonts.pool)
        destroy(font);
    pool_free(&fonts.pool);
    text_engine_destroy(fonts.engine);
    fonts.engine = NULL;
}

static bool open_font(Font* font, const void* bytes, size_t byte_count, float size, Error* error)
{
    if (!fonts.engine) {
        hooks_set(HOOK_FONTS, (Hooks){.shutdown = shut_down});
        fonts.engine = text_engine_create();
    }
    if (!font || !fonts.engine)
        return error_out_of_memory(error);
    if (!text_font_open(&font->text, fonts.engine, bytes, byte_count, size, error))
        return false;

    font->size = size;
    font->handle = pool_add(&fonts.pool, font);
    if (!font->handle)
        text_font_close(&font->text);
    return font->handle || error_out_of_memory(error);
}

static bool check_size(float size, const char* function)
{
    return (size >= SMALLEST_SIZE && size <= LARGEST_SIZE) ||
           log_error(function, "the size is %g; it must be from %g to %g", size, SMALLEST_SIZE,
                     LARGEST_SIZE);
}

Handle font_create(const void* bytes, size_t byte_count, const char* name, float size,
                   const char* function)
{
    if (size <= 0)
        size = DEFAULT_SIZE;
    if (!check_size(size, function))
        return 0;

    Error error;
    Font* font = memory_zeroed(1, sizeof *font);
    if (!open_font(font, bytes, byte_count, size, &error)) {
        memory_free(font);
        log_error(function, "cannot use \"%s\": %s", name, error.message);
        return 0;
    }
    return font->handle;
}

NatinyFont natiny_font_create(NatinyResource resource, float size)
{
    const Resource* file = gpu_check_started(__func__) ? resource_get(resource, __func__, 1) : NULL;
    if (!file)
        return 0;
    return origin_note(font_create(file->data, file->size, resource_name(file), size, __func__),
                       resource);
}

int natiny_font_reload(NatinyFont handle, NatinyResource resource)
{
    Font* font = font_get(handle, __func__, 1);
    const Resource* file = font ? resource_get(resource, __func__, 2) : NULL;
    if (!file)
        return 0;

    Error error;
    TextFont fresh;
    if (!text_font_open(&fresh, fonts.engine, file->data, file->size, font->text.size, &error))
        return log_error(__func__, "cannot use \"%s\": %s", resource_name(file), error.message);
    fresh.fallback = font->text.fallback;
    fresh.line_spacing = font->text.line_spacing;
    fresh.letter_spacing = font->text.letter_spacing;
    text_font_set_zoom(&fresh, font->text.zoom);

    font_free_atlases(font);
    text_font_close(&font->text);
    font->text = fresh;
    origin_note(handle, resource);
    return 1;
}

void natiny_font_destroy(NatinyFont handle)
{
    Font* font = font_get(handle, __func__, 1);
    if (font)
        destroy(font);
}

// ---- Metrics

float natiny_font_get_size(NatinyFont handle)
{
    const Font* font = font_get(handle, __func__, 1);
    return font ? font->size : 0;
}

float natiny_font_get_ascent(NatinyFont handle)
{
    const Font* font = font_get(handle, __func__, 1);
    return font ? font->text.ascent : 0;
}

float natiny_font_get_descent(NatinyFont handle)
{
    const Font* font = font_get(handle, __func__, 1);
    return font ? font->text.descent : 0;
}

float natiny_font_get_line_height(NatinyFont handle)
{
    const Font* font = font_get(handle, __func__, 1);
    return font ? text_font_get_line_height(&font->text) : 0;
}

// ---- Settings

void natiny_font_set_size(NatinyFont handle, float size)
{
    Font* font = font_get(handle, __func__, 1);
    if (!font || !check_size(size, __func__))
        return;
    font->size = size;
    text_font_set_zoom(&font->text, size / font->text.size);
}

void natiny_font_set_outline(NatinyFont handle, float thickness, float r, float g, float b, float a)
{
    Font* font = font_get(handle, __func__, 1);
    if (!font)
        return;
    if (!(thickness >= 0 && thickness <= LARGEST_SIZE && isfinite(r + g + b + a))) {
        log_error(__func__, "the thickness must be from 0 to %g, and the colour finite",
                  LARGEST_SIZE);
        return;
    }
    font->outline = thickness;
    font->outline_color = (NatinyColor){r, g, b, a};
}

float natiny_font_get_outline(NatinyFont handle)
{
    const Font* font = font_get(handle, __func__, 1);
    return font ? font->outline : 0;
}

void natiny_font_set_line_spacing(NatinyFont handle, float factor)
{
    Font* font = font_get(handle, __func__, 1);
    if (!font)
        return;
    if (factor >= 0 && factor < SPACING_LIMIT)
        font->text.line_spacing = factor;
    else
        log_error(__func__, "the factor is %g; it must be at least 0 and under 1e9", factor);
}

float natiny_font_get_line_spacing(NatinyFont handle)
{
    const Font* font = font_get(handle, __func__, 1);
    return font ? font->text.line_spacing : 0;
}

void natiny_font_set_letter_spacing(NatinyFont handle, float spacing)
{
    Font* font = font_get(handle, __func__, 1);
    if (!font)
        return;
    if (fabsf(spacing) < SPACING_LIMIT)
        font->text.letter_spacing = spacing;
    else
        log_error(__func__, "the spacing is %g; it must be between -1e9 and 1e9", spacing);
}

float natiny_font_get_letter_spacing(NatinyFont handle)
{
    const Font* font = font_get(handle, __func__, 1);
    return font ? font->text.letter_spacing : 0;
}

void natiny_font_set_fallback(NatinyFont handle, NatinyFont fallback_handle)
{
    Font* font = font_get(handle, __func__, 1);
    if (!font)
        return;
    Font* fallback = fallback_handle ? font_get(fallback_handle, __func__, 2) : NULL;
    if (fallback_handle && !fallback)
        return;
    if (!text_font_set_fallback(&font->text, fallback ? &fallback->text : NULL))
        log_error(__func__, "that would make a cycle: the font would fall back to itself");
}

NatinyFont natiny_font_get_fallback(NatinyFont handle)
{
    const Font* font = font_get(handle, __func__, 1);
    return font && font->text.fallback ? font_of(font->text.fallback)->handle : 0;
}

void natiny_font_set_filter(NatinyFont handle, uint32_t min_filter, uint32_t mag_filter)
{
    Font* font = font_get(handle, __func__, 1);
    if (!font)
        return;

    font->sampler = texture_sampler_from_filters(min_filter, mag_filter);
    for (size_t i = 0; i < font->atlases.count; i++) {
        const FontAtlas* atlas = &font->atlases.items[i];
        for (size_t page = 0; page < atlas->pages.count; page++)
            atlas->pages.items[page].texture->binding.sampler = font->sampler;
    }
}
