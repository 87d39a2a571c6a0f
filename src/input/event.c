// The public queue: reading a frame's events, and scripting those of the next.
#include "input/pads.h"

#include "base/log.h"
#include "base/utf8.h"

#include <math.h>
#include <string.h>

/// What each public type is to the platform. A resize is no input, so it cannot be pushed.
static const struct {
    EventType type;
    bool down;
} sources[] = {
    [NATINY_EVENT_KEY_DOWN] = {EVENT_KEY, true},
    [NATINY_EVENT_KEY_UP] = {EVENT_KEY},
    [NATINY_EVENT_KEY_REPEAT] = {EVENT_KEY, true},
    [NATINY_EVENT_TEXT] = {EVENT_TEXT},
    [NATINY_EVENT_COMPOSITION] = {EVENT_COMPOSITION},
    [NATINY_EVENT_MOUSE_DOWN] = {EVENT_MOUSE_BUTTON, true},
    [NATINY_EVENT_MOUSE_UP] = {EVENT_MOUSE_BUTTON},
    [NATINY_EVENT_MOUSE_MOVE] = {EVENT_MOUSE_MOVE},
    [NATINY_EVENT_WHEEL] = {EVENT_WHEEL},
    [NATINY_EVENT_TOUCH_DOWN] = {EVENT_TOUCH, true},
    [NATINY_EVENT_TOUCH_UP] = {EVENT_TOUCH},
    [NATINY_EVENT_TOUCH_MOVE] = {EVENT_TOUCH_MOVE},
    [NATINY_EVENT_GAMEPAD_CONNECTED] = {EVENT_GAMEPAD, true},
    [NATINY_EVENT_GAMEPAD_DISCONNECTED] = {EVENT_GAMEPAD},
    [NATINY_EVENT_GAMEPAD_DOWN] = {EVENT_GAMEPAD_BUTTON, true},
    [NATINY_EVENT_GAMEPAD_UP] = {EVENT_GAMEPAD_BUTTON},
    [NATINY_EVENT_GAMEPAD_AXIS] = {EVENT_GAMEPAD_AXIS},
    [NATINY_EVENT_DROP] = {EVENT_DROP},
    [NATINY_EVENT_FOCUS_GAINED] = {EVENT_FOCUS_GAINED},
    [NATINY_EVENT_FOCUS_LOST] = {EVENT_FOCUS_LOST},
    [NATINY_EVENT_CLOSE] = {EVENT_CLOSE},
};

int natiny_event_get_count(void)
{
    gamepad_wake();
    size_t count;
    input_get_events(&count);
    return (int)count;
}

bool natiny_event_get_at(int index, NatinyEvent* event)
{
    if (!event)
        return log_error(__func__, "the event is NULL");
    gamepad_wake();
    size_t count;
    const NatinyEvent* events = input_get_events(&count);
    bool exists = index >= 0 && (size_t)index < count;
    *event = exists ? events[index] : (NatinyEvent){.text = ""};
    return exists;
}

/// A stick's direction or a trigger is pressed by pushing its axis all the way.
static void move_axis_of_button(Event* event)
{
    uint32_t direction = (uint32_t)event->code - PAD_FIRST_AXIS_BUTTON;
    bool trigger = event->code >= NATINY_GAMEPAD_BUTTON_LEFT_TRIGGER;
    event->type = EVENT_GAMEPAD_AXIS;
    event->code = trigger ? direction - NATINY_GAMEPAD_AXIS_LEFT_TRIGGER : direction / 2;
    event->x = trigger || direction % 2 ? 1 : -1;
    event->x = event->down ? event->x : 0;
}

static Event translate(const NatinyEvent* scripted, const Window* window)
{
    WindowMapping mapping =
        window_get_mapping(scripted->type == NATINY_EVENT_WHEEL ? NULL : window);
    Event event = {
        .type = sources[scripted->type].type,
        .window = window ? window->platform : NULL,
        .code = scripted->code,
        .down = sources[scripted->type].down,
        .repeat = scripted->type == NATINY_EVENT_KEY_REPEAT,
        .gamepad = scripted->gamepad,
        .text = scripted->text,
    };
    if (event.type >= EVENT_MOUSE_MOVE && event.type <= EVENT_TOUCH_MOVE) {
        event.x = (float)(mapping.x + scripted->x * mapping.unit);
        event.y = (float)(mapping.y + scripted->y * mapping.unit);
        event.dx = (float)(scripted->dx * mapping.unit);
        event.dy = (float)(scripted->dy * mapping.unit);
    } else if (event.type == EVENT_GAMEPAD_AXIS) {
        event.x = scripted->value;
    } else if (event.type == EVENT_GAMEPAD_BUTTON && event.code >= PAD_FIRST_AXIS_BUTTON &&
               pad_is_button(scripted->code)) {
        move_axis_of_button(&event);
    }
    return event;
}

/// Returns what is wrong with an event, or NULL.
static const char* find_fault(const Event* event)
{
    uint32_t code = (uint32_t)event->code;
    if (!isfinite(event->x) || !isfinite(event->y) || !isfinite(event->dx) || !isfinite(event->dy))
        return "one of its numbers is not finite";
    if (!pads_get(event->gamepad))
        return "there is no gamepad of that number";
    if (event->type == EVENT_KEY && !key_exists(code))
        return "its code is not a key";
    if (event->type == EVENT_MOUSE_BUTTON && code >= MOUSE_BUTTON_COUNT)
        return "its code is not a mouse button";
    if (event->type == EVENT_GAMEPAD_BUTTON && !pad_is_button(code))
        return "its code is not a gamepad button";
    if (event->type == EVENT_GAMEPAD_AXIS && code >= PAD_AXIS_COUNT)
        return "its code is not an axis";
    if ((event->type == EVENT_TEXT || event->type == EVENT_DROP) && !event->text)
        return "it has no text";
    return NULL;
}

static bool post_text(Event event)
{
    const char* text = event.text;
    event.text = NULL;
    for (const char* end = text + strlen(text); text < end;) {
        event.code = utf8_next(&text, end);
        if (!inbox_post(&event))
            return false;
    }
    return true;
}

bool event_push(const NatinyEvent* scripted, const char* function)
{
    if (!gpu_check_started(function))
        return false;
    int type = scripted->type;
    if (type <= 0 || (size_t)type >= COUNT_OF(sources) || type == NATINY_EVENT_RESIZE)
        return log_error(function, "%d is not a type of event that can be pushed", type);
    const Window* window =
        scripted->window ? window_get(scripted->window, function) : windows_find_focused();
    if (scripted->window && !window)
        return false;

    Event event = translate(scripted, window);
    const char* fault = find_fault(&event);
    if (fault)
        return log_error(function, "the event makes no sense: %s", fault);
    return (event.type == EVENT_TEXT ? post_text(event) : inbox_post(&event)) ||
           log_error(function, "out of memory");
}

bool natiny_event_push(const NatinyEvent* event)
{
    return event ? event_push(event, __func__) : log_error(__func__, "the event is NULL");
}
