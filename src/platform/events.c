// Translates SDL's events into the engine's.
#include "platform/events.h"

#include "base/utf8.h"
#include "natiny/input.h"
#include "natiny/keys.h"
#include "platform/phone.h"

#include <SDL3/SDL_events.h>

#include <string.h>

/// Keys that are consecutive in both numberings.
static const struct {
    SDL_Scancode first, last;
    uint16_t first_key;
} key_runs[] = {
    {SDL_SCANCODE_A, SDL_SCANCODE_Z, NATINY_INPUT_KEY_A},
    {SDL_SCANCODE_1, SDL_SCANCODE_9, NATINY_INPUT_KEY_1},
    {SDL_SCANCODE_F1, SDL_SCANCODE_F12, NATINY_INPUT_KEY_F1},
    {SDL_SCANCODE_F13, SDL_SCANCODE_F24, NATINY_INPUT_KEY_F13},
    {SDL_SCANCODE_KP_1, SDL_SCANCODE_KP_9, NATINY_INPUT_KEY_KP_1},
};

static const uint16_t single_keys[SDL_SCANCODE_COUNT] = {
    [SDL_SCANCODE_0] = NATINY_INPUT_KEY_0,
    [SDL_SCANCODE_KP_0] = NATINY_INPUT_KEY_KP_0,
    [SDL_SCANCODE_SPACE] = NATINY_INPUT_KEY_SPACE,
    [SDL_SCANCODE_APOSTROPHE] = NATINY_INPUT_KEY_APOSTROPHE,
    [SDL_SCANCODE_COMMA] = NATINY_INPUT_KEY_COMMA,
    [SDL_SCANCODE_MINUS] = NATINY_INPUT_KEY_MINUS,
    [SDL_SCANCODE_PERIOD] = NATINY_INPUT_KEY_PERIOD,
    [SDL_SCANCODE_SLASH] = NATINY_INPUT_KEY_SLASH,
    [SDL_SCANCODE_SEMICOLON] = NATINY_INPUT_KEY_SEMICOLON,
    [SDL_SCANCODE_BACKSLASH] = NATINY_INPUT_KEY_BACKSLASH,
    [SDL_SCANCODE_ESCAPE] = NATINY_INPUT_KEY_ESCAPE,
    [SDL_SCANCODE_AC_BACK] = NATINY_INPUT_KEY_ESCAPE,
    [SDL_SCANCODE_TAB] = NATINY_INPUT_KEY_TAB,
    [SDL_SCANCODE_BACKSPACE] = NATINY_INPUT_KEY_BACKSPACE,
    [SDL_SCANCODE_INSERT] = NATINY_INPUT_KEY_INSERT,
    [SDL_SCANCODE_DELETE] = NATINY_INPUT_KEY_DELETE,
    [SDL_SCANCODE_RIGHT] = NATINY_INPUT_KEY_RIGHT,
    [SDL_SCANCODE_LEFT] = NATINY_INPUT_KEY_LEFT,
    [SDL_SCANCODE_DOWN] = NATINY_INPUT_KEY_DOWN,
    [SDL_SCANCODE_UP] = NATINY_INPUT_KEY_UP,
    [SDL_SCANCODE_HOME] = NATINY_INPUT_KEY_HOME,
    [SDL_SCANCODE_END] = NATINY_INPUT_KEY_END,
    [SDL_SCANCODE_PAUSE] = NATINY_INPUT_KEY_PAUSE,
    [SDL_SCANCODE_KP_DIVIDE] = NATINY_INPUT_KEY_KP_DIVIDE,
    [SDL_SCANCODE_KP_MULTIPLY] = NATINY_INPUT_KEY_KP_MULTIPLY,
    [SDL_SCANCODE_KP_ENTER] = NATINY_INPUT_KEY_KP_ENTER,
    [SDL_SCANCODE_EQUALS] = NATINY_INPUT_KEY_EQUAL,
    [SDL_SCANCODE_LEFTBRACKET] = NATINY_INPUT_KEY_LEFT_BRACKET,
    [SDL_SCANCODE_RIGHTBRACKET] = NATINY_INPUT_KEY_RIGHT_BRACKET,
    [SDL_SCANCODE_GRAVE] = NATINY_INPUT_KEY_GRAVE_ACCENT,
    [SDL_SCANCODE_NONUSHASH] = NATINY_INPUT_KEY_BACKSLASH,
    [SDL_SCANCODE_NONUSBACKSLASH] = NATINY_INPUT_KEY_WORLD_1,
    [SDL_SCANCODE_INTERNATIONAL1] = NATINY_INPUT_KEY_WORLD_2,
    [SDL_SCANCODE_RETURN] = NATINY_INPUT_KEY_ENTER,
    [SDL_SCANCODE_PAGEUP] = NATINY_INPUT_KEY_PAGE_UP,
    [SDL_SCANCODE_PAGEDOWN] = NATINY_INPUT_KEY_PAGE_DOWN,
    [SDL_SCANCODE_CAPSLOCK] = NATINY_INPUT_KEY_CAPS_LOCK,
    [SDL_SCANCODE_SCROLLLOCK] = NATINY_INPUT_KEY_SCROLL_LOCK,
    [SDL_SCANCODE_NUMLOCKCLEAR] = NATINY_INPUT_KEY_NUM_LOCK,
    [SDL_SCANCODE_PRINTSCREEN] = NATINY_INPUT_KEY_PRINT_SCREEN,
    [SDL_SCANCODE_KP_PERIOD] = NATINY_INPUT_KEY_KP_DECIMAL,
    [SDL_SCANCODE_KP_MINUS] = NATINY_INPUT_KEY_KP_SUBTRACT,
    [SDL_SCANCODE_KP_PLUS] = NATINY_INPUT_KEY_KP_ADD,
    [SDL_SCANCODE_KP_EQUALS] = NATINY_INPUT_KEY_KP_EQUAL,
    [SDL_SCANCODE_LSHIFT] = NATINY_INPUT_KEY_LEFT_SHIFT,
    [SDL_SCANCODE_LCTRL] = NATINY_INPUT_KEY_LEFT_CONTROL,
    [SDL_SCANCODE_LALT] = NATINY_INPUT_KEY_LEFT_ALT,
    [SDL_SCANCODE_LGUI] = NATINY_INPUT_KEY_LEFT_SUPER,
    [SDL_SCANCODE_RSHIFT] = NATINY_INPUT_KEY_RIGHT_SHIFT,
    [SDL_SCANCODE_RCTRL] = NATINY_INPUT_KEY_RIGHT_CONTROL,
    [SDL_SCANCODE_RALT] = NATINY_INPUT_KEY_RIGHT_ALT,
    [SDL_SCANCODE_RGUI] = NATINY_INPUT_KEY_RIGHT_SUPER,
    [SDL_SCANCODE_APPLICATION] = NATINY_INPUT_KEY_MENU,
    [SDL_SCANCODE_MENU] = NATINY_INPUT_KEY_MENU,
};

