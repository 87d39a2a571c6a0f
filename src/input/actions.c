// Named actions. They have no state of their own: each question goes to the devices.
#include "input/actions.h"

#include "base/hooks.h"
#include "base/log.h"
#include "natiny/input.h"

#include <math.h>
#include <string.h>

static Actions actions;

static void shut_down(void)
{
    array_free(&actions.list);
    buffer_free(&actions.text);
    memset(&actions, 0, sizeof actions);
}

Actions* actions_get(void)
{
    hooks_set(HOOK_ACTIONS, (Hooks){.shutdown = shut_down});
    return &actions;
}

static Action* find(const char* name)
{
    for (size_t i = 0; i < actions.list.count; i++)
        if (strcmp(actions.list.items[i].name, name) == 0)
            return &actions.list.items[i];
    return NULL;
}

Bindings* actions_add(const char* name, int player)
{
    Action* action = find(name);
    if (!action) {
        actions_get();
        if (!array_push(&actions.list, (Action){0}))
            return NULL;
        action = array_last(&actions.list);
        memcpy(action->name, name, strlen(name) + 1);
    }
    action->known_to |= 1U << player;
    return &action->players[player];
}

bool action_is_name(const char* name, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if ((uint8_t)name[i] < ' ')
            return false;
    return length > 0 && length < ACTION_NAME_SIZE;
}

static bool is_wheel(int control)
{
    return control == NATINY_ACTION_WHEEL_UP || control == NATINY_ACTION_WHEEL_DOWN;
}

bool action_is_control(int control)
{
    uint32_t code = (uint32_t)control;
    return code < MOUSE_BUTTON_COUNT || is_wheel(control) || pad_is_button(code) ||
           key_exists(code);
}

bool action_check_player(int player, const char* function)
{
    return (player >= 0 && player < NATINY_ACTION_MAX_PLAYERS) ||
           log_error(function, "there is no player %d; they are 0 to %d", player,
                     NATINY_ACTION_MAX_PLAYERS - 1);
}

/// Logs, and returns NULL, if there is no such action or player.
static Bindings* get_bindings(const char* name, int player, const char* function)
{
    Action* action = name ? find(name) : NULL;
    if (!name)
        log_error(function, "the action is NULL");
    else if (!action)
        log_error(function, "there is no action \"%s\"; bind a control to it first", name);
    return action && action_check_player(player, function) ? &action->players[player] : NULL;
}

// ---- Binding

static void remove_at(Bindings* bindings, size_t index)
{
    bindings->count--;
    memmove(&bindings->controls[index], &bindings->controls[index + 1],
            (bindings->count - index) * sizeof *bindings->controls);
}

static bool bind_control(const char* name, int control, int player, bool replace,
                         const char* function)
{
    if (!name || !action_is_name(name, strlen(name)))
        return log_error(function, "an action's name must be 1 to %d bytes on one line",
                         ACTION_NAME_SIZE - 1);
    if (!action_is_control(control))
        return log_error(function, "%d is not a key, a button or a turn of the wheel", control);
    if (!action_check_player(player, function))
        return false;
    Bindings* bindings = actions_add(name, player);
    if (!bindings)
        return log_error(function, "out of memory");

    for (size_t i = bindings->count; i-- > 0;) {
        if (replace && pad_is_button(bindings->controls[i]) == pad_is_button((uint32_t)control))
            remove_at(bindings, i);
        else if (bindings->controls[i] == control)
            return true;
    }
    if (bindings->count == NATINY_ACTION_MAX_BINDINGS)
        return log_error(function, "\"%s\" has %d controls already", name, bindings->count);
    bindings->controls[bindings->count++] = (uint16_t)control;
    return true;
}

bool natiny_action_bind(const char* action, int control, int player)
{
    return bind_control(action, control, player, false, __func__);
}

bool natiny_action_rebind(const char* action, int control, int player)
{
    return bind_control(action, control, player, true, __func__);
}

void natiny_action_unbind(const char* action, int control, int player)
{
    Bindings* bindings = get_bindings(action, player, __func__);
    for (size_t i = bindings ? bindings->count : 0; i-- > 0;)
        if (bindings->controls[i] == control)
            remove_at(bindings, i);
}

