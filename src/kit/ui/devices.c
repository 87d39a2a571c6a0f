// Turns what the mouse, fingers, keyboard and gamepads do into a layer's input and commands.
#include "kit/ui/state.h"

#include "input/input.h"
#include "natiny/input.h"

#include <math.h>

static const float tap_slack = 6; // How far the pointer may stray in a tap, in drawing units.

/// Bits of UiInput's `modifiers`. The Command key of a Mac is Super.
enum { SHIFT = 0x11, CONTROL = 0x22 | 0x88, ALT = 0x44 };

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

bool ui_is_shift_down(const UiInput* input)
{
    return input->modifiers & SHIFT;
}

static void add_stroke(UiInput* input, uint32_t key, uint32_t character)
{
    // Windows reports AltGr, which types characters, as Control with Alt.
    bool control = input->modifiers & CONTROL && !(input->modifiers & ALT);
    if (input->stroke_count < UI_MOST_STROKES)
        input->strokes[input->stroke_count++] =
            (UiStroke){key, character, ui_is_shift_down(input), control};
}

static void add_key(UiInput* input, uint32_t key, bool down)
{
    if (key >= NATINY_INPUT_KEY_LEFT_SHIFT && key <= NATINY_INPUT_KEY_RIGHT_SUPER) {
        uint32_t bit = 1U << (key - NATINY_INPUT_KEY_LEFT_SHIFT);
        input->modifiers = (uint8_t)(down ? input->modifiers | bit : input->modifiers & ~bit);
    } else if (down && key) {
        add_stroke(input, key, 0);
    }
}

static void forget_frame(UiInput* input)
{
    input->pointer.pressed = input->pointer.released = false;
    input->pointer.wheel = 0;
    input->stroke_count = 0;
}

void ui_read_game_input(UiInput* input)
{
    forget_frame(input);
    UiPointer* pointer = &input->pointer;
    UiPoint place = {(float)natiny_input_get_mouse_x(), (float)natiny_input_get_mouse_y()};
    bool pressed = natiny_input_get_mouse_button_pressed(NATINY_INPUT_MOUSE_BUTTON_LEFT);
    if (natiny_input_get_touch_count() || pressed || place.x != pointer->place.x ||
        place.y != pointer->place.y)
        pointer->is_touch = natiny_input_get_touch_count() > 0;
    move_pointer(pointer, place);
    if (pressed) {
        press_pointer(pointer, false);
        press_pointer(pointer, true);
    }
    press_pointer(pointer, pointer->down &&
                               natiny_input_get_mouse_button_down(NATINY_INPUT_MOUSE_BUTTON_LEFT));
    pointer->wheel = natiny_input_get_wheel_y();

    for (uint32_t key = NATINY_INPUT_KEY_LEFT_SHIFT; key <= NATINY_INPUT_KEY_RIGHT_SUPER; key++)
        add_key(input, key, natiny_input_get_key_down(key));
    for (int i = 0; i < natiny_input_get_char_count(); i++)
        add_stroke(input, 0, natiny_input_get_char_at(i));
    for (uint32_t key = 1; key < NATINY_INPUT_KEY_LEFT_SHIFT; key++)
        add_key(input, key, natiny_input_get_key_pressed(key));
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
        add_key(input, (uint32_t)event->code, event->down);
    if (event->type == EVENT_TEXT)
        add_stroke(input, 0, (uint32_t)event->code);
    if (event->type == EVENT_FOCUS_LOST) {
        input->modifiers = 0;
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
        commands.accept |= key == NATINY_INPUT_KEY_ENTER || key == NATINY_INPUT_KEY_KP_ENTER ||
                           key == NATINY_INPUT_KEY_SPACE;
        commands.back |= key == NATINY_INPUT_KEY_ESCAPE;
    }
    return commands;
}

UiCommands ui_read_gamepads(void)
{
    return (UiCommands){NATINY_UI_GAMEPAD};
}

// ---- Typing

uint32_t ui_get_key_letter(uint32_t key)
{
    uint32_t symbol = events_get_key_symbol(key);
    if (symbol >= 'a' && symbol <= 'z')
        return symbol - 'a' + 'A';
    return symbol && symbol < 0x80 ? symbol : key; // Other alphabets go by the key's place.
}

const char* ui_get_composition(uint32_t* caret)
{
    *caret = 0;
    return "";
}

void ui_begin_typing(UiRect field, UiRect caret)
{
    (void)field, (void)caret;
}

void ui_end_typing(void)
{
}
