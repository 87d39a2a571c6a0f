// Fingers on the screen. The first one down also acts as the mouse.
#include "input/input.h"

#include "natiny/input.h"

enum { MOST_TOUCHES = 24 };

typedef struct {
    uint32_t id;     ///< Ours, which is not used again.
    uint64_t finger; ///< The platform's, which is.
    Switch contact;
    Spot place, before;
    bool is_mouse;
} Touch;

static struct {
    Touch list[MOST_TOUCHES]; ///< In the order that they landed.
    int count;
    uint32_t last_id;
} touches;

void touch_begin_frame(void)
{
    int kept = 0;
    for (int i = 0; i < touches.count; i++) {
        Touch touch = touches.list[i];
        touch.contact.pressed = false;
        touch.before = touch.place;
        if (touch.contact.down)
            touches.list[kept++] = touch;
    }
    touches.count = kept;
}

static Touch* find_finger(uint64_t finger)
{
    for (int i = 0; i < touches.count; i++)
        if (touches.list[i].finger == finger && touches.list[i].contact.down)
            return &touches.list[i];
    return NULL;
}

static Touch* land(const Event* event)
{
    if (touches.count == MOST_TOUCHES)
        return NULL;

    bool first = true;
    for (int i = 0; i < touches.count; i++)
        first &= !touches.list[i].contact.down;
    if (first)
        mouse_jump(event);

    touches.last_id = touches.last_id % UINT32_MAX + 1;
    Touch* touch = &touches.list[touches.count++];
    *touch = (Touch){.id = touches.last_id, .finger = event->code, .is_mouse = first};
    return touch;
}

static void act_as_mouse(const Event* event)
{
    Event move = *event;
    move.type = EVENT_MOUSE_MOVE;
    mouse_handle(&move);
    if (event->type == EVENT_TOUCH)
        mouse_handle(&(Event){EVENT_MOUSE_BUTTON, event->window, NATINY_INPUT_MOUSE_BUTTON_LEFT,
                              event->down});
}

static void announce(const Event* cause, const Touch* touch, NatinyEvent event)
{
    event.code = touch->id;
    event.x = (float)touch->place.x;
    event.y = (float)touch->place.y;
    input_announce(cause, event);
}

static void set_contact(const Event* cause, Touch* touch, bool down)
{
    if (switch_set(&touch->contact, down))
        announce(cause, touch,
                 (NatinyEvent){down ? NATINY_EVENT_TOUCH_DOWN : NATINY_EVENT_TOUCH_UP});
}

void touch_handle(const Event* event)
{
    Touch* touch = find_finger(event->code);
    if (!touch && event->type == EVENT_TOUCH && event->down)
        touch = land(event);
    if (!touch)
        return;

    Spot from = touch->place;
    touch->place = spot_from_place(event);
    if (event->type == EVENT_TOUCH)
        set_contact(event, touch, event->down);
    else
        announce(event, touch,
                 (NatinyEvent){NATINY_EVENT_TOUCH_MOVE, .dx = (float)(touch->place.x - from.x),
                               .dy = (float)(touch->place.y - from.y)});
    if (touch->contact.pressed) // It had no place in the frame before.
        touch->before = touch->place;
    if (touch->is_mouse)
        act_as_mouse(event);
}

void touch_release_all(const Event* cause)
{
    for (int i = 0; i < touches.count; i++)
        set_contact(cause, &touches.list[i], false);
}

void touch_stop(void)
{
    touches.count = 0;
}

/// An identifier that has expired gives a touch with everything zero.
static Touch get_touch(uint32_t id)
{
    for (int i = 0; i < touches.count; i++)
        if (touches.list[i].id == id)
            return touches.list[i];
    return (Touch){0};
}

int natiny_input_get_touch_count(void)
{
    return touches.count;
}

uint32_t natiny_input_get_touch_at(int index)
{
    return index >= 0 && index < touches.count ? touches.list[index].id : 0;
}

bool natiny_input_get_touch_down(uint32_t id)
{
    return get_touch(id).contact.down;
}

bool natiny_input_get_touch_pressed(uint32_t id)
{
    return get_touch(id).contact.pressed;
}

bool natiny_input_get_touch_released(uint32_t id)
{
    return get_touch(id).contact.released;
}

int natiny_input_get_touch_x(uint32_t id)
{
    return spot_whole(get_touch(id).place.x);
}

int natiny_input_get_touch_y(uint32_t id)
{
    return spot_whole(get_touch(id).place.y);
}

int natiny_input_get_touch_x_speed(uint32_t id)
{
    Touch touch = get_touch(id);
    return spot_travel(touch.before.x, touch.place.x);
}

int natiny_input_get_touch_y_speed(uint32_t id)
{
    Touch touch = get_touch(id);
    return spot_travel(touch.before.y, touch.place.y);
}