int natiny_action_get_binding_count(const char* action, int player)
{
    const Bindings* bindings = get_bindings(action, player, __func__);
    return bindings ? bindings->count : 0;
}

int natiny_action_get_binding_at(const char* action, int index, int player)
{
    const Bindings* bindings = get_bindings(action, player, __func__);
    return bindings && index >= 0 && index < bindings->count ? bindings->controls[index]
                                                             : NATINY_ACTION_NO_CONTROL;
}

void natiny_action_set_gamepad(int gamepad, int player)
{
    if (!action_check_player(player, __func__))
        return;
    if (gamepad == NATINY_GAMEPAD_ANY || pads_get(gamepad))
        actions_get()->gamepad_offsets[player] = gamepad - player;
    else
        log_error(__func__, "there is no gamepad %d; they are 0 to %d", gamepad,
                  NATINY_GAMEPAD_MAX - 1);
}

static int get_gamepad(int player)
{
    return player + actions.gamepad_offsets[player];
}

int natiny_action_get_gamepad(int player)
{
    return action_check_player(player, __func__) ? get_gamepad(player) : 0;
}

// ---- Reading

static Switch read_control(uint16_t control, int player)
{
    if (pad_is_button(control))
        return gamepad_get_button(get_gamepad(player), control);
    if (is_wheel(control)) {
        float turn = natiny_input_get_wheel_y();
        bool turned = control == NATINY_ACTION_WHEEL_UP ? turn > 0 : turn < 0;
        return (Switch){.pressed = turned, .released = turned};
    }
    return control < MOUSE_BUTTON_COUNT ? mouse_get_button(control) : keyboard_get_key(control);
}

static Switch read_switch(const char* name, int player, const char* function)
{
    const Bindings* bindings = get_bindings(name, player, function);
    Switch state = {0};
    for (size_t i = 0; bindings && i < bindings->count; i++)
        state = switch_join(state, read_control(bindings->controls[i], player));
    return state;
}

static float read_value(const char* name, int player, const char* function)
{
    const Bindings* bindings = get_bindings(name, player, function);
    float value = 0;
    for (size_t i = 0; bindings && i < bindings->count; i++) {
        uint16_t control = bindings->controls[i];
        if (pad_is_button(control))
            value = fmaxf(value, gamepad_get_value(get_gamepad(player), control));
        else if (read_control(control, player).down)
            value = 1;
    }
    return value;
}

bool natiny_action_get_down(const char* action, int player)
{
    return read_switch(action, player, __func__).down;
}

bool natiny_action_get_pressed(const char* action, int player)
{
    return read_switch(action, player, __func__).pressed;
}

bool natiny_action_get_released(const char* action, int player)
{
    return read_switch(action, player, __func__).released;
}

float natiny_action_get_value(const char* action, int player)
{
    return read_value(action, player, __func__);
}

float natiny_action_get_axis(const char* negative, const char* positive, int player)
{
    return read_value(positive, player, __func__) - read_value(negative, player, __func__);
}

void natiny_action_get_vector(const char* left, const char* right, const char* up, const char* down,
                              int player, float* x, float* y)
{
    float across = read_value(right, player, __func__) - read_value(left, player, __func__);
    float along = read_value(down, player, __func__) - read_value(up, player, __func__);
    float excess = fmaxf(sqrtf(across * across + along * along), 1);
    if (x)
        *x = across / excess;
    if (y)
        *y = along / excess;
}

int natiny_action_get_pressed_control(int player)
{
    if (!action_check_player(player, __func__))
        return NATINY_ACTION_NO_CONTROL;
    int gamepad = get_gamepad(player);
    NatinyEvent event;
    for (int i = 0; natiny_event_get_at(i, &event); i++) {
        bool own = gamepad == NATINY_GAMEPAD_ANY || gamepad == event.gamepad;
        if (event.type == NATINY_EVENT_KEY_DOWN || event.type == NATINY_EVENT_MOUSE_DOWN ||
            (event.type == NATINY_EVENT_GAMEPAD_DOWN && own))
            return (int)event.code;
        if (event.type == NATINY_EVENT_WHEEL && event.dy != 0)
            return event.dy > 0 ? NATINY_ACTION_WHEEL_UP : NATINY_ACTION_WHEEL_DOWN;
    }
    return NATINY_ACTION_NO_CONTROL;
}
