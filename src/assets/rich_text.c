// Builds texts of spans, and answers where things are in them.
#include "assets/rich_text.h"

#include "base/hooks.h"
#include "base/log.h"
#include "base/utf8.h"
#include "natiny/render.h"
#include "natiny/text.h"

#include <math.h>
#include <string.h>

static const float largest_icon = 1000; // Ems.

static Pool texts = {.kind = HANDLE_TEXT};

static RichText* get_text(Handle handle, const char* function)
{
    return pool_get(&texts, handle, function, 1);
}

// ---- Lifetime

static void destroy(RichText* text)
{
    pool_remove(&texts, text->handle);
    buffer_free(&text->string);
    array_free(&text->spans);
    array_free(&text->objects);
    memory_free(text);
}

static void shut_down(void)
{
    POOL_EACH (RichText, text, &texts)
        destroy(text);
    pool_free(&texts);
}

NatinyText natiny_text_create(NatinyFont font)
{
    if (!font_get(font, __func__, 1))
        return 0;
    hooks_set(HOOK_TEXTS, (Hooks){.shutdown = shut_down});
    Handle handle;
    RichText* text = pool_create(&texts, sizeof *text, &handle);
    if (!text)
        return log_error(__func__, "out of memory");
    *text = (RichText){handle, font};
    return handle;
}

void natiny_text_destroy(NatinyText handle)
{
    RichText* text = get_text(handle, __func__);
    if (text)
        destroy(text);
}

// ---- Spans

void natiny_text_clear(NatinyText handle)
{
    RichText* text = get_text(handle, __func__);
    if (!text)
        return;
    buffer_clear(&text->string);
    text->spans.count = text->objects.count = text->length = 0;
}

static bool check_color(NatinyColor color, const char* function)
{
    return isfinite(color.r + color.g + color.b + color.a) ||
           log_error(function, "a channel is NaN or infinite");
}

static uint32_t add_span(RichText* text, RichSpan span, const char* string, const char* function)
{
    size_t size = strlen(string);
    if (size > TEXT_LARGEST_SIZE - text->string.size || text->spans.count == TEXT_LARGEST_SIZE)
        return log_error(function, "a text has at most %d bytes, and as many spans",
                         TEXT_LARGEST_SIZE);

    span.start = (uint32_t)text->string.size;
    if (array_reserve(&text->spans, 1) && array_reserve(&text->objects, span.icon != 0))
        buffer_append(&text->string, string, size);
    else
        text->string.failed = true;
    if (text->string.failed) {
        text->string.failed = false;
        return log_error(function, "out of memory");
    }

    for (const char* cursor = string; cursor < string + size; text->length++)
        utf8_next(&cursor, string + size);
    if (span.icon)
        text->objects.items[text->objects.count++] = (TextObject){span.start, span.width};
    text->spans.items[text->spans.count++] = span;
    return (uint32_t)text->spans.count;
}

uint32_t natiny_text_add(NatinyText handle, const char* string, float r, float g, float b, float a)
{
    RichText* text = get_text(handle, __func__);
    RichSpan span = {.color = {r, g, b, a}};
    if (!text || !check_color(span.color, __func__))
        return 0;
    return string ? add_span(text, span, string, __func__)
                  : log_error(__func__, "the string is NULL");
}

uint32_t natiny_text_add_icon(NatinyText handle, NatinyTexture texture, float height,
                              float source_x, float source_y, float source_w, float source_h)
{
    RichText* text = get_text(handle, __func__);
    const Texture* picture = text ? texture_get(texture, __func__, 2) : NULL;
    if (!picture)
        return 0;

    const GpuTextureInfo* info = &picture->binding.texture->info;
    source_w = source_w == 0 ? (float)info->width - source_x : source_w;
    source_h = source_h == 0 ? (float)info->height - source_y : source_h;
    float width = height * source_w / source_h;
    if (!(source_w > 0 && source_h > 0 && isfinite(source_x + source_y + source_w + source_h)))
        return log_error(__func__, "the part of the texture is empty, NaN or infinite");
    if (!(height > 0 && height <= largest_icon && width <= largest_icon))
        return log_error(__func__, "an icon's sides must be over 0 and at most %g ems",
                         largest_icon);

    RichSpan span = {0,        {1, 1, 1, 1}, texture,  width,   height,
                     source_x, source_y,     source_w, source_h};
    return add_span(text, span, TEXT_OBJECT_CHARACTER, __func__);
}

