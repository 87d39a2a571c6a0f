// The table of hooks.
#include "base/hooks.h"

static Hooks slots[HOOK_COUNT];

void hooks_set(HookSlot slot, Hooks hooks)
{
    slots[slot] = hooks;
}

void hooks_run_before_frame(float dt)
{
    for (int slot = 0; slot < HOOK_COUNT; slot++)
        if (slots[slot].before_frame)
            slots[slot].before_frame(dt);
}

void hooks_run_after_frame(float dt)
{
    for (int slot = 0; slot < HOOK_COUNT; slot++)
        if (slots[slot].after_frame)
            slots[slot].after_frame(dt);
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
