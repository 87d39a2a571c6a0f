// The widgets that are typed into: text fields and numbers.
#include "kit/ui/state.h"

#include "base/log.h"
#include "natiny/font.h"
#include "natiny/input.h"
#include "natiny/render.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER_SIZE = 40 };

static const float blink_period = 1.1F; // Seconds.
static const float drag_for_a_step = 4; // Drawing units.

static bool is_editing(const UiWidget* widget)
{
    return widget->focused && ui.layer->editor.id == widget->id;
}

// ---- Showing the editor

static void point_at_text(const UiWidget* widget, float left)
{
    UiEditor* editor = &ui.layer->editor;
    if (!(ui_pointer()->is_touch ? widget->clicked : widget->held))
        return;
    editor->caret = natiny_font_offset_at(ui_font(), buffer_text(&editor->text),
                                          ui.mouse.x - left + editor->scroll);
    editor->idle = 0;
    bool extends =
        ui.layer->input.modifiers & NATINY_INPUT_MODIFIER_SHIFT && editor->started != ui.frame;
    if (ui_pointer()->is_touch || (widget->pressed && !extends))
        editor->anchor = editor->caret;
}

/// Mixed directions can split a range into several stretches.
static void paint_range(const TextLayout* layout, uint32_t from, uint32_t to, UiRect band,
                        NatinyColor color)
{
    for (uint32_t i = 0; i < layout->lines->cell_count; i++) {
        const TextCell* cell = &layout->cells[i];
        float left = roundf(band.x + cell->left);
        if (cell->start >= MIN(from, to) && cell->end <= MAX(from, to))
            ui_paint_box((UiRect){left, band.y, roundf(band.x + cell->right) - left, band.h}, 0,
                         color);
    }
}

/// Returns the editor's text with what the input method is composing put in at the caret.
static const char* compose(const UiEditor* editor, const char* composition)
{
    const char* text = buffer_text(&editor->text);
    buffer_clear(&ui.scratch);
    buffer_append(&ui.scratch, text, editor->caret);
    buffer_print(&ui.scratch, composition);
    buffer_print(&ui.scratch, text + editor->caret);
    return buffer_text(&ui.scratch);
}

static void paint_editor(UiRect room)
{
    UiEditor* editor = &ui.layer->editor;
    const char* composition = natiny_input_get_composition();
    uint32_t inner_caret = (uint32_t)natiny_input_get_composition_caret();
    const char* text = compose(editor, composition);
    TextLayout layout;
    if (!ui_lay_out_cells(text, &layout))
        return;

    float caret = text_find_caret(&layout, layout.lines, editor->caret + inner_caret);
    editor->scroll = fminf(editor->scroll, fmaxf(layout.lines->width - room.w, 0));
    editor->scroll = CLAMP(editor->scroll, caret - room.w, caret);
    float height = roundf(room.h - 2 * (ui_text_top(room) - room.y));
    UiRect band = {roundf(room.x - editor->scroll), roundf(ui_text_top(room)), 1, height};
    UiRect bar = {roundf(band.x + caret), band.y, 1, height};

    ui_clip_begin(ui_inset(room, -2, 0));
    NatinyColor accent = ui_color(NATINY_UI_COLOR_ACCENT);
    if (*composition)
        paint_range(&layout, editor->caret, editor->caret + (uint32_t)strlen(composition),
                    (UiRect){band.x, band.y + height - 1, 1, 1}, accent);
    else
        paint_range(&layout, editor->caret, editor->anchor, band,
                    natiny_color_with_alpha(accent, 0.4F));
    ui_use_color(ui_color(NATINY_UI_COLOR_TEXT));
    natiny_render_text(ui_font(), band.x, ui_text_top(room), text);
    if (fmodf(editor->idle, blink_period) < blink_period * 0.6F)
        ui_paint_box(bar, 0, ui_color(NATINY_UI_COLOR_TEXT));
    natiny_render_scissor_end();
}

static void paint_field(const UiWidget* widget, const char* text, uint32_t align)
{
    UiRect room = ui_inset(widget->rect, ui_text_inset(), 0);
    float radius = ui_size(NATINY_UI_SIZE_RADIUS);
    if (is_editing(widget)) {
        UiRect place = ui_to_window(room);
        natiny_input_start_text(place.x, place.y, place.w, place.h);
    }
    if (!widget->visible)
        return;
    ui_paint_part(widget->rect, NATINY_UI_COLOR_FIELD);
    if (is_editing(widget)) {
        ui_paint_outline(widget->rect, radius, 2, ui_color(NATINY_UI_COLOR_ACCENT));
        paint_editor(room);
    } else {
        ui_paint_state(widget, widget->rect, radius);
        ui_paint_text(room, text, align, NATINY_UI_COLOR_TEXT);
    }
}