static bool (*fallback)(const void* source, Event* event);

/// Returns 0 for a key that the engine has no name for.
static uint32_t key_from_scancode(SDL_Scancode scancode)
{
    for (size_t i = 0; i < COUNT_OF(key_runs); i++)
        if (scancode >= key_runs[i].first && scancode <= key_runs[i].last)
            return key_runs[i].first_key + (uint32_t)(scancode - key_runs[i].first);
    return scancode < SDL_SCANCODE_COUNT ? single_keys[scancode] : 0;
}

static uint32_t button_from_sdl(uint8_t button)
{
    if (button == SDL_BUTTON_RIGHT)
        return NATINY_INPUT_MOUSE_BUTTON_RIGHT;
    return button == SDL_BUTTON_MIDDLE ? NATINY_INPUT_MOUSE_BUTTON_MIDDLE : button - 1U;
}

static void translate_mouse(const SDL_Event* source, SDL_Window* native, Event* event)
{
    float density = SDL_GetWindowPixelDensity(native);
    if (source->type == SDL_EVENT_MOUSE_MOTION) {
        event->type = EVENT_MOUSE_MOVE;
        event->x = source->motion.x * density;
        event->y = source->motion.y * density;
        event->dx = source->motion.xrel * density;
        event->dy = source->motion.yrel * density;
    } else {
        event->type = EVENT_MOUSE_BUTTON;
        event->code = button_from_sdl(source->button.button);
        event->down = source->button.down;
    }
}

