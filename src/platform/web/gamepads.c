// Gamepads in a page. The browser maps each model onto its standard layout, and has no events for
// their buttons, so each frame's state is compared with the last.
#include "platform/gamepads.h"

#include "natiny/gamepad.h"
#include "platform/web/page.h"
#include "platform/web/script.h"

#include <string.h>

WEB_SCRIPT(gamepads) = {WEB_SCRIPT_START,
#embed "gamepads.js"
                        , 0};

enum { STICK_AXES = 4, BUTTONS = 18, LEFT_TRIGGER = 6, RIGHT_TRIGGER = 7 };

typedef struct {
    float values[STICK_AXES + BUTTONS];
    char name[128];
    bool connected;
} State;

WEB_FUNCTION(bool, page_gamepads_read, NatinyGamepads.read, int slot, float* values, size_t count,
             char* name, size_t room);
WEB_FUNCTION(bool, page_gamepads_rumble, NatinyGamepads.rumble, int slot, float low, float high,
             float seconds);

/// In the order of the W3C's "Gamepad" specification. Its triggers are axes to us.
static const uint16_t buttons[BUTTONS] = {
    NATINY_GAMEPAD_BUTTON_SOUTH,         NATINY_GAMEPAD_BUTTON_EAST,
    NATINY_GAMEPAD_BUTTON_WEST,          NATINY_GAMEPAD_BUTTON_NORTH,
    NATINY_GAMEPAD_BUTTON_LEFT_SHOULDER, NATINY_GAMEPAD_BUTTON_RIGHT_SHOULDER,
    NATINY_GAMEPAD_AXIS_LEFT_TRIGGER,    NATINY_GAMEPAD_AXIS_RIGHT_TRIGGER,
    NATINY_GAMEPAD_BUTTON_BACK,          NATINY_GAMEPAD_BUTTON_START,
    NATINY_GAMEPAD_BUTTON_LEFT_STICK,    NATINY_GAMEPAD_BUTTON_RIGHT_STICK,
    NATINY_GAMEPAD_BUTTON_DPAD_UP,       NATINY_GAMEPAD_BUTTON_DPAD_DOWN,
    NATINY_GAMEPAD_BUTTON_DPAD_LEFT,     NATINY_GAMEPAD_BUTTON_DPAD_RIGHT,
    NATINY_GAMEPAD_BUTTON_GUIDE,         NATINY_GAMEPAD_BUTTON_TOUCHPAD,
};

static State states[NATINY_GAMEPAD_MAX];

/// A browser's name for a gamepad has its maker's USB number in it, or else the maker's brand.
static int get_kind(const char* name)
{
    if (strstr(name, "054c") || strstr(name, "DualS"))
        return NATINY_GAMEPAD_TYPE_PLAYSTATION;
    if (strstr(name, "057e"))
        return NATINY_GAMEPAD_TYPE_NINTENDO;
    bool xbox = strstr(name, "045e") || strstr(name, "Xbox") || strstr(name, "xinput");
    return xbox ? NATINY_GAMEPAD_TYPE_XBOX : NATINY_GAMEPAD_TYPE_OTHER;
}

static Event describe_change(int slot, int index, float value)
{
    int button = index - STICK_AXES;
    bool is_axis = button < 0 || button == LEFT_TRIGGER || button == RIGHT_TRIGGER;
    return (Event){
        .type = is_axis ? EVENT_GAMEPAD_AXIS : EVENT_GAMEPAD_BUTTON,
        .gamepad = slot,
        .code = button < 0 ? (uint64_t)index : buttons[button],
        .down = !is_axis && value > 0.5F,
        .x = is_axis ? value : 0,
    };
}

static void poll(void (*handle)(const Event* event))
{
    for (int slot = 0; slot < NATINY_GAMEPAD_MAX; slot++) {
        State now = {0};
        now.connected =
            page_gamepads_read(slot, now.values, COUNT_OF(now.values), now.name, sizeof now.name);
        if (now.connected != states[slot].connected)
            handle(&(Event){.type = EVENT_GAMEPAD,
                            .gamepad = slot,
                            .down = now.connected,
                            .code = (uint64_t)get_kind(now.name),
                            .text = now.connected ? now.name : NULL});
        for (int i = 0; now.connected && i < (int)COUNT_OF(now.values); i++) {
            Event change = describe_change(slot, i, now.values[i]);
            if (now.values[i] != states[slot].values[i])
                handle(&change);
        }
        states[slot] = now;
    }
}

bool gamepads_start(void (*preview)(const Event* event), Error* error)
{
    (void)error;
    poll(preview);
    memset(states, 0, sizeof states);
    page_set_poller(poll);
    return true;
}

void gamepads_stop(void)
{
    page_set_poller(NULL);
    memset(states, 0, sizeof states);
}

bool gamepads_rumble(int gamepad, float low, float high, float seconds)
{
    return page_gamepads_rumble(gamepad, low, high, seconds);
}

int gamepads_add_mappings(const char* text)
{
    (void)text;
    return 0;
}
