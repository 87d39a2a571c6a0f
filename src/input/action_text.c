// Actions as text: the names of controls for menus, and all bindings for a save.
//
// After its first line, the text has one for each action and player: "0 32 512:jump".
#include "input/actions.h"

#include "base/log.h"
#include "base/utf8.h"
#include "natiny/input.h"

#include <string.h>

static const char heading[] = "natiny-actions 1";

/// The buttons from the south one to the right shoulder, and the two triggers.
static const char* const labels[][13] = {
    [NATINY_GAMEPAD_TYPE_OTHER] = {"A", "B", "X", "Y", "Back", "Guide", "Start", "LS", "RS", "LB",
                                   "RB", "LT", "RT"},
    [NATINY_GAMEPAD_TYPE_XBOX] = {"A", "B", "X", "Y", "View", "Xbox", "Menu", "LS", "RS", "LB",
                                  "RB", "LT", "RT"},
    [NATINY_GAMEPAD_TYPE_PLAYSTATION] = {"Cross", "Circle", "Square", "Triangle", "Share", "PS",
                                         "Options", "L3", "R3", "L1", "R1", "L2", "R2"},
    [NATINY_GAMEPAD_TYPE_NINTENDO] = {"B", "A", "Y", "X", "Minus", "Home", "Plus", "LS", "RS", "L",
                                      "R", "ZL", "ZR"},
};

/// Those in between, which are the same on all.
static const char* const common_labels[] = {
    "D-pad Up",       "D-pad Down",       "D-pad Left",       "D-pad Right",
    "Misc",           "Right Paddle 1",   "Left Paddle 1",    "Right Paddle 2",
    "Left Paddle 2",  "Touchpad",         "Left Stick Left",  "Left Stick Right",
    "Left Stick Up",  "Left Stick Down",  "Right Stick Left", "Right Stick Right",
    "Right Stick Up", "Right Stick Down",
};

static const char* const mouse_labels[MOUSE_BUTTON_COUNT] = {
    "Left Mouse", "Right Mouse", "Middle Mouse", "Mouse 4",
    "Mouse 5",    "Mouse 6",     "Mouse 7",      "Mouse 8",
};

const char* natiny_action_get_control_name(int control, int player)
{
    if (!action_check_player(player, __func__) || !action_is_control(control))
        return "";
    if (control < MOUSE_BUTTON_COUNT)
        return mouse_labels[control];
    if (control <= NATINY_ACTION_WHEEL_DOWN)
        return control == NATINY_ACTION_WHEEL_UP ? "Wheel Up" : "Wheel Down";
    if (control < PAD_FIRST_BUTTON)
        return natiny_input_get_key_name((uint32_t)control);

    const char* const* own = labels[natiny_gamepad_get_type(natiny_action_get_gamepad(player))];
    if (control < NATINY_GAMEPAD_BUTTON_DPAD_UP)
        return own[control - PAD_FIRST_BUTTON];
    if (control < NATINY_GAMEPAD_BUTTON_LEFT_TRIGGER)
        return common_labels[control - NATINY_GAMEPAD_BUTTON_DPAD_UP];
    return own[control - PAD_FIRST_BUTTON - (int)COUNT_OF(common_labels)];
}

static void write_line(Buffer* text, const Action* action, int player)
{
    const Bindings* bindings = &action->players[player];
    buffer_printf(text, "%d", player);
    for (size_t i = 0; i < bindings->count; i++)
        buffer_printf(text, " %d", bindings->controls[i]);
    buffer_printf(text, ":%s\n", action->name);
}

const char* natiny_action_get_bindings(void)
{
    Actions* actions = actions_get();
    buffer_clear(&actions->text);
    buffer_printf(&actions->text, "%s\n", heading);
    for (size_t i = 0; i < actions->list.count; i++)
        for (int player = 0; player < NATINY_ACTION_MAX_PLAYERS; player++)
            if (actions->list.items[i].known_to >> player & 1)
                write_line(&actions->text, &actions->list.items[i], player);
    if (!actions->text.failed)
        return actions->text.data;
    log_error(__func__, "out of memory");
    return "";
}

// ---- Reading

/// So that a text that someone has made huge is refused before it is searched again and again.
enum { MOST_LINES = 8192 };

typedef struct {
    int player;
    Bindings bindings;
    char name[ACTION_NAME_SIZE];
} Line;

/// Returns -1 if no number of up to four digits comes next.
static int take_number(const char** text)
{
    size_t digits = strspn(*text, "0123456789");
    if (digits == 0 || digits > 4)
        return -1;
    int number = 0;
    while (digits-- > 0)
        number = number * 10 + (*(*text)++ - '0');
    *text += strspn(*text, " ");
    return number;
}

static bool take_line(const char** text, Line* line)
{
    *line = (Line){.player = take_number(text)};
    if (line->player < 0 || line->player >= NATINY_ACTION_MAX_PLAYERS)
        return false;
    while (**text != ':') {
        int control = take_number(text);
        if (!action_is_control(control) || line->bindings.count == NATINY_ACTION_MAX_BINDINGS)
            return false;
        line->bindings.controls[line->bindings.count++] = (uint16_t)control;
    }
    const char* name = *text + 1;
    size_t length = strcspn(name, "\r\n");
    if (!action_is_name(name, length))
        return false;
    memcpy(line->name, name, length);
    *text = name + length + strspn(name + length, "\r\n");
    return true;
}

bool natiny_action_set_bindings(const char* text)
{
    if (!text)
        return log_error(__func__, "the text is NULL");
    text += utf8_bom_size(text, strlen(text));
    if (strcspn(text, "\r\n") != strlen(heading) || strncmp(text, heading, strlen(heading)) != 0)
        return strncmp(text, heading, strlen("natiny-actions ")) == 0
                   ? log_error(__func__, "the text was saved by a newer Natiny")
                   : log_error(__func__, "the text does not start with \"%s\"", heading);
    text += strlen(heading);
    text += strspn(text, "\r\n");

    Line line;
    size_t count = 0;
    for (const char* rest = text; *rest; count++) {
        if (count == MOST_LINES)
            return log_error(__func__, "the text has more than %d entries", MOST_LINES);
        if (!take_line(&rest, &line))
            return log_error(__func__, "entry %u of the text is damaged", (unsigned)count + 1);
    }
    Actions* actions = actions_get();
    if (!array_reserve(&actions->list, count))
        return log_error(__func__, "out of memory");
    while (*text && take_line(&text, &line))
        *actions_add(line.name, line.player) = line.bindings;
    return true;
}
