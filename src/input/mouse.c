// The mouse: its buttons, its place, its movement, its capture and its cursor.
#include "input/input.h"

#include "base/log.h"
#include "natiny/input.h"

#include <string.h>

static struct {
    Switch buttons[MOUSE_BUTTON_COUNT];
    Spot place;                   ///< While captured, it goes on past the window's edges.
    Spot before;                  ///< Its place in the frame before.
    const PlatformWindow* window; ///< Only compared: what `place` is measured from.
    float wheel_x, wheel_y;
    int cursor; ///< A NATINY_INPUT_CURSOR_*, or -1 for a picture.
    bool captured;
    bool capture_changed; ///< Since the frame began.
    bool settling;        ///< Capture changed in the frame before, and the system may still jolt.
} mouse;

static bool capture_suspended;

static void apply_capture(void)
{
    size_t index = 0;
    for (const Window* window; (window = windows_next(&index));)
        platform_window_capture_mouse(window->platform, mouse.captured && !capture_suspended);
}

void mouse_suspend_capture(bool suspended)
{
    capture_suspended = suspended;
}

void mouse_begin_frame(void)
{
    for (size_t button = 0; button < MOUSE_BUTTON_COUNT; button++)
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
    mouse.place = mouse.before = spot_from_place(event);
}

static void announce(const Event* cause, NatinyEvent event)
{
    event.x = (float)mouse.place.x;
    event.y = (float)mouse.place.y;
    input_announce(cause, event);
}

static void set_button(const Event* cause, uint32_t button, bool down)
{
    if (switch_set(&mouse.buttons[button], down))
        announce(cause, (NatinyEvent){down ? NATINY_EVENT_MOUSE_DOWN : NATINY_EVENT_MOUSE_UP,
                                      .code = button});
}

static void move(const Event* event)
{
    if (!mouse.captured && event->window != mouse.window)
        mouse_jump(event);
    Spot from = mouse.place;
    Spot step = spot_from_movement(event);
    mouse.place =
        mouse.captured ? (Spot){from.x + step.x, from.y + step.y} : spot_from_place(event);

    NatinyEvent moved = {NATINY_EVENT_MOUSE_MOVE};
    if (!mouse.settling) {
        moved.dx = (float)(mouse.place.x - from.x);
        moved.dy = (float)(mouse.place.y - from.y);
    }
    announce(event, moved);
}

void mouse_handle(const Event* event)
{
    if (event->type == EVENT_MOUSE_MOVE) {
        move(event);
    } else if (event->type == EVENT_WHEEL) {
        mouse.wheel_x += event->dx;
        mouse.wheel_y += event->dy;
        announce(event, (NatinyEvent){NATINY_EVENT_WHEEL, .dx = event->dx, .dy = event->dy});
    } else if (event->code < MOUSE_BUTTON_COUNT) {
        set_button(event, (uint32_t)event->code, event->down);
    }
}

void mouse_release_all(const Event* cause)
{
    for (uint32_t button = 0; button < MOUSE_BUTTON_COUNT; button++)
        set_button(cause, button, false);
}

void mouse_stop(bool restarting)
{
    if (mouse.cursor != NATINY_INPUT_CURSOR_ARROW)
        platform_set_cursor(NATINY_INPUT_CURSOR_ARROW);
    // The window stays through a restart, so the system does not tell of the pointer again.
    Spot place = restarting && !mouse.captured ? mouse.place : (Spot){0};
    memset(&mouse, 0, sizeof mouse);
    mouse.place = mouse.before = place;
}

Switch mouse_get_button(uint32_t button)
{
    return button < MOUSE_BUTTON_COUNT ? mouse.buttons[button] : (Switch){0};
}

bool natiny_input_get_mouse_button_down(uint32_t button)
{
    return mouse_get_button(button).down;
}

bool natiny_input_get_mouse_button_pressed(uint32_t button)
{
    return mouse_get_button(button).pressed;
}

bool natiny_input_get_mouse_button_released(uint32_t button)
{
    return mouse_get_button(button).released;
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

void natiny_input_set_cursor(int shape)
{
    if (!gpu_check_started(__func__))
        return;
    if (shape < NATINY_INPUT_CURSOR_ARROW || shape > NATINY_INPUT_CURSOR_HIDDEN) {
        log_error(__func__, "%d is not a NATINY_INPUT_CURSOR_* constant", shape);
        return;
    }
    if (shape != mouse.cursor)
        platform_set_cursor(shape);
    mouse.cursor = shape;
}

bool mouse_set_cursor_picture(PlatformPicture picture, int hot_x, int hot_y, Error* error)
{
    if (!platform_set_cursor_picture(picture, hot_x, hot_y, error))
        return false;
    mouse.cursor = -1;
    return true;
}
