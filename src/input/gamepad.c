// The public functions for gamepads. The first call of any starts the platform's.
#include "input/pads.h"

#include "base/hooks.h"
#include "base/log.h"
#include "platform/gamepads.h"
#include "platform/journal.h"

#include <math.h>

static struct {
    bool awake;
    Buffer present; ///< While waking, the events of those that are there already.
} gamepads;

static void shut_down(void)
{
    gamepads_stop();
    gamepads.awake = false;
}

static void note_present(const Event* event)
{
    inbox_pack(&gamepads.present, event);
}

void gamepad_wake(void)
{
    if (LIKELY(gamepads.awake) || !windows_started())
        return;
    gamepads.awake = true;
    hooks_set(HOOK_GAMEPADS, (Hooks){.shutdown = shut_down});

    Error error;
    if (platform_has_display() && !journal_is_replaying() && !gamepads_start(note_present, &error))
        log_warning("natiny_gamepad", "%s", error.message);
    journal_observe_bytes(NOTE_GAMEPADS, &gamepads.present);
    inbox_unpack(&gamepads.present, pads_connect);
    buffer_free(&gamepads.present);
}

/// Returns the next of the gamepads that a number stands for, from `*index` on; NULL after the
/// last.
static Pad* next_pad(int gamepad, int* index)
{
    gamepad_wake();
    if (gamepad == NATINY_GAMEPAD_ANY)
        return pads_get((*index)++);
    return (*index)++ == 0 ? pads_get(gamepad) : NULL;
}

static const Pad* find_connected(int gamepad)
{
    int index = 0;
    const Pad* pad = next_pad(gamepad, &index);
    while (pad && !pad->connected)
        pad = next_pad(gamepad, &index);
    return pad;
}

Switch gamepad_get_button(int gamepad, uint32_t button)
{
    Switch state = {0};
    int index = 0;
    for (const Pad* pad; pad_is_button(button) && (pad = next_pad(gamepad, &index));)
        state = switch_join(state, pad->buttons[button - PAD_FIRST_BUTTON]);
    return state;
}

float gamepad_get_value(int gamepad, uint32_t button)
{
    float value = 0;
    int index = 0;
    for (const Pad* pad; pad_is_button(button) && (pad = next_pad(gamepad, &index));)
        value = fmaxf(value, pad_get_value(pad, button));
    return value;
}

int natiny_gamepad_get_count(void)
{
    int count = 0;
    for (int gamepad = 0; gamepad < NATINY_GAMEPAD_MAX; gamepad++)
        count += natiny_gamepad_get_connected(gamepad);
    return count;
}

bool natiny_gamepad_get_connected(int gamepad)
{
    return find_connected(gamepad) != NULL;
}

const char* natiny_gamepad_get_name(int gamepad)
{
    const Pad* pad = find_connected(gamepad);
    return pad ? pad->name : "";
}

int natiny_gamepad_get_type(int gamepad)
{
    const Pad* pad = find_connected(gamepad);
    return pad ? pad->kind : NATINY_GAMEPAD_TYPE_OTHER;
}

bool natiny_gamepad_get_button_down(int gamepad, uint32_t button)
{
    return gamepad_get_button(gamepad, button).down;
}

bool natiny_gamepad_get_button_pressed(int gamepad, uint32_t button)
{
    return gamepad_get_button(gamepad, button).pressed;
}

bool natiny_gamepad_get_button_released(int gamepad, uint32_t button)
{
    return gamepad_get_button(gamepad, button).released;
}

/// How far out the whole stick is that an axis belongs to, squared; or the trigger.
static float get_reach(const Pad* pad, uint32_t axis)
{
    float across = axis < NATINY_GAMEPAD_AXIS_LEFT_TRIGGER ? pad->axes[axis ^ 1] : 0;
    return pad->axes[axis] * pad->axes[axis] + across * across;
}

float natiny_gamepad_get_axis(int gamepad, uint32_t axis)
{
    const Pad* furthest = NULL;
    int index = 0;
    for (const Pad* pad; axis < PAD_AXIS_COUNT && (pad = next_pad(gamepad, &index));)
        if (!furthest || get_reach(pad, axis) > get_reach(furthest, axis))
            furthest = pad;
    return furthest ? furthest->axes[axis] : 0;
}

static bool check_gamepad(int gamepad, const char* function)
{
    return gpu_check_started(function) &&
           (gamepad == NATINY_GAMEPAD_ANY || pads_get(gamepad) ||
            log_error(function, "there is no gamepad %d; they are 0 to %d", gamepad,
                      NATINY_GAMEPAD_MAX - 1));
}

void natiny_gamepad_set_dead_zone(int gamepad, float stick, float trigger)
{
    if (!check_gamepad(gamepad, __func__))
        return;
    if (!(stick >= 0 && stick < 1 && trigger >= 0 && trigger < 1)) {
        log_error(__func__, "the zones are %g and %g; each must be from 0 to under 1", stick,
                  trigger);
        return;
    }
    int index = 0;
    for (Pad* pad; (pad = next_pad(gamepad, &index));) {
        pad->has_own_zones = pad->zones_changed = true;
        pad->stick_zone = stick;
        pad->trigger_zone = trigger;
    }
}

bool natiny_gamepad_rumble(int gamepad, float low, float high, float seconds)
{
    if (!check_gamepad(gamepad, __func__))
        return false;
    if (isnan(low) || isnan(high) || isnan(seconds))
        return log_error(__func__, "an argument is not a number");
    if (seconds <= 0)
        low = high = 0;

    bool shaken = false;
    int index = 0;
    for (const Pad* pad; (pad = next_pad(gamepad, &index));)
        shaken |=
            gamepads_rumble((int)(pad - pads_get(0)), CLAMP(low, 0, 1), CLAMP(high, 0, 1), seconds);
    return journal_observe_success(NOTE_OUTCOME, shaken);
}

int natiny_gamepad_add_mappings(const char* text)
{
    if (!gpu_check_started(__func__))
        return 0;
    if (!text)
        return log_error(__func__, "the text is NULL");
    gamepad_wake();
    int32_t count = gamepads_add_mappings(text);
    journal_observe(NOTE_OUTCOME, &count, &(int32_t){0}, sizeof count);
    return count;
}