// ---- Text fields

/// Passing over a field with a gamepad, or scrolling with a finger, must not bring a keyboard up.
static bool wants_to_type(UiWidget* widget)
{
    bool on_gamepad = ui.layer->last_device == NATINY_UI_GAMEPAD;
    return ui_take_press(widget) || (widget->pressed && !ui_pointer()->is_touch) ||
           (widget->arrived && !on_gamepad);
}

const char* ui_text_field(const char* label, const char* text, size_t most, bool* entered)
{
    *entered = false;
    if (!ui_check(label, "ui_text_field"))
        return NULL;
    UiRect rect = ui_place_with_caption(label);
    UiWidget* widget = ui_interact(ui_identify(label), rect);
    UiEditor* editor = &ui.layer->editor;

    bool was_editing = is_editing(widget);
    bool accepted = widget->commands->accept;
    if (was_editing ? strcmp(text, buffer_text(&editor->text)) != 0 : wants_to_type(widget))
        ui_edit_start(widget->id, text, strlen(text));
    if (is_editing(widget)) {
        point_at_text(widget, rect.x + ui_text_inset());
        *entered = (was_editing || !accepted || widget->arrived) && ui_edit(widget, most);
        widget->changed = strcmp(text, buffer_text(&editor->text)) != 0;
        bool hides_keyboard = *entered && (editor->on_gamepad || ui_pointer()->is_touch);
        if (widget->commands->back || hides_keyboard)
            ui_edit_stop(ui.layer);
    }

    const char* edited = widget->changed ? buffer_text(&editor->text) : NULL;
    paint_field(widget, edited ? edited : text, NATINY_ALIGN_LEFT);
    return edited;
}

bool natiny_ui_text_field(const char* label, char* text, uint32_t capacity)
{
    if (!text || !memchr(text, 0, capacity))
        return log_error(__func__, "the text is NULL, or has no zero byte within its capacity");
    bool entered;
    const char* edited = ui_text_field(label, text, capacity - 1, &entered);
    if (edited)
        memcpy(text, edited, strlen(edited) + 1);
    return entered;
}

// ---- Numbers

static double drag_number(UiWidget* widget, double value, double step)
{
    UiLayer* layer = ui.layer;
    if (widget->pressed)
        layer->grip = value;
    if (widget->held && ui_pointer()->dragged && ui_grip_sideways(widget)) {
        float distance = ui_pointer()->place.x - ui_pointer()->origin.x;
        widget->clicked = false;
        return ui_tidy(layer->grip + truncf(distance / drag_for_a_step) * step, step);
    }
    int steps = widget->commands->x;
    widget->commands->x = 0;
    return steps ? ui_tidy(value + steps * step, step) : value;
}

/// What is typed counts once Enter is pressed or the focus leaves; Escape drops it.
static double type_number(UiWidget* widget, double value)
{
    UiCommands* commands = widget->commands;
    point_at_text(widget, widget->rect.x + ui_text_inset());
    bool done = ui_edit(widget, NUMBER_SIZE) || commands->tab || commands->y ||
                (ui_pointer()->pressed && !widget->pressed);
    if (!done && !commands->back)
        return value;

    char* end;
    const char* text = buffer_text(&ui.layer->editor.text);
    double typed = strtod(text, &end);
    ui_edit_stop(ui.layer);
    return done && end != text && !end[strspn(end, " ")] && isfinite(typed) ? typed : value;
}

double natiny_ui_number(const char* label, double value, double step)
{
    if (!ui_check(label, __func__))
        return value;
    if (!(step > 0 && isfinite(step))) {
        log_error(__func__, "the step is %g; it must be more than 0", step);
        return value;
    }
    UiRect rect = ui_place_with_caption(label);
    UiWidget* widget = ui_interact(ui_identify(label), rect);
    UiEditor* editor = &ui.layer->editor;

    bool was_editing = editor->id == widget->id;
    double result = was_editing ? type_number(widget, value) : drag_number(widget, value, step);
    widget->changed = result != value && !isnan(result);

    // Seven digits hide the noise of a float that was made a double, and whole numbers need none.
    char text[NUMBER_SIZE];
    (void)snprintf(text, sizeof text, "%.*g", fabs(result) < 1e7 ? 7 : 15, result);
    if (!was_editing && ui_take_press(widget) && ui.layer->last_device != NATINY_UI_GAMEPAD) {
        ui_edit_start(widget->id, text, strlen(text));
        editor->anchor = 0;
    }
    paint_field(widget, text, NATINY_ALIGN_CENTER);
    return result;
}
