// Decides which widget the pointer is on and which has the focus, and moves the focus about.
#include "kit/ui/state.h"

#include "base/log.h"

#include <math.h>

// ---- Moving the focus

const UiTarget* ui_find_focus(const UiLayer* layer)
{
    for (size_t i = 0; i < layer->targets.count; i++) {
        if (layer->targets.items[i].id == layer->focus)
            return &layer->targets.items[i];
    }
    return NULL;
}

static UiPoint center_of(const UiTarget* target)
{
    return (UiPoint){target->rect.x + target->rect.w / 2, target->rect.y + target->rect.h / 2};
}

/// Returns the target after or before `from`, round the ends, that the commands' device can reach.
static const UiTarget* find_next(const UiLayer* layer, const UiTarget* from, int step,
                                 bool on_another_line)
{
    size_t count = layer->targets.count;
    size_t index = from ? (size_t)(from - layer->targets.items) : step > 0 ? count - 1 : 0;
    for (size_t i = 0; i < count; i++) {
        index = (index + (step > 0 ? 1 : count - 1)) % count;
        const UiTarget* target = &layer->targets.items[index];
        if (target->devices & layer->commands.device &&
            !(from && on_another_line && target->line == from->line))
            return target;
    }
    return NULL;
}

/// Up and down go by lines, in the order of the calls, which also reaches what is scrolled away.
static const UiTarget* find_vertically(const UiLayer* layer, const UiTarget* from, int step)
{
    const UiTarget* best = find_next(layer, from, step, true);
    float x = center_of(from).x;
    for (size_t i = 0; best && i < layer->targets.count; i++) {
        const UiTarget* target = &layer->targets.items[i];
        float gain = fabsf(center_of(best).x - x) - fabsf(center_of(target).x - x);
        if (target->line == best->line && target->devices & layer->commands.device &&
            (gain > 1 || (gain > -1 && target < best)))
            best = target;
    }
    return best;
}

static const UiTarget* find_sideways(const UiLayer* layer, const UiTarget* from, int step)
{
    const float off_line_cost = 4; // Something level with the focus wins over something nearer.
    const UiTarget* best = NULL;
    float least = INFINITY;
    for (size_t i = 0; i < layer->targets.count; i++) {
        const UiTarget* target = &layer->targets.items[i];
        float gap = (center_of(target).x - center_of(from).x) * (float)step -
                    (target->rect.w + from->rect.w) / 2;
        float cost = gap + off_line_cost * fabsf(center_of(target).y - center_of(from).y);
        if (gap > -1 && cost < least && target != from && target->visible &&
            target->devices & layer->commands.device) {
            best = target;
            least = cost;
        }
    }
    return best;
}

static const UiTarget* find_destination(const UiLayer* layer, const UiTarget* from)
{
    UiCommands commands = layer->commands;
    if (commands.tab)
        return find_next(layer, from, commands.tab, false);
    if (from && commands.y)
        return find_vertically(layer, from, commands.y);
    if (from && commands.x)
        return find_sideways(layer, from, commands.x);
    return commands.x || commands.y ? find_next(layer, NULL, 1, false) : NULL;
}

void ui_navigate(UiLayer* layer)
{
    const UiTarget* from = ui_find_focus(layer);
    const UiTarget* to = find_destination(layer, from);
    if (!from && layer->default_focus)
        layer->focus = layer->arriving = layer->default_focus;
    else if (to)
        layer->focus = layer->arriving = to->id;
    else if (!from)
        layer->focus = 0;
    layer->default_focus = 0;
}

// ---- Widgets