void natiny_text_set_color(NatinyText handle, uint32_t span, float r, float g, float b, float a)
{
    RichText* text = get_text(handle, __func__);
    NatinyColor color = {r, g, b, a};
    if (!text || !check_color(color, __func__))
        return;
    if (span >= 1 && span <= text->spans.count)
        text->spans.items[span - 1].color = color;
    else
        log_error(__func__, "there is no span %u; the text has %zu", span, text->spans.count);
}

void natiny_text_set_wrap(NatinyText handle, float width, uint32_t align)
{
    RichText* text = get_text(handle, __func__);
    if (!text || !(isfinite(width) || log_error(__func__, "the width is NaN or infinite")))
        return;
    text->width = MAX(width, 0);
    text->share = font_get_share(align, NATINY_ALIGN_CENTER, NATINY_ALIGN_RIGHT);
}

uint32_t natiny_text_get_length(NatinyText handle)
{
    const RichText* text = get_text(handle, __func__);
    return text ? text->length : 0;
}

const RichSpan* rich_text_find_span(const RichText* text, uint32_t offset)
{
    size_t low = 0;
    for (size_t high = text->spans.count; low + 1 < high;) {
        size_t middle = (low + high) / 2;
        if (text->spans.items[middle].start <= offset)
            low = middle;
        else
            high = middle;
    }
    return &text->spans.items[low];
}

// ---- Layout

bool rich_text_lay_out(RichLayout* rich, Handle handle, bool with_cells, const char* function)
{
    const RichText* text = get_text(handle, function);
    *rich = (RichLayout){text, text ? font_find(text->font) : NULL};
    if (!rich->font) {
        if (text)
            log_error(function, "the text's font has been destroyed");
        return false;
    }

    Error error;
    TextOptions options = {text->width, text->objects.items, text->objects.count, with_cells};
    return text_layout_with(&rich->font->text, buffer_text(&text->string), text->string.size,
                            &options, &rich->layout, &error) ||
           log_error(function, "%s", error.message);
}

float rich_text_get_line_x(const RichLayout* rich, const TextLine* line)
{
    return (rich->text->width - line->width) * rich->text->share;
}

void natiny_text_measure(NatinyText handle, float* width, float* height, uint32_t* lines)
{
    RichLayout rich;
    rich_text_lay_out(&rich, handle, false, __func__);
    font_report_size(&rich.layout, width, height, lines);
}

/// Lays a text out, and returns the line nearest to `y`, or NULL.
static const TextLine* find_line(RichLayout* rich, Handle handle, float x, float y,
                                 const char* function)
{
    if (!rich_text_lay_out(rich, handle, true, function))
        return NULL;
    if (isnan(x) || isnan(y)) {
        log_error(function, "the point is NaN");
        return NULL;
    }
    float index = y / text_font_get_line_height(&rich->font->text);
    return &rich->layout.lines[(uint32_t)CLAMP(index, 0, (float)(rich->layout.line_count - 1))];
}

uint32_t natiny_text_span_at(NatinyText handle, float x, float y)
{
    RichLayout rich;
    const TextLine* line = find_line(&rich, handle, x, y, __func__);
    if (!line || y < 0 || y >= rich.layout.height)
        return 0;
    x -= rich_text_get_line_x(&rich, line);
    const TextCell* cell = text_find_cell(&rich.layout, line, x);
    if (!cell || x < 0 || x >= line->width)
        return 0;
    return (uint32_t)(rich_text_find_span(rich.text, cell->start) - rich.text->spans.items) + 1;
}

uint32_t natiny_text_offset_at(NatinyText handle, float x, float y)
{
    RichLayout rich;
    const TextLine* line = find_line(&rich, handle, x, y, __func__);
    return line ? text_find_offset(&rich.layout, line, x - rich_text_get_line_x(&rich, line)) : 0;
}

void natiny_text_caret_at(NatinyText handle, uint32_t offset, float* x, float* y)
{
    RichLayout rich;
    float left = 0;
    float top = 0;
    if (rich_text_lay_out(&rich, handle, true, __func__)) {
        uint32_t index = rich.layout.line_count - 1;
        while (index && rich.layout.lines[index].start > offset)
            index--;
        const TextLine* line = &rich.layout.lines[index];
        left = rich_text_get_line_x(&rich, line) + text_find_caret(&rich.layout, line, offset);
        top = (float)index * text_font_get_line_height(&rich.font->text);
    }
    if (x)
        *x = left;
    if (y)
        *y = top;
}
