// The mouse: its buttons, its place, its movement and its capture.
#include "input/input.h"

#include "natiny/input.h"
#include "window/window.h"

#include <string.h>

enum { BUTTON_COUNT = 8 };

static struct {
    Switch buttons[BUTTON_COUNT];
    Spot place;                   ///< While captured, it goes on past the window's edges.
    Spot before;                  ///< Its place in the frame before.
    const PlatformWindow* window; ///< Only compared: what `place` is measured from.
    float wheel_x, wheel_y;
    bool captured;
    bool capture_changed; ///< Since the frame began.
    bool settling;        ///< Capture changed in the frame before, and the system may still jolt.
} mouse;

static void apply_capture(void)
{
    size_t index = 0;
    for (const Window* window; (window = windows_next(&index));)
        platform_window_capture_mouse(window->platform, mouse.captured);
}

void mouse_begin_frame(void)
{
    for (size_t button = 0; button < BUTTON_COUNT; button++)
        mouse.buttons[button] = (Switch){.down = mouse.buttons[button].down};
    mouse.before = mouse.place;
    mouse.wheel_x = mouse.wheel_y = 0;
    mouse.settling = mouse.capture_changed;
    mouse.capture_changed = false;
}

void mouse_end_frame(void)
{
    if (mouse.captured) // There may be new windows.
        apply_capture();
}

void mouse_jump(const Event* event)
{
    mouse.window = event->window;
    mouse.place = mouse.before = spot_from_pixels(event->window, event->x, event->y);
}

void mouse_handle(const Event* event)
{
    if (event->type == EVENT_MOUSE_BUTTON) {
        if (event->code < BUTTON_COUNT)
            switch_set(&mouse.buttons[event->code], event->down);
    } else if (event->type == EVENT_WHEEL) {
        mouse.wheel_x += event->dx;
        mouse.wheel_y += event->dy;
    } else if (mouse.captured) {
        Spot step = spot_from_pixels(event->window, event->dx, event->dy);
        mouse.place = (Spot){mouse.place.x + step.x, mouse.place.y + step.y};
    } else if (event->window == mouse.window) {
        mouse.place = spot_from_pixels(event->window, event->x, event->y);
    } else {
        mouse_jump(event);
    }
}

void mouse_release_all(void)
{
    for (size_t button = 0; button < BUTTON_COUNT; button++)
        switch_set(&mouse.buttons[button], false);
}

void mouse_stop(void)
{
    memset(&mouse, 0, sizeof mouse);
}

bool natiny_input_get_mouse_button_down(uint32_t button)
{
    return button < BUTTON_COUNT && mouse.buttons[button].down;
}

bool natiny_input_get_mouse_button_pressed(uint32_t button)
{
    return button < BUTTON_COUNT && mouse.buttons[button].pressed;
}

bool natiny_input_get_mouse_button_released(uint32_t button)
{
    return button < BUTTON_COUNT && mouse.buttons[button].released;
}

int natiny_input_get_mouse_x(void)
{
    return spot_whole(mouse.place.x);
}

int natiny_input_get_mouse_y(void)
{
    return spot_whole(mouse.place.y);
}

static int speed(double before, double now)
{
    return mouse.capture_changed || mouse.settling ? 0 : spot_travel(before, now);
}

int natiny_input_get_mouse_x_speed(void)
{
    return speed(mouse.before.x, mouse.place.x);
}

int natiny_input_get_mouse_y_speed(void)
{
    return speed(mouse.before.y, mouse.place.y);
}

float natiny_input_get_wheel_x(void)
{
    return mouse.wheel_x;
}

float natiny_input_get_wheel_y(void)
{
    return mouse.wheel_y;
}

bool natiny_input_get_mouse_captured(void)
{
    return mouse.captured;
}

void natiny_input_set_mouse_capture(bool enabled)
{
    if (!gpu_check_started(__func__) || enabled == mouse.captured)
        return;
    mouse.captured = enabled;
    mouse.capture_changed = true;
    mouse.window = NULL; // When it is let go, the cursor reappears somewhere else.
    apply_capture();
}
