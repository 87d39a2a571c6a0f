// Turns what the mouse, fingers, keyboard and gamepads do into a layer's input and commands.
#include "kit/ui/state.h"

#include "input/input.h"
#include "natiny/gamepad.h"
#include "natiny/input.h"

#include <math.h>

static const float tap_slack = 6; // How far the pointer may stray in a tap, in drawing units.

static const float repeat_delay = 0.4F;     // Seconds before a held direction first repeats,
static const float repeat_interval = 0.08F; // and between repeats.
static const float stick_scrolling = 900;   // Drawing units a second, at full tilt.

// ---- Gathering

static void move_pointer(UiPointer* pointer, UiPoint place)
{
    pointer->place = place;
    if (hypotf(place.x - pointer->origin.x, place.y - pointer->origin.y) > tap_slack)
        pointer->dragged = true;
}

static void press_pointer(UiPointer* pointer, bool down)
{
    if (down && !pointer->down) {
        pointer->pressed = true;
        pointer->dragged = false;
        pointer->origin = pointer->place;
    }
    pointer->released |= !down && pointer->down;
    pointer->down = down;
}

static void add_stroke(UiInput* input, uint32_t key, uint32_t character, bool repeat)
{
    // Super is a Mac's Command key. Windows reports AltGr, which types, as Control with Alt.
    uint32_t held = input->modifiers;
    bool control = held & (NATINY_INPUT_MODIFIER_CONTROL | NATINY_INPUT_MODIFIER_SUPER) &&
                   !(held & NATINY_INPUT_MODIFIER_ALT);
    if (input->stroke_count < UI_MOST_STROKES)
        input->strokes[input->stroke_count++] =
            (UiStroke){key, character, held & NATINY_INPUT_MODIFIER_SHIFT, control, repeat};
}

static void forget_frame(UiInput* input)
{
    input->pointer.pressed = input->pointer.released = false;
    input->pointer.wheel = 0;
    input->stroke_count = 0;
}

static void add_event(UiInput* input, const NatinyEvent* event)
{
    int type = event->type;
    bool clicks = (type == NATINY_EVENT_MOUSE_DOWN || type == NATINY_EVENT_MOUSE_UP) &&
                  event->code == NATINY_INPUT_MOUSE_BUTTON_LEFT;
    input->modifiers = event->modifiers;
    if (clicks || type == NATINY_EVENT_MOUSE_MOVE) { // The first finger sends these too.
        move_pointer(&input->pointer, (UiPoint){event->x, event->y});
        input->pointer.window = event->window;
        input->pointer.is_touch = natiny_input_get_touch_count() > 0;
    }
    if (clicks)
        press_pointer(&input->pointer, type == NATINY_EVENT_MOUSE_DOWN);
    if (type == NATINY_EVENT_WHEEL)
        input->pointer.wheel += event->dy;
    if (type == NATINY_EVENT_KEY_DOWN || type == NATINY_EVENT_KEY_REPEAT)
        add_stroke(input, event->code, 0, type == NATINY_EVENT_KEY_REPEAT);
    if (type == NATINY_EVENT_TEXT)
        add_stroke(input, 0, event->code, false);
    if (type == NATINY_EVENT_FOCUS_LOST) // It lets go of the button, but that is no click.
        input->pointer.released = input->pointer.down = false;
}

void ui_read_game_input(UiInput* input)
{
    forget_frame(input);
    size_t count;
    const NatinyEvent* events = input_get_events(&count);
    for (size_t i = 0; i < count; i++)
        add_event(input, &events[i]);

    // The pointer may have moved or let go in a frame that was not read, or with no event at all.
    UiPointer* pointer = &input->pointer;
    UiPoint place = {(float)natiny_input_get_mouse_x(), (float)natiny_input_get_mouse_y()};
    if (fabsf(place.x - pointer->place.x) > 1 || fabsf(place.y - pointer->place.y) > 1)
        pointer->place = place;
    pointer->down &= natiny_input_get_mouse_button_down(NATINY_INPUT_MOUSE_BUTTON_LEFT);
    input->modifiers = natiny_input_get_modifiers();
}

static void feed_key(const Event* event)
{
    // Shift, Control, Alt and Super come in the order of their bits, on the left and then the
    // right.
    uint64_t modifier = event->code - NATINY_INPUT_KEY_LEFT_SHIFT;
    if (modifier < 8) {
        uint32_t bit = 1U << modifier;
        ui.fed_modifiers = event->down ? ui.fed_modifiers | bit : ui.fed_modifiers & ~bit;
        ui.fed.modifiers = (ui.fed_modifiers | ui.fed_modifiers >> 4) & 15;
    } else if (event->down) {
        add_stroke(&ui.fed, (uint32_t)event->code, 0, event->repeat);
    }
}

