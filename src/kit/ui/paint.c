// Draws the pieces that widgets are made of, in the theme's colours.
#include "kit/ui/state.h"

#include "assets/font.h"
#include "natiny/font.h"
#include "natiny/render.h"
#include "render/target.h"

#include <math.h>
#include <string.h>

static const float disabled_alpha = 0.4F;
static const float ring_thickness = 2;

// ---- Coordinates

static UiPoint get_viewport_corner(void)
{
    GpuRect pixels = target_to_pixels(0, 0, 0, 0);
    return (UiPoint){(float)pixels.x / target_get_scale(), (float)pixels.y / target_get_scale()};
}

static UiRect to_viewport(UiRect rect)
{
    UiPoint low = {INFINITY, INFINITY};
    UiPoint high = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 4; corner++) {
        UiPoint point;
        natiny_render_local_to_screen(rect.x + (corner & 1 ? rect.w : 0),
                                      rect.y + (corner & 2 ? rect.h : 0), &point.x, &point.y);
        low = (UiPoint){MIN(low.x, point.x), MIN(low.y, point.y)};
        high = (UiPoint){MAX(high.x, point.x), MAX(high.y, point.y)};
    }
    return (UiRect){low.x, low.y, high.x - low.x, high.y - low.y};
}

UiRect ui_to_window(UiRect rect)
{
    UiPoint corner = get_viewport_corner();
    rect = to_viewport(rect);
    return (UiRect){rect.x + corner.x, rect.y + corner.y, rect.w, rect.h};
}

UiPoint ui_from_window(UiPoint point)
{
    UiPoint corner = get_viewport_corner();
    natiny_render_screen_to_local(point.x - corner.x, point.y - corner.y, &point.x, &point.y);
    return point;
}

static int to_whole(float coordinate)
{
    return (int)lroundf(CLAMP(coordinate, -1e8F, 1e8F));
}

void ui_clip_begin(UiRect rect)
{
    rect = to_viewport(rect);
    natiny_render_scissor_begin(to_whole(rect.x), to_whole(rect.y), to_whole(rect.w),
                                to_whole(rect.h));
}

// ---- Shapes

void ui_use_color(NatinyColor color)
{
    natiny_render_set_color(color.r, color.g, color.b,
                            ui_box()->enabled ? color.a : color.a * disabled_alpha);
}

void ui_paint_box(UiRect rect, float radius, NatinyColor color)
{
    if (color.a <= 0)
        return;
    ui_use_color(color);
    if (radius > 0)
        natiny_render_rounded_rectangle(rect.x, rect.y, rect.w, rect.h, radius, radius, radius,
                                        radius);
    else
        natiny_render_rectangle(rect.x, rect.y, rect.w, rect.h);
}

void ui_paint_outline(UiRect rect, float radius, float thickness, NatinyColor color)
{
    if (color.a <= 0)
        return;
    ui_use_color(color);
    natiny_render_rounded_rectangle_outline(rect.x, rect.y, rect.w, rect.h, radius, radius, radius,
                                            radius, thickness);
}

static void paint_shadow(UiRect rect, float radius)
{
    // Rings that all start at the panel's edge pile up near it, and cost no filling under it.
    const int rings = 7;
    NatinyColor color = ui_color(NATINY_UI_COLOR_SHADOW);
    for (int ring = 1; ring <= rings; ring++) {
        float reach = 2 * (float)ring;
        float share = (float)(rings + 1 - ring) / (float)(rings * rings);
        ui_paint_outline(ui_inset(rect, -reach, -reach), radius + reach, reach,
                         natiny_color_with_alpha(color, color.a * share));
    }
}

void ui_paint_part(UiRect rect, uint32_t part)
{
    UiSkin skin = ui.layer->theme.skins[part];
    if (pool_find(&texture_pool, skin.texture)) {
        NatinyNineSlice slice = {skin.border, skin.border, skin.border, skin.border};
        ui_use_color(ui_color(part));
        natiny_render_nine_slice(skin.texture, &slice, rect.x, rect.y, rect.w, rect.h);
        return;
    }
    float radius = ui_size(NATINY_UI_SIZE_RADIUS);
    if (part == NATINY_UI_COLOR_PANEL) {
        radius *= 2;
        paint_shadow(rect, radius);
    }
    ui_paint_box(rect, radius, ui_color(part));
    ui_paint_outline(rect, radius, ui_size(NATINY_UI_SIZE_BORDER),
                     ui_color(NATINY_UI_COLOR_BORDER));
}

