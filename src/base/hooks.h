// Fixed places in the frame and in shutdown for optional modules.
//
// A module fills its slot when it is first used. The loop only calls through the slots, so a game
// that never uses a module does not link it.
#pragma once

/// Modules shut down from the last slot to the first.
typedef enum {
    HOOK_RESOURCES,
    HOOK_IMAGES,
    HOOK_FONTS,
    HOOK_MESHES,
    HOOK_SCENE,
    HOOK_PASSES,
    HOOK_POSES,
    HOOK_PREFABS,
    HOOK_SURROUNDINGS,
    HOOK_LIGHTING,
    HOOK_PHYSICS,
    HOOK_ANIMATION,
    HOOK_AUDIO,
    HOOK_GAMEPADS,
    HOOK_ACTIONS,
    HOOK_TEXTS,
    HOOK_SHEETS,
    HOOK_TILEMAPS,
    HOOK_PARTICLES,
    HOOK_TWEENS,
    HOOK_RANDOM,
    HOOK_UI,
    HOOK_STATES,
    HOOK_RELOAD,
    HOOK_DEBUG,
    HOOK_ENTITIES, ///< Last, so that every entity's part goes while its module is still whole.
    HOOK_COUNT,
} HookSlot;

/// Any of these may be NULL.
typedef struct {
    void (*before_frame)(float dt); ///< After events and before the game's callback.
    void (*shutdown)(void);
    void (*after_frame)(float dt); ///< After the game's callback and before presenting.
} Hooks;

void hooks_set(HookSlot slot, Hooks hooks);
void hooks_run_before_frame(float dt);
void hooks_run_after_frame(float dt);

/// Tells the profiler, if there is one, that the frame now enters `phase`, a string that lasts.
void hooks_mark_phase(const char* phase);

/// NULL stops the profiling. `profiler` also hears of each module's turn: a slot, and no phase.
void hooks_set_profiler(void (*profiler)(const char* phase, HookSlot slot));

/// Shuts down one module, if it was used, and empties its slot.
void hooks_shut_down(HookSlot slot);

/// Shuts down every module that was used, and empties the slots.
void hooks_run_shutdown(void);
