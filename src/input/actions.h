// The table of named actions.
#pragma once

#include "input/pads.h"
#include "natiny/action.h"

enum { ACTION_NAME_SIZE = 64 };

typedef struct {
    uint16_t count;
    uint16_t controls[NATINY_ACTION_MAX_BINDINGS];
} Bindings;

typedef struct {
    char name[ACTION_NAME_SIZE];
    uint32_t known_to; ///< A bit for each player who has, or once had, bindings.
    Bindings players[NATINY_ACTION_MAX_PLAYERS];
} Action;

typedef struct {
    ARRAY(Action) list;
    int gamepad_offsets[NATINY_ACTION_MAX_PLAYERS]; ///< A player's gamepad, less their own number.
    Buffer text;                                    ///< What natiny_action_get_bindings returned.
} Actions;

/// Returns the table, which from then on is freed at shutdown.
Actions* actions_get(void);

/// Returns an action's bindings for a player, making the action if need be; NULL if memory ran out.
Bindings* actions_add(const char* name, int player);

bool action_is_name(const char* name, size_t length);
bool action_is_control(int control);
bool action_check_player(int player, const char* function);