void ui_paint_ring(const UiWidget* widget, UiRect rect, float radius)
{
    if (widget->focused && ui.layer->last_device != NATINY_UI_POINTER)
        ui_paint_outline(ui_inset(rect, -UI_RING_REACH, -UI_RING_REACH),
                         radius > 0 ? radius + UI_RING_REACH : 0, ring_thickness,
                         ui_color(NATINY_UI_COLOR_ACCENT));
}

void ui_paint_state(const UiWidget* widget, UiRect rect, float radius)
{
    NatinyColor hover = ui_color(NATINY_UI_COLOR_HOVER);
    if (widget->hovered)
        ui_paint_box(rect, radius, natiny_color_with_alpha(hover, hover.a * (widget->held + 1)));
    ui_paint_ring(widget, rect, radius);
}

void ui_paint_angle(UiPoint a, UiPoint b, UiPoint c, uint32_t color)
{
    float thickness = fmaxf(ui_row_height() / 16, 1.5F);
    ui_use_color(ui_color(color));
    NatinyVec2 points[] = {{a.x, a.y}, {b.x, b.y}, {c.x, c.y}};
    natiny_render_polyline(points, COUNT_OF(points), thickness,
                           NATINY_JOIN_ROUND | NATINY_CAP_ROUND);
}

void ui_paint_arrow(UiRect rect, float x, float y, uint32_t color)
{
    float half = rect.h / 14;
    UiPoint tip = {rect.x + rect.w / 2 + x * half, rect.y + rect.h / 2 + y * half};
    ui_paint_angle((UiPoint){tip.x - 2 * half * (x + y), tip.y - 2 * half * (y + x)}, tip,
                   (UiPoint){tip.x - 2 * half * (x - y), tip.y - 2 * half * (y - x)}, color);
}

// ---- Text

const char* ui_shown(const char* label)
{
    const char* hidden = strstr(label, "##");
    if (!hidden)
        return label;
    buffer_clear(&ui.scratch);
    buffer_append(&ui.scratch, label, (size_t)(hidden - label));
    return buffer_text(&ui.scratch);
}

float ui_text_inset(void)
{
    return roundf(ui_row_height() * 0.3F);
}

/// Returns as much of the first line as fits in `width` with dots after it.
static const char* shorten(const char* text, float width)
{
    static const char dots[] = "...";
    float room;
    natiny_font_measure_text(ui_font(), dots, &room, NULL);
    room = width - room;

    TextLayout layout;
    if (room <= 0 || !ui_lay_out_cells(text, &layout))
        return "";
    const TextLine* line = layout.lines;
    bool leftward = ui_reads_leftward(&layout);
    uint32_t end = line->end;
    for (uint32_t i = 0; i < line->cell_count; i++) {
        const TextCell* cell = &layout.cells[i];
        if ((leftward ? line->width - cell->left : cell->right) > room)
            end = MIN(end, cell->start);
    }
    buffer_clear(&ui.shortened);
    buffer_append(&ui.shortened, text, end);
    buffer_print(&ui.shortened, dots);
    return buffer_text(&ui.shortened);
}

void ui_paint_text(UiRect rect, const char* text, uint32_t align, uint32_t color)
{
    NatinyFont font = ui_font();
    float width;
    uint32_t lines;
    natiny_font_measure_wrapped(font, text, 0, &width, NULL, &lines);
    if (width > rect.w || lines > 1) {
        text = shorten(text, rect.w);
        natiny_font_measure_text(font, text, &width, NULL);
    }
    float share = font_get_share(align, NATINY_ALIGN_CENTER, NATINY_ALIGN_RIGHT);
    ui_use_color(ui_color(color));
    natiny_render_text(font, rect.x + (rect.w - width) * share, ui_text_top(rect), text);
}

float ui_text_top(UiRect rect)
{
    NatinyFont font = ui_font();
    return rect.y + (rect.h - natiny_font_get_ascent(font) - natiny_font_get_descent(font)) / 2;
}

void ui_paint_item(const UiWidget* widget, const char* text, bool selected)
{
    float radius = ui_size(NATINY_UI_SIZE_RADIUS) * 0.75F;
    if (selected)
        ui_paint_box(widget->rect, radius, ui_color(NATINY_UI_COLOR_ACCENT));
    ui_paint_state(widget, widget->rect, radius);
    ui_paint_text(ui_inset(widget->rect, ui_text_inset(), 0), text, NATINY_ALIGN_LEFT,
                  selected ? NATINY_UI_COLOR_ACCENT_TEXT : NATINY_UI_COLOR_TEXT);
}
