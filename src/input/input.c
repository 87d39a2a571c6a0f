// Routes each event to its device, and keeps the frame's queue.
#include "input/input.h"

#include "base/arena.h"
#include "input/pads.h"
#include "natiny/input.h"
#include "natiny/window.h"
#include "platform/journal.h"

#include <math.h>
#include <string.h>

static struct {
    ARRAY(NatinyEvent) events;
    Arena texts;
    ARRAY(const char*) dropped; ///< Paths, among the texts.
} queue;

static uint64_t frame;

bool switch_set(Switch* state, bool down)
{
    bool changed = down != state->down;
    state->pressed |= changed && down;
    state->released |= changed && !down;
    state->down = down;
    return changed;
}

Spot spot_from_place(const Event* event)
{
    WindowMapping mapping = window_get_mapping(windows_find_platform(event->window));
    return (Spot){(event->x - mapping.x) / mapping.unit, (event->y - mapping.y) / mapping.unit};
}

Spot spot_from_movement(const Event* event)
{
    WindowMapping mapping = window_get_mapping(windows_find_platform(event->window));
    return (Spot){event->dx / mapping.unit, event->dy / mapping.unit};
}

int spot_whole(double coordinate)
{
    // Touches arrive as a fraction of the window, which can fall a hair short of a whole number.
    const double slack = 1e-3;
    return (int)fmin(fmax(floor(coordinate + slack), INT32_MIN), INT32_MAX);
}

int spot_travel(double from, double to)
{
    return spot_whole((double)spot_whole(to) - spot_whole(from));
}

void input_announce(const Event* cause, NatinyEvent event)
{
    const Window* window = windows_find_platform(cause->window);
    event.window = window ? window->handle : 0;
    event.modifiers = natiny_input_get_modifiers();
    event.text = event.text ? arena_copy(&queue.texts, event.text, strlen(event.text)) : "";
    if (event.text && array_push(&queue.events, event) && event.type == NATINY_EVENT_DROP)
        (void)array_push(&queue.dropped, event.text);
}

// ---- Events of windows

static void handle_drop(const Event* event)
{
    input_announce(event, (NatinyEvent){NATINY_EVENT_DROP, .text = event->text});
}

static void handle_focus(const Event* event)
{
    bool gained = event->type == EVENT_FOCUS_GAINED;
    Window* window = windows_find_platform(event->window);
    if (window)
        window->focused = gained;
    if (!gained) {
        keyboard_release_all(event);
        touch_release_all(event);
        mouse_release_all(event);
    }
    input_announce(event,
                   (NatinyEvent){gained ? NATINY_EVENT_FOCUS_GAINED : NATINY_EVENT_FOCUS_LOST});
}

static void handle_close(const Event* event)
{
    size_t index = 0;
    for (Window* window; (window = windows_next(&index));) {
        if (event->window && window->platform != event->window)
            continue;
        input_announce(&(Event){.window = window->platform}, (NatinyEvent){NATINY_EVENT_CLOSE});
        window->close_requested = true;
        if (window->auto_close)
            windows_close(window);
    }
}

static void announce_sizes(void)
{
    size_t index = 0;
    for (Window* window; (window = windows_next(&index));) {
        if (window->resized)
            input_announce(&(Event){.window = window->platform},
                           (NatinyEvent){NATINY_EVENT_RESIZE,
                                         .x = (float)natiny_window_get_width(window->handle),
                                         .y = (float)natiny_window_get_height(window->handle)});
        window->resized = false;
    }
}

// ---- The frame

static void (*const handlers[])(const Event* event) = {
    [EVENT_KEY] = keyboard_handle,
    [EVENT_TEXT] = keyboard_handle,
    [EVENT_COMPOSITION] = keyboard_handle,
    [EVENT_MOUSE_BUTTON] = mouse_handle,
    [EVENT_MOUSE_MOVE] = mouse_handle,
    [EVENT_WHEEL] = mouse_handle,
    [EVENT_TOUCH] = touch_handle,
    [EVENT_TOUCH_MOVE] = touch_handle,
    [EVENT_DROP] = handle_drop,
    [EVENT_FOCUS_GAINED] = handle_focus,
    [EVENT_FOCUS_LOST] = handle_focus,
    [EVENT_CLOSE] = handle_close,
    [EVENT_GAMEPAD] = pads_handle,
    [EVENT_GAMEPAD_BUTTON] = pads_handle,
    [EVENT_GAMEPAD_AXIS] = pads_handle,
};

static void handle(const Event* event)
{
    if ((size_t)event->type < COUNT_OF(handlers))
        handlers[event->type](event);
}

static void forget_frame(void)
{
    queue.events.count = queue.dropped.count = 0;
    arena_reset(&queue.texts);
    keyboard_begin_frame();
    mouse_begin_frame();
    touch_begin_frame();
    pads_begin_frame();
    size_t index = 0;
    for (Window* window; (window = windows_next(&index));)
        window->close_requested = false;
}

bool input_begin_frame(void)
{
    if (!journal_begin_frame())
        return false;
    frame++;
    forget_frame();
    bool going_on = inbox_gather();
    windows_follow();
    announce_sizes();
    inbox_deliver(handle);
    mouse_end_frame();
    return going_on;
}

void input_update(void)
{
    if (input_begin_frame()) {
        journal_commit_frame(0);
        return;
    }
    size_t index = 0;
    for (Window* window; (window = windows_next(&index));)
        windows_close(window);
}

void input_stop(bool restarting)
{
    array_free(&queue.events);
    array_free(&queue.dropped);
    arena_free(&queue.texts);
    inbox_stop();
    keyboard_stop();
    mouse_stop(restarting);
    touch_stop();
    pads_stop();
}

uint64_t input_get_frame(void)
{
    return frame;
}

const NatinyEvent* input_get_events(size_t* count)
{
    *count = queue.events.count;
    return queue.events.items;
}

int natiny_input_get_dropped_count(void)
{
    return (int)queue.dropped.count;
}

const char* natiny_input_get_dropped_at(int index)
{
    return index >= 0 && (size_t)index < queue.dropped.count ? queue.dropped.items[index] : "";
}