static void translate_touch(const SDL_TouchFingerEvent* finger, Event* event)
{
    PlatformMetrics metrics = platform_window_get_metrics(event->window);
    event->type = finger->type == SDL_EVENT_FINGER_MOTION ? EVENT_TOUCH_MOVE : EVENT_TOUCH;
    event->down = finger->type == SDL_EVENT_FINGER_DOWN;
    event->code = finger->fingerID ^ finger->touchID << 32; // Two screens may use the same numbers.
    event->x = finger->x * (float)metrics.width;
    event->y = finger->y * (float)metrics.height;
    event->dx = finger->dx * (float)metrics.width;
    event->dy = finger->dy * (float)metrics.height;
}

static void translate_composition(const SDL_TextEditingEvent* edit, Event* event)
{
    const char* caret = edit->text;
    const char* end = caret + strlen(caret);
    for (int i = 0; caret < end && i != edit->start; i++) // It is -1 if there is no caret.
        utf8_next(&caret, end);
    event->type = EVENT_COMPOSITION;
    event->text = edit->text;
    event->code = (uint64_t)(caret - edit->text);
}

/// Returns false for an event that the engine has no use for.
static bool translate(const SDL_Event* source, SDL_Window* native, Event* event)
{
    switch (source->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        event->type = EVENT_KEY;
        event->code = key_from_scancode(source->key.scancode);
        event->down = source->key.down;
        event->repeat = source->key.repeat;
        return event->code != 0;
    case SDL_EVENT_TEXT_EDITING:
        translate_composition(&source->edit, event);
        return true;
    case SDL_EVENT_MOUSE_MOTION:
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        translate_mouse(source, native, event);
        return event->window || event->type == EVENT_MOUSE_BUTTON;
    case SDL_EVENT_MOUSE_WHEEL:
        event->type = EVENT_WHEEL;
        event->dx = source->wheel.x;
        event->dy = source->wheel.y;
        return true;
    case SDL_EVENT_DROP_FILE:
        event->type = EVENT_DROP;
        event->text = source->drop.data;
        return true;
    case SDL_EVENT_FINGER_DOWN:
    case SDL_EVENT_FINGER_MOTION:
    case SDL_EVENT_FINGER_UP:
    case SDL_EVENT_FINGER_CANCELED:
        if (event->window) // A trackpad's fingers have none.
            translate_touch(&source->tfinger, event);
        return event->window != NULL;
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
        event->type = EVENT_FOCUS_GAINED;
        return true;
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        event->type = EVENT_FOCUS_LOST;
        return true;
    case SDL_EVENT_WINDOW_CLOSE_REQUESTED:
        event->type = EVENT_CLOSE;
        return event->window != NULL;
    case SDL_EVENT_QUIT:
        event->type = EVENT_CLOSE;
        return true;
    default:
        return fallback && fallback(source, event);
    }
}

static void hand_over_text(const char* text, Event* event, void (*handle)(const Event*))
{
    event->type = EVENT_TEXT;
    for (const char* end = text + strlen(text); text < end;) {
        event->code = utf8_next(&text, end);
        handle(event);
    }
}

void events_poll(void (*handle)(const Event* event))
{
    if (!platform_has_display())
        return;
    phone_await_turn();
    SDL_Event source;
    while (platform_has_display() && SDL_PollEvent(&source)) {
        SDL_Window* native = SDL_GetWindowFromEvent(&source);
        Event event = {.window = native ? platform_window_from_native(native) : NULL};
        if (source.type == SDL_EVENT_TEXT_INPUT)
            hand_over_text(source.text.text, &event, handle);
        else if (translate(&source, native, &event))
            handle(&event);
    }
    phone_take_turn();
}

void events_set_fallback(bool (*translate_other)(const void* source, Event* event))
{
    fallback = translate_other;
}

uint32_t events_get_key_symbol(uint32_t key)
{
    SDL_Scancode scancode = SDL_SCANCODE_A;
    while (scancode < SDL_SCANCODE_COUNT && key_from_scancode(scancode) != key)
        scancode++;
    if (!platform_has_display() || scancode == SDL_SCANCODE_COUNT)
        return 0;

    // SDL's name for a key with a character on it is that character, as a capital.
    const char* name = SDL_GetKeyName(SDL_GetKeyFromScancode(scancode, SDL_KMOD_NONE, true));
    const char* end = name + strlen(name);
    uint32_t symbol = name < end ? utf8_next(&name, end) : 0;
    return name == end ? symbol : 0;
}
