// Gamepads on SDL, which maps each model onto the standard layout.
#include "platform/gamepads.h"

#include "natiny/gamepad.h"

#include <SDL3/SDL_events.h>
#include <SDL3/SDL_gamepad.h>
#include <SDL3/SDL_init.h>

_Static_assert(NATINY_GAMEPAD_BUTTON_TOUCHPAD - NATINY_GAMEPAD_BUTTON_SOUTH ==
                       SDL_GAMEPAD_BUTTON_TOUCHPAD &&
                   NATINY_GAMEPAD_AXIS_RIGHT_TRIGGER == SDL_GAMEPAD_AXIS_RIGHT_TRIGGER,
               "buttons and axes are in SDL's order");

static struct {
    bool started;
    SDL_Gamepad* slots[NATINY_GAMEPAD_MAX];
} gamepads;

/// Returns the slot of a gamepad, or for NULL a free one; -1 if there is none.
static int find_slot(const SDL_Gamepad* gamepad)
{
    for (int slot = 0; slot < NATINY_GAMEPAD_MAX; slot++)
        if (gamepads.slots[slot] == gamepad)
            return slot;
    return -1;
}

static int find_id(SDL_JoystickID id)
{
    const SDL_Gamepad* gamepad = SDL_GetGamepadFromID(id);
    return gamepad ? find_slot(gamepad) : -1;
}

static int get_kind(SDL_Gamepad* gamepad)
{
    SDL_GamepadType type = SDL_GetGamepadType(gamepad);
    if (type >= SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_PRO &&
        type <= SDL_GAMEPAD_TYPE_NINTENDO_SWITCH_JOYCON_PAIR)
        return NATINY_GAMEPAD_TYPE_NINTENDO;
    if (type >= SDL_GAMEPAD_TYPE_PS3 && type <= SDL_GAMEPAD_TYPE_PS5)
        return NATINY_GAMEPAD_TYPE_PLAYSTATION;
    bool xbox = type == SDL_GAMEPAD_TYPE_XBOX360 || type == SDL_GAMEPAD_TYPE_XBOXONE;
    return xbox ? NATINY_GAMEPAD_TYPE_XBOX : NATINY_GAMEPAD_TYPE_OTHER;
}

static bool plug_in(SDL_JoystickID id, Event* event)
{
    int slot = find_id(id);
    if (slot < 0) {
        slot = find_slot(NULL);
        SDL_Gamepad* opened = slot >= 0 ? SDL_OpenGamepad(id) : NULL;
        if (!opened)
            return false;
        gamepads.slots[slot] = opened;
        SDL_SetGamepadPlayerIndex(opened, slot); // For its lights.
    }
    *event = (Event){
        .type = EVENT_GAMEPAD,
        .down = true,
        .gamepad = slot,
        .code = (uint64_t)get_kind(gamepads.slots[slot]),
        .text = SDL_GetGamepadName(gamepads.slots[slot]),
    };
    return true;
}

static bool unplug(SDL_JoystickID id, Event* event)
{
    int slot = find_id(id);
    if (slot < 0)
        return false;
    SDL_CloseGamepad(gamepads.slots[slot]);
    gamepads.slots[slot] = NULL;
    *event = (Event){.type = EVENT_GAMEPAD, .gamepad = slot};
    return true;
}

static bool translate(const void* sdl_event, Event* event)
{
    const SDL_Event* source = sdl_event;
    switch (source->type) {
    case SDL_EVENT_GAMEPAD_ADDED:
        return plug_in(source->gdevice.which, event);
    case SDL_EVENT_GAMEPAD_REMOVED:
        return unplug(source->gdevice.which, event);
    case SDL_EVENT_GAMEPAD_BUTTON_DOWN:
    case SDL_EVENT_GAMEPAD_BUTTON_UP:
        event->type = EVENT_GAMEPAD_BUTTON;
        event->gamepad = find_id(source->gbutton.which);
        event->code = NATINY_GAMEPAD_BUTTON_SOUTH + (uint64_t)source->gbutton.button;
        event->down = source->gbutton.down;
        return event->gamepad >= 0 && event->code <= NATINY_GAMEPAD_BUTTON_TOUCHPAD;
    case SDL_EVENT_GAMEPAD_AXIS_MOTION:
        event->type = EVENT_GAMEPAD_AXIS;
        event->gamepad = find_id(source->gaxis.which);
        event->code = source->gaxis.axis;
        event->x = MAX((float)source->gaxis.value / SDL_JOYSTICK_AXIS_MAX, -1);
        return event->gamepad >= 0;
    default:
        return false;
    }
}

bool gamepads_start(void (*preview)(const Event* event), Error* error)
{
    if (!SDL_InitSubSystem(SDL_INIT_GAMEPAD))
        return error_set(error, "gamepads cannot be read: %s", SDL_GetError());
    gamepads.started = true;
    gamepads_updater = SDL_UpdateJoysticks;
    events_set_fallback(translate);

    SDL_JoystickID* ids = SDL_GetGamepads(NULL);
    Event event;
    for (const SDL_JoystickID* id = ids; id && *id; id++)
        if (plug_in(*id, &event))
            preview(&event);
    SDL_free(ids);
    return true;
}

void gamepads_stop(void)
{
    if (gamepads.started)
        SDL_QuitSubSystem(SDL_INIT_GAMEPAD); // It closes them, which stops their motors.
    events_set_fallback(NULL);
    SDL_zero(gamepads);
}

bool gamepads_rumble(int gamepad, float low, float high, float seconds)
{
    enum { LONGEST_RUMBLE = 65535 }; // In milliseconds; SDL's own limit.
    // To SDL, no time at all means for ever.
    Uint32 milliseconds = (Uint32)CLAMP(seconds * 1000, 1, LONGEST_RUMBLE);
    return gamepads.slots[gamepad] &&
           SDL_RumbleGamepad(gamepads.slots[gamepad], (Uint16)(low * UINT16_MAX),
                             (Uint16)(high * UINT16_MAX), milliseconds);
}

int gamepads_add_mappings(const char* text)
{
    if (!gamepads.started || !*text)
        return 0;
    int count = SDL_AddGamepadMappingsFromIO(SDL_IOFromConstMem(text, SDL_strlen(text)), true);
    return MAX(count, 0);
}
