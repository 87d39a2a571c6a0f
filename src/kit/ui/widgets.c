// The simple widgets: text, room, buttons, checkboxes and sliders.
#include "kit/ui/state.h"

#include "base/log.h"
#include "natiny/font.h"
#include "natiny/render.h"

#include <math.h>
#include <stdio.h>

enum { KEY_STEPS = 20 }; ///< Presses that cross a slider with no step.

// ---- Text and room

static void show_text(const char* text, uint32_t align, uint32_t color, const char* function)
{
    if (!ui_check(text, function))
        return;
    float height;
    UiRect cell = ui_next_cell();
    float width = fmaxf(cell.w, 1);
    natiny_font_measure_wrapped(ui_font(), text, width, NULL, &height, NULL);
    UiRect rect = ui_fill(cell, fmaxf(ceilf(height), ui_box()->columns > 1 ? ui_row_height() : 0));
    if (!ui.latest.visible)
        return;
    ui_use_color(ui_color(color));
    natiny_render_text_box(ui_font(), rect.x, rect.y, width, rect.h, text,
                           align | NATINY_ALIGN_MIDDLE);
}

void natiny_ui_label(const char* text, uint32_t align)
{
    show_text(text, align, NATINY_UI_COLOR_TEXT, __func__);
}

void natiny_ui_note(const char* text, uint32_t align)
{
    show_text(text, align, NATINY_UI_COLOR_FAINT_TEXT, __func__);
}

void natiny_ui_separator(void)
{
    if (!ui_check("", __func__))
        return;
    float border = ui_size(NATINY_UI_SIZE_BORDER);
    float margin = roundf(ui_size(NATINY_UI_SIZE_GAP) / 2);
    UiRect rect = ui_fill(ui_next_cell(), border + 2 * margin);
    ui_paint_box(ui_inset(rect, 0, margin), 0, ui_color(NATINY_UI_COLOR_BORDER));
}

static bool leave_room(float height, const char* function)
{
    if (!ui_check("", function) || !ui_check_lengths(fabsf(height), function))
        return false;
    ui_fill(ui_next_cell(), fmaxf(roundf(height), 0));
    return ui.latest.visible;
}

void natiny_ui_space(float height)
{
    leave_room(height, __func__);
}

bool natiny_ui_area(float height, float* x, float* y, float* w, float* h)
{
    bool visible = leave_room(height, __func__);
    natiny_ui_get_bounds(x, y, w, h);
    if (visible)
        natiny_render_set_color(1, 1, 1, 1);
    return visible;
}

// ---- Buttons

static UiWidget* place_pressable(const char* label)
{
    UiWidget* widget = ui_interact(ui_identify(label), ui_fill(ui_next_cell(), ui_row_height()));
    widget->changed = ui_take_press(widget);
    return widget;
}

bool natiny_ui_button(const char* label)
{
    if (!ui_check(label, __func__))
        return false;
    const UiWidget* widget = place_pressable(label);
    if (widget->visible) {
        UiRect face = ui_inset(widget->rect, ui_text_inset() / 2, 0);
        face.y += widget->held && widget->hovered ? 1 : 0;
        ui_paint_part(widget->rect, NATINY_UI_COLOR_BUTTON);
        ui_paint_state(widget, widget->rect, ui_size(NATINY_UI_SIZE_RADIUS));
        ui_paint_text(face, ui_shown(label), NATINY_ALIGN_CENTER, NATINY_UI_COLOR_TEXT);
    }
    return widget->changed;
}

bool natiny_ui_item(const char* label, bool selected)
{
    if (!ui_check(label, __func__))
        return false;
    const UiWidget* widget = place_pressable(label);
    if (widget->visible)
        ui_paint_item(widget, ui_shown(label), selected);
    return widget->changed;
}

static void paint_checkbox(const UiWidget* widget, const char* label, bool checked)
{
    UiRect rect = widget->rect;
    float side = 2 * roundf(rect.h * 0.31F);
    float radius = ui_size(NATINY_UI_SIZE_RADIUS) * 0.75F;
    UiRect box = {rect.x, rect.y + roundf((rect.h - side) / 2), side, side};
    if (checked) {
        ui_paint_box(box, radius, ui_color(NATINY_UI_COLOR_ACCENT));
        ui_paint_angle((UiPoint){box.x + side * 0.26F, box.y + side * 0.52F},
                       (UiPoint){box.x + side * 0.43F, box.y + side * 0.69F},
                       (UiPoint){box.x + side * 0.75F, box.y + side * 0.32F},
                       NATINY_UI_COLOR_ACCENT_TEXT);
    } else {
        ui_paint_box(box, radius, ui_color(NATINY_UI_COLOR_FIELD));
        ui_paint_outline(box, radius, 1, ui_color(NATINY_UI_COLOR_FAINT_TEXT));
    }
    ui_paint_state(widget, box, radius);

    float indent = side + ui_text_inset();
    ui_paint_text((UiRect){rect.x + indent, rect.y, rect.w - indent, rect.h}, ui_shown(label),
                  NATINY_ALIGN_LEFT, NATINY_UI_COLOR_TEXT);
}