void ui_sense(UiWidget* widget)
{
    UiLayer* layer = ui.layer;
    const UiBox* box = ui_box();
    if (!box->enabled || !(layer->devices & NATINY_UI_POINTER))
        return;

    bool under =
        ui.has_pointer && ui_contains(widget->rect, ui.mouse) && ui_contains(box->clip, ui.mouse);
    widget->pressed = under && ui_pointer()->pressed && !layer->held;
    if (widget->pressed) {
        layer->held = widget->id;
        layer->gripped = false;
    }
    bool mine = layer->held && layer->held == widget->id;
    widget->held = mine;
    widget->clicked = mine && under && ui_pointer()->released && !ui_pointer()->down;
    widget->hovered = under && (mine || (!layer->held && !ui_pointer()->is_touch));
}

UiWidget* ui_interact(UiId id, UiRect rect)
{
    static UiCommands none;
    UiLayer* layer = ui.layer;
    UiWidget* widget = &ui.latest;
    *widget = (UiWidget){id, widget->bounds, rect, widget->visible, .commands = &none};
    none = (UiCommands){0};
    if (!ui_box()->enabled)
        return widget;

    widget->enabled = true;
    ui_sense(widget);
    if (widget->pressed)
        layer->focus = id;
    widget->focused = layer->focus == id;
    if (widget->focused)
        widget->commands = &layer->commands;
    if (widget->focused && layer->arriving == id) {
        layer->arriving = 0;
        widget->arrived = true;
        ui.reveal = widget->bounds;
        ui.revealed_target = layer->targets.count;
    }

    UiTarget target = {id, ui_to_window(widget->bounds), ui.line, layer->devices, widget->visible};
    (void)array_push(&layer->targets, target);
    return widget;
}

bool ui_take_press(UiWidget* widget)
{
    bool pressed = widget->clicked || widget->commands->accept;
    widget->commands->accept = false;
    return pressed;
}

bool ui_grip_sideways(const UiWidget* widget)
{
    const UiPointer* pointer = ui_pointer();
    bool sideways = pointer->dragged && fabsf(pointer->place.x - pointer->origin.x) >=
                                            fabsf(pointer->place.y - pointer->origin.y);
    if (widget->held && (!pointer->is_touch || sideways || widget->clicked))
        ui.layer->gripped = true;
    return widget->held && ui.layer->gripped;
}

// ---- The public functions

bool natiny_ui_get_changed(void)
{
    return ui.latest.changed;
}

bool natiny_ui_get_hovered(void)
{
    return ui.latest.hovered;
}

bool natiny_ui_get_focused(void)
{
    return ui.latest.id && ui.latest.id == ui.layer->focus;
}

void natiny_ui_focus(void)
{
    if (!ui_start(__func__))
        return;
    UiLayer* layer = ui.layer;
    if (!ui.latest.id) {
        log_error(__func__, "call it right after a widget that can take the focus");
        return;
    }
    if (layer->focus != ui.latest.id)
        layer->commands.accept = false;
    layer->focus = layer->arriving = ui.latest.id;
    layer->commands.x = layer->commands.y = layer->commands.tab = 0;
}

void natiny_ui_focus_by_default(void)
{
    if (!ui_start(__func__))
        return;
    if (!ui.latest.id)
        log_error(__func__, "call it right after a widget that can take the focus");
    else if (!ui.layer->default_focus && ui.latest.enabled)
        ui.layer->default_focus = ui.latest.id;
}

void natiny_ui_set_devices(uint32_t devices)
{
    if (devices > NATINY_UI_ALL_DEVICES)
        log_error(__func__, "%u is not made of NATINY_UI_POINTER, _KEYBOARD and _GAMEPAD", devices);
    else if (ui_start(__func__))
        ui.layer->devices = devices;
}

bool natiny_ui_get_wants_pointer(void)
{
    return ui.started && ui_start(__func__) && (ui.layer->panel_under_pointer || ui.layer->held);
}

bool natiny_ui_get_wants_keyboard(void)
{
    // The key that ends the typing is not the game's either.
    return ui.started && ui_start(__func__) &&
           (ui.layer->editor.id || ui.layer->editor.frame == ui.frame);
}

bool natiny_ui_get_back_pressed(void)
{
    return !natiny_ui_get_wants_keyboard() && ui.started && ui.layer->commands.back;
}
