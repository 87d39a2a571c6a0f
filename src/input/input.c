// Routes each event, and keeps the keyboard.
#include "input/input.h"

#include "natiny/input.h"
#include "window/window.h"

#include <math.h>
#include <string.h>

enum { KEY_COUNT = 512 };

static struct {
    Switch keys[KEY_COUNT];
    ARRAY(uint32_t) typed;
} keyboard;

static ARRAY(char*) dropped; ///< Paths.

void switch_set(Switch* state, bool down)
{
    state->pressed |= down && !state->down;
    state->released |= !down && state->down;
    state->down = down;
}

Spot spot_from_pixels(const PlatformWindow* window, float x, float y)
{
    const Window* owner = windows_find_platform(window);
    double unit = owner ? window_get_unit(owner) : 1;
    return (Spot){x / unit, y / unit};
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

static void release_all(void)
{
    for (size_t key = 0; key < KEY_COUNT; key++)
        switch_set(&keyboard.keys[key], false);
    touch_release_all();
    mouse_release_all();
}

static void close_windows(const PlatformWindow* only)
{
    size_t index = 0;
    for (Window* window; (window = windows_next(&index));)
        if (!only || window->platform == only)
            windows_close(window);
}

static void keep_dropped(const char* path)
{
    char* copy = memory_copy(path, strlen(path));
    if (copy && !array_push(&dropped, copy))
        memory_free(copy);
}

static void forget_dropped(void)
{
    for (size_t i = 0; i < dropped.count; i++)
        memory_free(dropped.items[i]);
    array_free(&dropped);
}

static void handle(const Event* event)
{
    switch (event->type) {
    case EVENT_KEY:
        switch_set(&keyboard.keys[event->code], event->down);
        break;
    case EVENT_TEXT:
        (void)array_push(&keyboard.typed, (uint32_t)event->code);
        break;
    case EVENT_MOUSE_BUTTON:
    case EVENT_MOUSE_MOVE:
    case EVENT_WHEEL:
        mouse_handle(event);
        break;
    case EVENT_TOUCH:
    case EVENT_TOUCH_MOVE:
        touch_handle(event);
        break;
    case EVENT_DROP:
        keep_dropped(event->text);
        break;
    case EVENT_FOCUS_LOST:
        release_all();
        break;
    default:
        break;
    case EVENT_CLOSE:
        close_windows(event->window);
        break;
    }
}

void input_update(void)
{
    for (size_t key = 0; key < KEY_COUNT; key++)
        keyboard.keys[key] = (Switch){.down = keyboard.keys[key].down};
    keyboard.typed.count = 0;
    forget_dropped();
    mouse_begin_frame();
    touch_begin_frame();

    events_poll(handle);

    mouse_end_frame();
    windows_refresh();
}

void input_stop(void)
{
    array_free(&keyboard.typed);
    memset(&keyboard, 0, sizeof keyboard);
    forget_dropped();
    mouse_stop();
    touch_stop();
}

bool natiny_input_get_key_down(uint32_t key)
{
    return key < KEY_COUNT && keyboard.keys[key].down;
}

bool natiny_input_get_key_pressed(uint32_t key)
{
    return key < KEY_COUNT && keyboard.keys[key].pressed;
}

bool natiny_input_get_key_released(uint32_t key)
{
    return key < KEY_COUNT && keyboard.keys[key].released;
}

int natiny_input_get_char_count(void)
{
    return (int)keyboard.typed.count;
}

uint32_t natiny_input_get_char_at(int index)
{
    return index >= 0 && (size_t)index < keyboard.typed.count ? keyboard.typed.items[index] : 0;
}

int natiny_input_get_dropped_count(void)
{
    return (int)dropped.count;
}

const char* natiny_input_get_dropped_at(int index)
{
    return index >= 0 && (size_t)index < dropped.count ? dropped.items[index] : NULL;
}
