// Scrolls a container: by the wheel, its bar, a finger, keys and sticks, and to follow the focus.
//
// All that happens when the container ends, when its height is known and the areas inside it have
// had their turn, and shows in the next frame.
#include "kit/ui/state.h"

#include "natiny/render.h"

#include <math.h>

static const float bar_width = 6;
static const float bar_room = 12; // What the contents leave for it, and what the pointer can hit.
static const float shortest_thumb = 24;
static const float rows_in_a_notch = 2;
static const float fling_friction = 4; // A fling slows by a factor of e this many times a second.
static const float slowest_fling = 10; // Units a second.

enum { BAR = 1, DRAG, AREA }; // The parts of a scrolling container that have identifiers.

static float get_range(const UiBox* box, float content)
{
    return fmaxf(content + 2 * box->inset.y - box->view.h, 0);
}

void ui_scroll_open(UiRect view, UiPoint inset)
{
    UiBox* box = ui_box();
    const UiMemory* memory = ui_remember(box->id);
    box->scrolls = true;
    box->view = view;
    box->inset = inset;
    box->clip = ui_intersect(box->clip, view);
    box->first_target = ui.layer->targets.count;

    float range = get_range(box, memory->content);
    box->left = view.x + inset.x;
    box->width = fmaxf(view.w - inset.x - fmaxf(inset.x, range > 0 ? bar_room : 0), 0);
    box->top = box->y = box->end = view.y + inset.y - roundf(fminf(memory->scroll, range));
    box->bottom = box->top + view.h - 2 * inset.y;
    ui_clip_begin(box->clip);
}

/// Tells whether a move would get anywhere. One that would not is left to the area around.
static bool can_move(const UiMemory* memory, float range, float distance)
{
    return distance > 0 ? memory->scroll < range : distance < 0 && memory->scroll > 0;
}

static void follow_finger(const UiBox* box, UiMemory* memory)
{
    UiLayer* layer = ui.layer;
    const UiPointer* pointer = ui_pointer();
    UiId id = ui_derive(box->id, DRAG);
    UiPoint origin = ui_from_window(pointer->origin);
    bool upright =
        fabsf(pointer->place.y - pointer->origin.y) > fabsf(pointer->place.x - pointer->origin.x);
    if (pointer->pressed)
        memory->speed = 0;
    if (pointer->is_touch && pointer->down && pointer->dragged && upright && ui.has_pointer &&
        !(layer->held && layer->gripped) && ui_contains(box->clip, origin)) {
        layer->held = id;
        layer->gripped = true;
        layer->grip = memory->scroll + origin.y;
    }

    if (layer->held == id) {
        float scroll = (float)layer->grip - ui.mouse.y;
        if (pointer->down && ui.dt > 0) // Touches arrive unevenly, hence the average.
            memory->speed += ((scroll - memory->scroll) / ui.dt - memory->speed) / 2;
        memory->scroll = scroll;
    } else if (fabsf(memory->speed) > slowest_fling) {
        memory->scroll += memory->speed * ui.dt;
        memory->speed *= fmaxf(1 - fling_friction * ui.dt, 0);
    }
}

static void run_bar(const UiBox* box, UiMemory* memory, float range)
{
    UiRect view = box->view;
    UiRect track = {view.x + view.w - bar_room, view.y + 2, bar_room, fmaxf(view.h - 4, 0)};
    float length = fminf(fmaxf(track.h * view.h / (view.h + range), shortest_thumb), track.h);
    float travel = track.h - length;
    float top = track.y + travel * CLAMP(memory->scroll / range, 0, 1);

    UiWidget bar = {ui_derive(box->id, BAR), track, track};
    ui_sense(&bar);
    if (bar.pressed) {
        bool on_thumb = ui.mouse.y >= top && ui.mouse.y < top + length;
        ui.layer->grip = on_thumb ? ui.mouse.y - top : length / 2;
        ui.layer->gripped = true;
    }
    if (bar.held && travel > 0)
        memory->scroll = (ui.mouse.y - (float)ui.layer->grip - track.y) / travel * range;

    NatinyColor color = ui_color(NATINY_UI_COLOR_FAINT_TEXT);
    color.a *= bar.hovered || bar.held ? 0.9F : 0.45F;
    UiRect thumb = {track.x + (bar_room - bar_width) / 2, roundf(top), bar_width, roundf(length)};
    ui_paint_box(thumb, fminf(ui_size(NATINY_UI_SIZE_RADIUS), bar_width / 2), color);
}

static void follow_pointer(const UiBox* box, UiMemory* memory, float range)
{
    float distance = -ui_pointer()->wheel * rows_in_a_notch * ui_row_height();
    if (ui.has_pointer && ui_contains(box->clip, ui.mouse) && can_move(memory, range, distance)) {
        memory->scroll += distance;
        memory->speed = 0;
        ui_pointer()->wheel = 0;
    }
    follow_finger(box, memory);
}

/// An area with no widgets in it takes the focus itself, so that it can be read without a mouse.
static void follow_commands(const UiBox* box, UiMemory* memory, float range)
{
    UiLayer* layer = ui.layer;
    UiCommands* commands = &layer->commands;
    if (layer->targets.count == box->first_target && !box->is_list) {
        ui.latest = (UiWidget){.bounds = box->frame, .visible = box->clip.h > 0};
        ui.line++;
        const UiWidget* area = ui_interact(ui_derive(box->id, AREA), (UiRect){0});
        ui_paint_ring(area, ui_inset(box->view, UI_RING_REACH, UI_RING_REACH),
                      ui_size(NATINY_UI_SIZE_RADIUS));
        if (area->focused && can_move(memory, range, (float)commands->y)) {
            memory->scroll += (float)commands->y * ui_row_height();
            commands->y = 0;
        }
    }

    const UiTarget* focus = ui_find_focus(layer);
    float distance = commands->scroll + (float)commands->page * box->view.h * 0.9F;
    if (focus && focus >= layer->targets.items + box->first_target &&
        can_move(memory, range, distance)) {
        memory->scroll += distance;
        commands->scroll = 0;
        commands->page = 0;
    }
}

/// Scrolls as little as it takes, and tells the areas around where the widget will then be.
static void reveal(const UiBox* box, UiMemory* memory)
{
    UiRect room = ui_inset(box->view, 0, box->inset.y);
    float below = fmaxf(ui.reveal.y + ui.reveal.h - (room.y + room.h), 0);
    float distance = fminf(below, ui.reveal.y - room.y);
    memory->scroll += distance;
    memory->speed = 0;
    ui.reveal.y -= distance;
}

void ui_scroll_close(UiBox* box)
{
    UiMemory* memory = ui_remember(box->id);
    memory->content = box->end - box->top;
    float range = get_range(box, memory->content);
    if (box->follows && !memory->scrolled_back)
        memory->scroll = range;
    if (ui.reveal.h > 0 && ui.revealed_target >= box->first_target && !box->is_list)
        reveal(box, memory);

    box->enabled = ui.depth == 1 || box[-1].enabled;
    if (range > 0) {
        run_bar(box, memory, range);
        if (box->enabled && ui.layer->devices & NATINY_UI_POINTER)
            follow_pointer(box, memory, range);
        follow_commands(box, memory, range);
    }
    memory->scroll = CLAMP(memory->scroll, 0, range);
    memory->scrolled_back = memory->scroll < range - 1;
    natiny_render_scissor_end();
}