bool natiny_ui_checkbox(const char* label, bool checked)
{
    if (!ui_check(label, __func__))
        return checked;
    const UiWidget* widget = place_pressable(label);
    checked = checked != widget->changed;
    if (widget->visible)
        paint_checkbox(widget, label, checked);
    return checked;
}

// ---- Sliders

typedef struct {
    double min, max, step;
} Range;

static int count_decimals(Range range)
{
    if (range.step == 0)
        return (int)CLAMP(2 - floor(log10(fabs(range.max - range.min))), 0, 6);
    int decimals = 0;
    for (double step = range.step; decimals < 6 && fabs(step - round(step)) > 1e-6 * step;
         step *= 10)
        decimals++;
    return decimals;
}

static double snap(Range range, double value)
{
    if (range.step > 0)
        value =
            ui_tidy(range.min + round((value - range.min) / range.step) * range.step, range.step);
    return CLAMP(value, fmin(range.min, range.max), fmax(range.min, range.max));
}

/// The room for the value is that of the wider end, so that the track keeps its length.
static float measure_value(Range range)
{
    char ends[128];
    int decimals = count_decimals(range);
    (void)snprintf(ends, sizeof ends, "%.*f\n%.*f\n0.00", decimals, range.min, decimals, range.max);
    float width;
    natiny_font_measure_text(ui_font(), ends, &width, NULL);
    return ceilf(width);
}

static void paint_slider(const UiWidget* widget, UiRect track, float knob, Range range,
                         double value)
{
    double span = range.max - range.min;
    float share = span == 0 ? 0 : (float)CLAMP((value - range.min) / span, 0, 1);
    float x = track.x + share * track.w;
    float radius = fminf(2 * ui_size(NATINY_UI_SIZE_RADIUS), knob);
    UiRect groove = {track.x - knob, track.y + roundf(track.h / 2) - 3, track.w + 2 * knob, 6};
    ui_paint_box(groove, radius, ui_color(NATINY_UI_COLOR_FIELD));
    ui_paint_outline(groove, radius, ui_size(NATINY_UI_SIZE_BORDER),
                     ui_color(NATINY_UI_COLOR_BORDER));
    groove.w = x - groove.x;
    ui_paint_box(groove, radius, ui_color(NATINY_UI_COLOR_ACCENT));

    UiRect handle = {x - knob, groove.y + 3 - knob, 2 * knob, 2 * knob};
    ui_paint_box(handle, radius, ui_color(NATINY_UI_COLOR_ACCENT));
    ui_paint_box(ui_inset(handle, knob * 0.55F, knob * 0.55F), radius,
                 ui_color(NATINY_UI_COLOR_ACCENT_TEXT));
    ui_paint_state(widget, handle, radius);
}

double natiny_ui_slider(const char* label, double value, double min, double max, double step)
{
    if (!ui_check(label, __func__))
        return value;
    if (!isfinite(value + (max - min) + step) || step < 0) {
        log_error(__func__, "a number is NaN or infinite, or the step is negative");
        return value;
    }

    Range range = {min, max, step};
    UiRect rect = ui_place_with_caption(label);
    UiRect number = rect;
    rect.w -= fminf(measure_value(range) + ui_text_inset(), rect.w / 2);
    float knob = roundf(rect.h * 0.28F);
    UiRect track = ui_inset(rect, knob, 0);
    UiWidget* widget = ui_interact(ui_identify(label), rect);

    double old = value;
    double stride = step > 0 ? copysign(step, max - min) : (max - min) / KEY_STEPS;
    if (ui_grip_sideways(widget) && track.w > 0)
        value = snap(range, min + (max - min) * CLAMP((ui.mouse.x - track.x) / track.w, 0, 1));
    else if (widget->commands->x)
        value = snap(range, ui_tidy(value + widget->commands->x * stride, stride));
    widget->commands->x = 0;
    widget->changed = value != old;

    if (widget->visible) {
        char text[64];
        (void)snprintf(text, sizeof text, "%.*f", count_decimals(range), value);
        paint_slider(widget, track, knob, range, value);
        ui_paint_text((UiRect){rect.x + rect.w, rect.y, number.w - rect.w, rect.h}, text,
                      NATINY_ALIGN_RIGHT, NATINY_UI_COLOR_FAINT_TEXT);
    }
    return value;
}

double ui_tidy(double value, double step)
{
    double scale = pow(10, CLAMP(6 - floor(log10(fabs(step))), 0, 22));
    return fabs(value * scale) < 1e15 ? round(value * scale) / scale + 0.0 : value;
}
