// Follows the gamepads' events: dead zones, and sticks and triggers that act as buttons.
#include "input/pads.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/// Worn sticks rest up to about a sixth of the way out.
static const float usual_stick_zone = 0.2F;
static const float usual_trigger_zone = 0.05F;

/// The gap between these keeps a trembling thumb from pressing again and again.
static const float press_from = 0.5F;
static const float release_under = 0.4F;

static Pad pads[NATINY_GAMEPAD_MAX];

Pad* pads_get(int gamepad)
{
    return gamepad >= 0 && gamepad < NATINY_GAMEPAD_MAX ? &pads[gamepad] : NULL;
}

bool pad_is_button(uint32_t button)
{
    return button - PAD_FIRST_BUTTON < PAD_BUTTON_COUNT;
}

float pad_get_value(const Pad* pad, uint32_t button)
{
    if (button < PAD_FIRST_AXIS_BUTTON)
        return pad->buttons[button - PAD_FIRST_BUTTON].down ? 1 : 0;
    if (button >= NATINY_GAMEPAD_BUTTON_LEFT_TRIGGER)
        return pad
            ->axes[button - NATINY_GAMEPAD_BUTTON_LEFT_TRIGGER + NATINY_GAMEPAD_AXIS_LEFT_TRIGGER];
    uint32_t direction = button - PAD_FIRST_AXIS_BUTTON;
    float axis = pad->axes[direction / 2];
    return MAX(direction % 2 ? axis : -axis, 0);
}

Switch switch_join(Switch first, Switch second)
{
    bool held_throughout = (first.down && !first.pressed) || (second.down && !second.pressed);
    return (Switch){
        .down = first.down || second.down,
        .pressed = !held_throughout && (first.pressed || second.pressed),
        .released = !held_throughout && (first.released || second.released),
    };
}

static void announce(const Pad* pad, NatinyEvent event)
{
    event.gamepad = (int)(pad - pads);
    input_announce(&(Event){0}, event);
}

static void set_button(Pad* pad, uint32_t button, bool down)
{
    if (switch_set(&pad->buttons[button - PAD_FIRST_BUTTON], down))
        announce(pad, (NatinyEvent){down ? NATINY_EVENT_GAMEPAD_DOWN : NATINY_EVENT_GAMEPAD_UP,
                                    .code = button});
}

/// The zone is round and what lies outside it is rescaled, so directions are kept and slow movement
/// is possible: the "scaled radial" dead zone.
static float apply_zone(const Pad* pad, uint32_t axis)
{
    bool stick = axis < NATINY_GAMEPAD_AXIS_LEFT_TRIGGER;
    float usual = stick ? usual_stick_zone : usual_trigger_zone;
    float own = stick ? pad->stick_zone : pad->trigger_zone;
    float zone = pad->has_own_zones ? own : usual;

    float along = pad->raw_axes[axis];
    float across = stick ? pad->raw_axes[axis ^ 1] : 0;
    float length = sqrtf(along * along + across * across);
    return length > zone ? along / length * MIN((length - zone) / (1 - zone), 1) : 0;
}

static void follow_axes(Pad* pad)
{
    for (uint32_t axis = 0; axis < PAD_AXIS_COUNT; axis++) {
        float value = apply_zone(pad, axis);
        if (value != pad->axes[axis])
            announce(pad, (NatinyEvent){NATINY_EVENT_GAMEPAD_AXIS, .code = axis, .value = value});
        pad->axes[axis] = value;
    }
    for (uint32_t button = PAD_FIRST_AXIS_BUTTON; pad_is_button(button); button++) {
        float least = pad->buttons[button - PAD_FIRST_BUTTON].down ? release_under : press_from;
        set_button(pad, button, pad_get_value(pad, button) >= least);
    }
}

void pads_begin_frame(void)
{
    for (Pad* pad = pads; pad < pads + NATINY_GAMEPAD_MAX; pad++) {
        for (size_t i = 0; i < PAD_BUTTON_COUNT; i++)
            pad->buttons[i] = (Switch){.down = pad->buttons[i].down};
        if (pad->zones_changed)
            follow_axes(pad);
        pad->zones_changed = false;
    }
}

void pads_connect(const Event* event)
{
    Pad* pad = pads_get(event->gamepad);
    if (!pad)
        return;
    pad->connected = true;
    pad->kind = event->code <= NATINY_GAMEPAD_TYPE_NINTENDO ? (int)event->code : 0;
    snprintf(pad->name, sizeof pad->name, "%s",
             event->text && *event->text ? event->text : "Gamepad");
}

static void plug_in(const Pad* pad, const Event* event)
{
    pads_connect(event);
    announce(pad, (NatinyEvent){NATINY_EVENT_GAMEPAD_CONNECTED, .code = (uint32_t)pad->kind,
                                .text = pad->name});
}

static void unplug(Pad* pad)
{
    if (!pad->connected)
        return;
    memset(pad->raw_axes, 0, sizeof pad->raw_axes);
    follow_axes(pad);
    for (uint32_t button = PAD_FIRST_BUTTON; button < PAD_FIRST_AXIS_BUTTON; button++)
        set_button(pad, button, false);
    pad->connected = false;
    pad->kind = NATINY_GAMEPAD_TYPE_OTHER;
    *pad->name = '\0';
    announce(pad, (NatinyEvent){NATINY_EVENT_GAMEPAD_DISCONNECTED});
}

void pads_handle(const Event* event)
{
    Pad* pad = pads_get(event->gamepad);
    if (!pad)
        return;
    if (event->type == EVENT_GAMEPAD) {
        if (event->down)
            plug_in(pad, event);
        else
            unplug(pad);
        return;
    }

    if (!pad->connected) // Only a script does this.
        plug_in(pad, &(Event){.gamepad = event->gamepad});
    if (event->type == EVENT_GAMEPAD_AXIS && event->code < PAD_AXIS_COUNT) {
        float least = event->code < NATINY_GAMEPAD_AXIS_LEFT_TRIGGER ? -1 : 0;
        pad->raw_axes[event->code] = CLAMP(event->x, least, 1);
        follow_axes(pad);
    } else if (event->type == EVENT_GAMEPAD_BUTTON && event->code >= PAD_FIRST_BUTTON &&
               event->code < PAD_FIRST_AXIS_BUTTON) {
        set_button(pad, (uint32_t)event->code, event->down);
    }
}

void pads_stop(void)
{
    memset(pads, 0, sizeof pads);
}
