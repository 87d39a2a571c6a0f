// The table of hooks.
#include "base/hooks.h"

#include <stddef.h>

static Hooks slots[HOOK_COUNT];
static void (*current_profiler)(const char* phase, HookSlot slot);

void hooks_set_profiler(void (*profiler)(const char* phase, HookSlot slot))
{
    current_profiler = profiler;
}

void hooks_mark_phase(const char* phase)
{
    if (current_profiler)
        current_profiler(phase, HOOK_COUNT);
}

static void run(HookSlot slot, void (*hook)(float dt), float dt)
{
    if (current_profiler)
        current_profiler(NULL, slot);
    hook(dt);
}

void hooks_set(HookSlot slot, Hooks hooks)
{
    slots[slot] = hooks;
}

void hooks_run_before_frame(float dt)
{
    for (int slot = 0; slot < HOOK_COUNT; slot++)
        if (slots[slot].before_frame)
            run((HookSlot)slot, slots[slot].before_frame, dt);
}

void hooks_run_after_frame(float dt)
{
    for (int slot = 0; slot < HOOK_COUNT; slot++)
        if (slots[slot].after_frame)
            run((HookSlot)slot, slots[slot].after_frame, dt);
}

void hooks_shut_down(HookSlot slot)
{
    Hooks hooks = slots[slot];
    slots[slot] = (Hooks){0};
    if (hooks.shutdown)
        hooks.shutdown();
}

void hooks_run_shutdown(void)
{
    for (int slot = HOOK_COUNT - 1; slot >= 0; slot--)
        hooks_shut_down((HookSlot)slot);
}
