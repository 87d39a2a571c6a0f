// Gives each widget its cell in the open container.
#include "kit/ui/state.h"

#include "base/log.h"
#include "base/vectors.h"
#include "natiny/font.h"
#include "natiny/render.h"

#include <math.h>

static const float caption_share = 0.4F;

bool ui_check(const char* label, const char* function)
{
    if (!ui_start(function))
        return false;
    ui.latest = (UiWidget){0};
    if (ui.refused)
        return false;
    if (!ui.depth)
        return log_error(function, "no panel is open; call natiny_ui_panel_begin first");
    return label || log_error(function, "the text is NULL");
}

bool ui_check_lengths(float sum, const char* function)
{
    return sum <= UI_LONGEST ||
           log_error(function, "a position or size is NaN, or too large (over 10 million)");
}

// ---- Cells

float ui_row_height(void)
{
    return fmaxf(ui_size(NATINY_UI_SIZE_ROW), ceilf(natiny_font_get_line_height(ui_font())));
}

UiRect ui_next_cell(void)
{
    const UiBox* box = ui_box();
    float gap = ui_size(NATINY_UI_SIZE_GAP);
    float columns_left = (float)(box->columns - box->column);
    float room = box->width - box->used;
    float asked = ui.next_width;
    float width = asked > 1   ? asked
                  : asked > 0 ? asked * (box->width + gap) - gap
                  : asked < 0 ? room + asked - (columns_left > 1 ? gap : 0)
                              : (room + gap) / columns_left - gap;
    ui.next_width = 0;
    ui.line += box->column == 0;
    return (UiRect){box->left + box->used, box->y, fmaxf(roundf(fminf(width, room)), 0)};
}

UiRect ui_fill(UiRect cell, float height)
{
    UiBox* box = ui_box();
    float gap = ui_size(NATINY_UI_SIZE_GAP);
    box->used += cell.w + gap;
    box->line_height = fmaxf(box->line_height, height);
    box->end = box->y + box->line_height;
    if (++box->column == box->columns) {
        box->y = box->end + gap;
        box->column = 0;
        box->used = box->line_height = 0;
    }

    cell.h = height;
    UiRect seen = ui_intersect(cell, box->clip);
    ui.latest = (UiWidget){.bounds = cell, .rect = cell, .visible = seen.w > 0 && seen.h > 0};
    ui.latest.hovered = ui.has_pointer && !ui_pointer()->is_touch && ui_contains(seen, ui.mouse);
    return cell;
}

UiRect ui_place_with_caption(const char* label)
{
    UiRect rect = ui_fill(ui_next_cell(), ui_row_height());
    const char* caption = ui_shown(label);
    if (!*caption)
        return rect;

    // Captions line up down a column; beside other widgets there is no room to spare for that.
    float gap = ui_size(NATINY_UI_SIZE_GAP);
    float width = rect.w * caption_share;
    if (ui_box()->columns > 1) {
        natiny_font_measure_text(ui_font(), caption, &width, NULL);
        width = fminf(ceilf(width) + gap, rect.w / 2);
    }
    width = roundf(width);
    if (ui.latest.visible)
        ui_paint_text((UiRect){rect.x, rect.y, width - gap, rect.h}, caption, NATINY_ALIGN_LEFT,
                      NATINY_UI_COLOR_TEXT);
    return (UiRect){rect.x + width, rect.y, rect.w - width, rect.h};
}

void natiny_ui_set_width(float width)
{
    if (ui_start(__func__) && ui_check_lengths(fabsf(width), __func__))
        ui.next_width = width;
}

void natiny_ui_set_enabled(bool enabled)
{
    if (!ui_start(__func__) || ui.refused)
        return;
    if (ui.depth)
        ui_box()->enabled = enabled && (ui.depth == 1 || ui_box()[-1].enabled);
    else
        log_error(__func__, "no panel is open; call natiny_ui_panel_begin first");
}

void natiny_ui_get_bounds(float* x, float* y, float* w, float* h)
{
    UiRect bounds = ui.latest.bounds;
    floats_store((float[]){bounds.x, bounds.y, bounds.w, bounds.h}, x, y, w, h);
}