void ui_feed(const Event* event)
{
    UiInput* input = &ui.fed;
    bool touches = event->type == EVENT_TOUCH || event->type == EVENT_TOUCH_MOVE;
    if (touches || event->type == EVENT_MOUSE_MOVE) {
        Spot spot = spot_from_place(event);
        move_pointer(&input->pointer, (UiPoint){(float)spot.x, (float)spot.y});
        input->pointer.is_touch = touches;
    }
    if (event->type == EVENT_TOUCH ||
        (event->type == EVENT_MOUSE_BUTTON && event->code == NATINY_INPUT_MOUSE_BUTTON_LEFT))
        press_pointer(&input->pointer, event->down);
    if (event->type == EVENT_WHEEL)
        input->pointer.wheel += event->dy;
    if (event->type == EVENT_KEY)
        feed_key(event);
    if (event->type == EVENT_TEXT)
        add_stroke(input, 0, (uint32_t)event->code, false);
    if (event->type == EVENT_FOCUS_LOST) {
        input->modifiers = ui.fed_modifiers = 0;
        input->pointer.down = false;
    }
}

void ui_read_fed_input(UiInput* input)
{
    *input = ui.fed;
    forget_frame(&ui.fed);
}

// ---- Commands

UiCommands ui_read_keyboard(const UiInput* input)
{
    UiCommands commands = {NATINY_UI_KEYBOARD};
    for (uint32_t i = 0; i < input->stroke_count; i++) {
        uint32_t key = input->strokes[i].key;
        if (key == NATINY_INPUT_KEY_LEFT || key == NATINY_INPUT_KEY_RIGHT)
            commands.x = key == NATINY_INPUT_KEY_LEFT ? -1 : 1;
        if (key == NATINY_INPUT_KEY_UP || key == NATINY_INPUT_KEY_DOWN)
            commands.y = key == NATINY_INPUT_KEY_UP ? -1 : 1;
        if (key == NATINY_INPUT_KEY_PAGE_UP || key == NATINY_INPUT_KEY_PAGE_DOWN)
            commands.page = key == NATINY_INPUT_KEY_PAGE_UP ? -1 : 1;
        if (key == NATINY_INPUT_KEY_TAB)
            commands.tab = input->strokes[i].shift ? -1 : 1;
        if (input->strokes[i].repeat)
            continue;
        commands.accept |= key == NATINY_INPUT_KEY_ENTER || key == NATINY_INPUT_KEY_KP_ENTER ||
                           key == NATINY_INPUT_KEY_SPACE;
        commands.back |= key == NATINY_INPUT_KEY_ESCAPE;
    }
    return commands;
}

static bool is_pressed(uint32_t button)
{
    return natiny_gamepad_get_button_pressed(NATINY_GAMEPAD_ANY, button);
}

/// Left, right, up and down, on the pad and on the stick.
static const uint32_t direction_buttons[4][2] = {
    {NATINY_GAMEPAD_BUTTON_DPAD_LEFT, NATINY_GAMEPAD_BUTTON_LEFT_STICK_LEFT},
    {NATINY_GAMEPAD_BUTTON_DPAD_RIGHT, NATINY_GAMEPAD_BUTTON_LEFT_STICK_RIGHT},
    {NATINY_GAMEPAD_BUTTON_DPAD_UP, NATINY_GAMEPAD_BUTTON_LEFT_STICK_UP},
    {NATINY_GAMEPAD_BUTTON_DPAD_DOWN, NATINY_GAMEPAD_BUTTON_LEFT_STICK_DOWN},
};

/// Gives one direction at most, so that a slanting push does not both move and adjust.
static void read_direction(bool (*is_on)(int gamepad, uint32_t button), UiCommands* commands)
{
    for (int i = 0; i < 4; i++) {
        if (is_on(NATINY_GAMEPAD_ANY, direction_buttons[i][0]) ||
            is_on(NATINY_GAMEPAD_ANY, direction_buttons[i][1])) {
            commands->x = (i == 1) - (i == 0);
            commands->y = (i == 3) - (i == 2);
        }
    }
}

UiCommands ui_read_gamepads(void)
{
    UiCommands commands = {
        NATINY_UI_GAMEPAD,
        .tab = is_pressed(NATINY_GAMEPAD_BUTTON_RIGHT_SHOULDER) -
               is_pressed(NATINY_GAMEPAD_BUTTON_LEFT_SHOULDER),
        .scroll = natiny_gamepad_get_axis(NATINY_GAMEPAD_ANY, NATINY_GAMEPAD_AXIS_RIGHT_Y) *
                  stick_scrolling * ui.dt,
        .accept = is_pressed(NATINY_GAMEPAD_BUTTON_SOUTH),
        .back = is_pressed(NATINY_GAMEPAD_BUTTON_EAST),
    };
    read_direction(natiny_gamepad_get_button_pressed, &commands);
    ui.repeat_wait = commands.x || commands.y ? repeat_delay : ui.repeat_wait - ui.dt;
    if (ui.repeat_wait <= 0) {
        ui.repeat_wait = repeat_interval;
        read_direction(natiny_gamepad_get_button_down, &commands);
    }
    return commands;
}
