// Opens and ends containers: panels, scroll areas, rows, groups and trees.
#include "kit/ui/state.h"

#include "base/log.h"
#include "natiny/render.h"
#include "render/batch.h"
#include "render/target.h"

#include <math.h>

static const float rows_in_a_free_scroll_area = 6; // If there is no panel height to fill.

static const char* const box_names[] = {"panel", "scroll", "row", "group", "tree"};

// ---- The stack of containers

/// A container that is refused hides its contents, and its end is still expected.
static void refuse(void)
{
    ui.refused += ui.started;
}

bool ui_check_depth(const char* function)
{
    return ui.depth < UI_MOST_NESTED ||
           log_error(function, "containers nest at most %d deep; is an end missing?",
                     UI_MOST_NESTED);
}

UiBox* ui_push(UiBoxKind kind, UiId id, UiRect frame)
{
    const UiBox outside = {.clip = {-UI_LONGEST, -UI_LONGEST, 2 * UI_LONGEST, 2 * UI_LONGEST},
                           .bottom = INFINITY,
                           .enabled = true};
    const UiBox* parent = ui.depth ? ui_box() : &outside;
    UiBox* box = &ui.boxes[ui.depth++];
    *box = (UiBox){kind,    id,      frame,   parent->clip,   frame.x,         frame.w,
                   frame.y, frame.y, frame.y, parent->bottom, parent->enabled, .columns = 1};
    return box;
}

void ui_pop(void)
{
    UiBox* box = ui_box();
    float content = box->end - box->top;
    if (box->scrolls)
        ui_scroll_close(box);
    ui.depth--;

    if (box->kind == UI_PANEL) {
        ui_remember(box->id)->content = content;
        if (box->clip.h == 0 && !box->scrolls)
            natiny_render_scissor_end();
        batch_cursor.color = ui.draw_color;
        figure_style = ui.figure_style;
        ui.latest = (UiWidget){.bounds = box->frame, .hovered = ui.has_pointer};
    } else if (box->scrolls || content > 0) {
        ui_fill(box->frame, box->scrolls ? box->frame.h : content);
    }
}

/// Ends the innermost container of a kind, and with it any that were left open inside.
static void end(UiBoxKind kind, const char* function)
{
    if (!ui_start(function))
        return;
    if (ui.refused) {
        ui.refused--;
        return;
    }
    uint32_t depth = ui.depth;
    while (depth && ui.boxes[depth - 1].kind != kind)
        depth--;
    if (!depth) {
        log_error(function, "there is no natiny_ui_%s_begin to end", box_names[kind]);
        return;
    }
    if (depth < ui.depth)
        log_error(function, "natiny_ui_%s_end is missing", box_names[ui_box()->kind]);
    while (ui.depth >= depth)
        ui_pop();
}

// ---- Panels

static bool check_panel(const char* title, float sum, const char* function)
{
    if (!ui_start(function) || ui.refused || !stack_get_bound(function))
        return false;
    if (ui.depth)
        return log_error(function, "a panel is open already, and they do not nest");
    return (title || log_error(function, "the title is NULL")) && ui_check_lengths(sum, function);
}

static void paint_panel(UiRect frame, const char* title, float heading)
{
    float padding = ui_size(NATINY_UI_SIZE_PADDING);
    ui_paint_part(frame, NATINY_UI_COLOR_PANEL);
    if (heading == 0)
        return;
    UiRect bar = ui_inset((UiRect){frame.x, frame.y, frame.w, heading}, padding, 0);
    float border = ui_size(NATINY_UI_SIZE_BORDER);
    ui_paint_text(bar, title, NATINY_ALIGN_LEFT, NATINY_UI_COLOR_TEXT);
    ui_paint_box((UiRect){bar.x, bar.y + heading - border, bar.w, border}, 0,
                 ui_color(NATINY_UI_COLOR_BORDER));
}

