// The keyboard: its keys, what is typed on it, and an input method's unfinished text.
#include "input/input.h"

#include "base/log.h"
#include "base/utf8.h"
#include "natiny/input.h"

#include <math.h>
#include <string.h>

static struct {
    Switch keys[KEY_COUNT];
    bool repeated[KEY_COUNT];
    ARRAY(uint32_t) typed;
    Buffer composition;
    size_t caret;
    Handle text_window; ///< The one whose text field is in use, or 0.
    PlatformArea text_area;
    Buffer clipboard;
} keyboard;

void keyboard_begin_frame(void)
{
    for (size_t key = 0; key < KEY_COUNT; key++)
        keyboard.keys[key] = (Switch){.down = keyboard.keys[key].down};
    memset(keyboard.repeated, 0, sizeof keyboard.repeated);
    keyboard.typed.count = 0;
}

static void set_key(const Event* cause, uint32_t key, bool down)
{
    if (!switch_set(&keyboard.keys[key], down))
        return;
    keyboard.repeated[key] |= down;
    input_announce(cause,
                   (NatinyEvent){down ? NATINY_EVENT_KEY_DOWN : NATINY_EVENT_KEY_UP, .code = key});
}

static void handle_key(const Event* event)
{
    uint32_t key = (uint32_t)event->code;
    if (!event->repeat) {
        set_key(event, key, event->down);
    } else if (keyboard.keys[key].down) {
        keyboard.repeated[key] = true;
        input_announce(event, (NatinyEvent){NATINY_EVENT_KEY_REPEAT, .code = key});
    }
}

static void handle_text(const Event* event)
{
    uint32_t codepoint = (uint32_t)event->code;
    char text[5] = "";
    utf8_encode(codepoint, text);
    (void)array_push(&keyboard.typed, codepoint);
    input_announce(event, (NatinyEvent){NATINY_EVENT_TEXT, .code = codepoint, .text = text});
}

static void compose(const Event* cause, const char* text, uint64_t caret)
{
    if (!*text && keyboard.composition.size == 0)
        return;
    buffer_clear(&keyboard.composition);
    buffer_print(&keyboard.composition, text);
    keyboard.caret = (size_t)MIN(caret, keyboard.composition.size);
    input_announce(cause, (NatinyEvent){NATINY_EVENT_COMPOSITION, .code = (uint32_t)keyboard.caret,
                                        .text = text});
}

void keyboard_handle(const Event* event)
{
    if (event->type == EVENT_KEY && event->code < KEY_COUNT)
        handle_key(event);
    else if (event->type == EVENT_TEXT && event->code > 0 && event->code <= UTF8_LAST_CODEPOINT)
        handle_text(event);
    else if (event->type == EVENT_COMPOSITION)
        compose(event, event->text ? event->text : "", event->code);
}

void keyboard_release_all(const Event* cause)
{
    for (uint32_t key = 0; key < KEY_COUNT; key++)
        set_key(cause, key, false);
    compose(cause, "", 0);
}

void keyboard_stop(void)
{
    natiny_input_stop_text();
    array_free(&keyboard.typed);
    buffer_free(&keyboard.composition);
    buffer_free(&keyboard.clipboard);
    memset(&keyboard, 0, sizeof keyboard);
}

Switch keyboard_get_key(uint32_t key)
{
    return key < KEY_COUNT ? keyboard.keys[key] : (Switch){0};
}

Buffer* keyboard_get_clipboard(void)
{
    return &keyboard.clipboard;
}

bool natiny_input_get_key_down(uint32_t key)
{
    return keyboard_get_key(key).down;
}

bool natiny_input_get_key_pressed(uint32_t key)
{
    return keyboard_get_key(key).pressed;
}

bool natiny_input_get_key_released(uint32_t key)
{
    return keyboard_get_key(key).released;
}

bool natiny_input_get_key_repeated(uint32_t key)
{
    return key < KEY_COUNT && keyboard.repeated[key];
}

uint32_t natiny_input_get_modifiers(void)
{
    // The bits are in the order of the keys on each side.
    uint32_t modifiers = 0;
    for (uint32_t i = 0; i <= NATINY_INPUT_KEY_LEFT_SUPER - NATINY_INPUT_KEY_LEFT_SHIFT; i++)
        if (keyboard.keys[NATINY_INPUT_KEY_LEFT_SHIFT + i].down ||
            keyboard.keys[NATINY_INPUT_KEY_RIGHT_SHIFT + i].down)
            modifiers |= 1U << i;
    return modifiers;
}

// ---- Text

int natiny_input_get_char_count(void)
{
    return (int)keyboard.typed.count;
}

uint32_t natiny_input_get_char_at(int index)
{
    return index >= 0 && (size_t)index < keyboard.typed.count ? keyboard.typed.items[index] : 0;
}

const char* natiny_input_get_composition(void)
{
    return buffer_text(&keyboard.composition);
}

int natiny_input_get_composition_caret(void)
{
    return (int)keyboard.caret;
}

static float to_pixels(double offset, double unit, float units)
{
    const double far = 1e6; // Beyond any window, and within an int.
    return (float)CLAMP(offset + unit * units, -far, far);
}

void natiny_input_start_text(float x, float y, float width, float height)
{
    if (!gpu_check_started(__func__))
        return;
    if (!isfinite(x) || !isfinite(y) || !isfinite(width) || !isfinite(height)) {
        log_error(__func__, "an argument is not a finite number");
        return;
    }
    const Window* window = windows_find_focused();
    if (!window)
        return;

    WindowMapping mapping = window_get_mapping(window);
    PlatformArea area = {to_pixels(mapping.x, mapping.unit, x),
                         to_pixels(mapping.y, mapping.unit, y), to_pixels(0, mapping.unit, width),
                         to_pixels(0, mapping.unit, height)};
    const PlatformArea* old = &keyboard.text_area;
    if (window->handle != keyboard.text_window || area.x != old->x || area.y != old->y ||
        area.width != old->width || area.height != old->height)
        platform_window_set_text_area(window->platform, &area);
    keyboard.text_window = window->handle;
    keyboard.text_area = area;
}

void natiny_input_stop_text(void)
{
    const Window* window = windows_find(keyboard.text_window);
    if (window)
        platform_window_set_text_area(window->platform, NULL);
    if (keyboard.text_window) {
        buffer_clear(&keyboard.composition);
        keyboard.caret = 0;
    }
    keyboard.text_window = 0;
}
