// The widgets that pick one of many items: lists, tabs and choices.
#include "kit/ui/state.h"

#include "base/log.h"
#include "natiny/render.h"

#include <math.h>

enum { MOST_ITEMS = 500000 }; ///< A float still tells the rows of such a list apart.

static const float list_rim = 4;

static bool check_items(const char* name, UiItems items, const char* function)
{
    if (!ui_check(name, function))
        return false;
    if (items.count > MOST_ITEMS)
        return log_error(function, "there are %u items; the limit is %d", items.count, MOST_ITEMS);
    return items.source || !items.count || log_error(function, "the items are NULL");
}

static const char* get_item(UiItems items, int index, const char* function)
{
    const char* text = items.get(items.source, (uint32_t)index);
    if (!text)
        log_error(function, "an item is not a string");
    return text ? text : "";
}

static bool is_item(UiItems items, int index)
{
    return index >= 0 && (uint32_t)index < items.count;
}

// ---- Lists

/// Keys move a cursor and Enter selects, so the focus can pass through without changing anything.
/// Tells whether the cursor has to be shown.
static bool move_cursor(UiWidget* list, int* cursor, int count, int rows)
{
    UiCommands* commands = list->commands;
    int wanted = *cursor + commands->y + (commands->x + commands->page) * rows;
    int reached = CLAMP(wanted, 0, count - 1);
    if (reached == *cursor)
        return list->arrived;
    commands->x = commands->y = commands->page = 0;
    *cursor = reached;
    return true;
}

static int run_rows(UiWidget* list, UiItems items, int selected, int cursor, float row)
{
    const UiBox* box = ui_box();
    int first = (int)CLAMP((box->clip.y - box->top) / row, 0, (float)items.count);
    for (int i = first; is_item(items, i); i++) {
        UiWidget item = {.rect = {box->left, box->top + (float)i * row, box->width, row}};
        if (item.rect.y >= box->clip.y + box->clip.h)
            break;
        item.id = ui_derive(~list->id, (uint64_t)i);
        ui_sense(&item);
        if (item.pressed)
            ui.layer->focus = list->id;
        if (item.clicked)
            selected = ui_remember(box->id)->cursor = i;
        item.focused = list->focused && i == cursor;
        ui_paint_item(&item, get_item(items, i, "ui_list"), i == selected);
    }
    return selected;
}

int ui_list(const char* name, UiItems items, int selected, uint32_t rows)
{
    if (!check_items(name, items, "ui_list") || !ui_check_depth("ui_list"))
        return selected;

    float row = fmaxf(ui_row_height(), 1);
    rows = CLAMP(rows, 1, MOST_ITEMS);
    UiId id = ui_identify(name);
    UiRect frame = ui_next_cell();
    frame.h = (float)rows * row + 2 * list_rim;
    UiBox* box = ui_push(UI_SCROLL, id, frame);
    box->is_list = true;
    ui_paint_part(frame, NATINY_UI_COLOR_FIELD);
    ui_scroll_open(ui_inset(frame, 0, 1), (UiPoint){list_rim, list_rim - 1});
    box->end = box->top + (float)items.count * row;
    ui.latest = (UiWidget){.bounds = frame, .visible = box->clip.h > 0};
    UiWidget list = *ui_interact(id, (UiRect){0});

    int old = selected;
    UiMemory* memory = ui_remember(id);
    bool unseen = memory->content < 0 || memory->selected != selected;
    int cursor = list.focused && !unseen ? memory->cursor : selected;
    cursor = is_item(items, cursor) ? cursor : 0;
    if (items.count && (move_cursor(&list, &cursor, (int)items.count, (int)rows) || unseen)) {
        float top = (float)cursor * row;
        memory->scroll = CLAMP(memory->scroll, top - (float)(rows - 1) * row, top);
    }
    memory->cursor = cursor;
    if (ui_take_press(&list) && items.count)
        selected = cursor;

    selected = run_rows(&list, items, selected, cursor, row);
    ui_remember(id)->selected = selected;
    ui_pop();
    list.hovered = ui.latest.hovered;
    list.changed = selected != old;
    ui.latest = list;
    return selected;
}

// ---- Tabs

static UiRect get_tab(UiRect bar, UiItems items, int index)
{
    float left = roundf(bar.w * (float)index / (float)items.count);
    float right = roundf(bar.w * (float)(index + 1) / (float)items.count);
    return (UiRect){bar.x + left, bar.y, right - left, bar.h};
}

