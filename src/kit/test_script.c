// A script that plays the game, and the input that it gives.
#include "natiny/test.h"

#include "app/app.h"
#include "base/log.h"
#include "input/actions.h"
#include "natiny/input.h"

static struct {
    natiny_test_fn take_turn;
    void* userdata;
    int frame;
    int frames_to_wait;
} script;

static bool drive(bool ended)
{
    int frame = script.frame;
    script.frame += frame < INT32_MAX;
    if (!ended && --script.frames_to_wait > 0)
        return true;
    script.frames_to_wait = 1;
    bool going_on = script.take_turn(ended ? -1 : frame, script.userdata) && !ended;
    if (!going_on)
        app_drive = NULL;
    return going_on;
}

void natiny_test_run(natiny_test_fn take_turn, void* userdata)
{
    script.take_turn = take_turn;
    script.userdata = userdata;
    script.frame = script.frames_to_wait = 0;
    app_drive = take_turn ? drive : NULL;
}

void natiny_test_wait(int frames)
{
    if (frames < 1)
        log_error(__func__, "the count is %d; it must be at least 1", frames);
    else
        script.frames_to_wait = frames;
}

static bool push_control(int control, int gamepad, bool down, const char* function)
{
    if (!action_is_control(control))
        return log_error(function, "%d is not a key, a button or a turn of the wheel", control);
    NatinyEvent event = {.code = (uint32_t)control, .gamepad = gamepad};
    if (control == NATINY_ACTION_WHEEL_UP || control == NATINY_ACTION_WHEEL_DOWN) {
        event = (NatinyEvent){NATINY_EVENT_WHEEL, .dy = control == NATINY_ACTION_WHEEL_UP ? 1 : -1};
        return !down || event_push(&event, function);
    }
    if (control < MOUSE_BUTTON_COUNT)
        event.type = down ? NATINY_EVENT_MOUSE_DOWN : NATINY_EVENT_MOUSE_UP;
    else if (control < PAD_FIRST_BUTTON)
        event.type = down ? NATINY_EVENT_KEY_DOWN : NATINY_EVENT_KEY_UP;
    else
        event.type = down ? NATINY_EVENT_GAMEPAD_DOWN : NATINY_EVENT_GAMEPAD_UP;
    return event_push(&event, function);
}

bool natiny_test_press(int control, int gamepad)
{
    return push_control(control, gamepad, true, __func__);
}

bool natiny_test_release(int control, int gamepad)
{
    return push_control(control, gamepad, false, __func__);
}

bool natiny_test_type(const char* text)
{
    return event_push(&(NatinyEvent){NATINY_EVENT_TEXT, .text = text}, __func__);
}

bool natiny_test_move_mouse(float x, float y)
{
    NatinyEvent event = {NATINY_EVENT_MOUSE_MOVE, .x = x, .y = y};
    if (natiny_input_get_mouse_captured())
        event = (NatinyEvent){NATINY_EVENT_MOUSE_MOVE, .dx = x, .dy = y};
    return event_push(&event, __func__);
}

NatinyWindow natiny_test_get_window(void)
{
    const Window* window = windows_find_focused();
    return window ? window->handle : 0;
}