void natiny_ui_panel_begin(const char* title, float x, float y, float w, float h)
{
    if (!check_panel(title, fabsf(x) + fabsf(y) + fabsf(w) + fabsf(h), __func__)) {
        refuse();
        return;
    }

    UiId id = ui_identify(title);
    float content = ui_remember(id)->content;
    float padding = ui_size(NATINY_UI_SIZE_PADDING);
    float heading = *ui_shown(title) ? roundf(ui_row_height() + padding * 0.75F) : 0;
    UiRect frame = {roundf(x), roundf(y), roundf(fmaxf(w, 0)),
                    roundf(h > 0 ? h : heading + content + 2 * padding)};
    UiRect body = {frame.x, frame.y + heading, frame.w, fmaxf(frame.h - heading, 0)};
    UiBox* box = ui_push(UI_PANEL, id, ui_inset(body, padding, padding));
    box->frame = frame;
    ui.draw_color = batch_cursor.color;
    ui.figure_style = figure_style;
    figure_style = (FigureStyle){.smooth = true};
    ui.has_pointer = ui.layer->panel_under_pointer == id;
    ui.mouse = ui_from_window(ui_pointer()->place);
    ui.reveal = (UiRect){0};
    ui.next_width = 0;
    ui.latest = (UiWidget){0};

    if (h <= 0 && content < 0) { // This frame only measures.
        box->clip = (UiRect){0};
        ui_clip_begin(box->clip);
        return;
    }
    const Window* window = stack_get_top()->window;
    UiPanel panel = {id, window ? window->handle : 0, ui_to_window(frame)};
    (void)array_push(&ui.layer->panels, panel);
    paint_panel(frame, ui_shown(title), heading);
    float rim = fminf(padding, ui_size(NATINY_UI_SIZE_RADIUS));
    if (h > 0)
        ui_scroll_open(ui_inset(body, 0, rim), (UiPoint){padding, padding - rim});
}

void natiny_ui_panel_end(void)
{
    end(UI_PANEL, __func__);
}

// ---- Within panels

void natiny_ui_scroll_begin(const char* name, float height, bool follow)
{
    if (!ui_check(name, __func__) || !ui_check_lengths(fabsf(height), __func__) ||
        !ui_check_depth(__func__)) {
        refuse();
        return;
    }

    UiRect frame = ui_next_cell();
    float room = ui_box()->bottom - frame.y;
    if (height <= 0)
        height = isfinite(room) ? fmaxf(room + height, ui_row_height())
                                : rows_in_a_free_scroll_area * ui_row_height();
    frame.h = roundf(height);
    ui_push(UI_SCROLL, ui_identify(name), frame)->follows = follow;

    // The view reaches a little past the widgets, to take in their focus rings.
    ui_scroll_open(ui_inset(frame, -UI_RING_REACH, -UI_RING_REACH),
                   (UiPoint){UI_RING_REACH, UI_RING_REACH});
}

void natiny_ui_scroll_end(void)
{
    end(UI_SCROLL, __func__);
}

void natiny_ui_row_begin(uint32_t columns)
{
    if (ui_check("", __func__) && ui_check_depth(__func__) &&
        (columns || log_error(__func__, "a row needs at least one column")))
        ui_push(UI_ROW, ui_box()->id, ui_next_cell())->columns = columns;
    else
        refuse();
}

void natiny_ui_row_end(void)
{
    end(UI_ROW, __func__);
}

void natiny_ui_group_begin(const char* name)
{
    if (ui_check(name, __func__) && ui_check_depth(__func__))
        ui_push(UI_GROUP, ui_identify(name), ui_next_cell());
    else
        refuse();
}

void natiny_ui_group_end(void)
{
    end(UI_GROUP, __func__);
}

static void paint_tree(const UiWidget* widget, const char* label, bool open, float indent)
{
    UiRect rect = widget->rect;
    ui_paint_state(widget, rect, ui_size(NATINY_UI_SIZE_RADIUS));
    ui_paint_arrow((UiRect){rect.x, rect.y, indent, rect.h}, !open, open,
                   NATINY_UI_COLOR_FAINT_TEXT);
    ui_paint_text((UiRect){rect.x + indent, rect.y, rect.w - indent, rect.h}, ui_shown(label),
                  NATINY_ALIGN_LEFT, NATINY_UI_COLOR_TEXT);
}

bool natiny_ui_tree_begin(const char* label, bool starts_open)
{
    if (!ui_check(label, __func__) || !ui_check_depth(__func__))
        return false;

    UiId id = ui_identify(label);
    UiBox* box = ui_push(UI_TREE, id, ui_next_cell());
    UiWidget* widget = ui_interact(id, ui_fill(box->frame, ui_row_height()));
    const UiMemory* memory = ui_recall(id);
    bool open = starts_open != (memory && memory->toggled);
    if (ui_take_press(widget) || widget->commands->x == (open ? -1 : 1)) {
        widget->commands->x = 0;
        widget->changed = true;
        open = !open;
        ui_remember(id)->toggled = open != starts_open;
    }

    float indent = fminf(roundf(ui_row_height() * 0.7F), box->width);
    if (widget->visible)
        paint_tree(widget, label, open, indent);
    box->left += indent;
    box->width -= indent;
    if (!open) {
        UiWidget heading = *widget;
        ui_pop();
        ui.latest = heading;
    }
    return open;
}

void natiny_ui_tree_end(void)
{
    end(UI_TREE, __func__);
}