static void paint_tabs(const UiWidget* widget, UiItems items, int selected)
{
    UiRect bar = widget->rect;
    float radius = ui_size(NATINY_UI_SIZE_RADIUS);
    ui_paint_box((UiRect){bar.x, bar.y + bar.h - 1, bar.w, 1}, 0, ui_color(NATINY_UI_COLOR_BORDER));
    for (int i = 0; is_item(items, i); i++) {
        UiRect tab = get_tab(bar, items, i);
        if (widget->hovered && ui_contains(tab, ui.mouse))
            ui_paint_box(tab, radius, ui_color(NATINY_UI_COLOR_HOVER));
        if (i == selected)
            ui_paint_box((UiRect){tab.x, tab.y + tab.h - 2, tab.w, 2}, 0,
                         ui_color(NATINY_UI_COLOR_ACCENT));
        ui_paint_text(tab, get_item(items, i, "ui_tabs"), NATINY_ALIGN_CENTER,
                      i == selected ? NATINY_UI_COLOR_TEXT : NATINY_UI_COLOR_FAINT_TEXT);
    }
    ui_paint_ring(widget, is_item(items, selected) ? get_tab(bar, items, selected) : bar, radius);
}

/// Steps round the ends. From no item, it steps onto the first.
static int step_through(UiWidget* widget, UiItems items, int selected, int step)
{
    widget->commands->x = 0;
    if (!step || !items.count)
        return selected;
    return is_item(items, selected) ? (selected + step + (int)items.count) % (int)items.count : 0;
}

int ui_tabs(const char* name, UiItems items, int selected)
{
    if (!check_items(name, items, "ui_tabs"))
        return selected;
    UiWidget* widget = ui_interact(ui_identify(name), ui_fill(ui_next_cell(), ui_row_height()));
    int chosen = step_through(widget, items, selected, widget->commands->x);
    for (int i = 0; widget->clicked && is_item(items, i); i++)
        chosen = ui_contains(get_tab(widget->rect, items, i), ui.mouse) ? i : chosen;
    widget->changed = chosen != selected;
    if (widget->visible)
        paint_tabs(widget, items, chosen);
    return chosen;
}

// ---- Choices

int ui_choice(const char* label, UiItems items, int selected)
{
    if (!check_items(label, items, "ui_choice"))
        return selected;
    UiRect rect = ui_place_with_caption(label);
    UiWidget* widget = ui_interact(ui_identify(label), rect);
    int step = widget->commands->x;
    if (ui_take_press(widget))
        step = widget->clicked && ui.mouse.x < rect.x + rect.w / 3 ? -1 : 1;
    int chosen = step_through(widget, items, selected, step);
    widget->changed = chosen != selected;
    if (!widget->visible)
        return chosen;

    float end = fminf(rect.h, rect.w / 4);
    ui_paint_part(rect, NATINY_UI_COLOR_BUTTON);
    ui_paint_state(widget, rect, ui_size(NATINY_UI_SIZE_RADIUS));
    ui_paint_arrow((UiRect){rect.x, rect.y, end, rect.h}, -1, 0, NATINY_UI_COLOR_FAINT_TEXT);
    ui_paint_arrow((UiRect){rect.x + rect.w - end, rect.y, end, rect.h}, 1, 0,
                   NATINY_UI_COLOR_FAINT_TEXT);
    if (is_item(items, chosen))
        ui_paint_text(ui_inset(rect, end, 0), get_item(items, chosen, "ui_choice"),
                      NATINY_ALIGN_CENTER, NATINY_UI_COLOR_TEXT);
    return chosen;
}

// ---- From arrays

static const char* get_from_array(const void* source, uint32_t index)
{
    return ((const char* const*)source)[index];
}

int natiny_ui_list(const char* name, const char* const* items, uint32_t count, int selected,
                   uint32_t rows)
{
    return ui_list(name, (UiItems){get_from_array, (const void*)items, count}, selected, rows);
}

int natiny_ui_tabs(const char* name, const char* const* items, uint32_t count, int selected)
{
    return ui_tabs(name, (UiItems){get_from_array, (const void*)items, count}, selected);
}

int natiny_ui_choice(const char* label, const char* const* items, uint32_t count, int selected)
{
    return ui_choice(label, (UiItems){get_from_array, (const void*)items, count}, selected);
}
