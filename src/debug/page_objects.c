// The overlay's page of what is alive: the device, the states, memory and objects.
#include "debug/debug.h"

#include "app/app.h"
#include "assets/texture.h"
#include "debug/console.h"
#include "gpu/backend.h"
#include "kit/state.h"
#include "natiny.h"

#include <string.h>

static void show_bytes(const char* name, size_t bytes)
{
    overlay_fact(name, "%.2f MB", (double)bytes / 1e6);
}

static void show_states(void)
{
    if (natiny_state_get_count())
        overlay_heading("States, from the top");
    for (int i = natiny_state_get_count() - 1; i >= 0; i--) {
        const char* name = *natiny_state_get_name(i) ? natiny_state_get_name(i) : "(no name)";
        uint32_t below = state_get_below(i);
        if (i == 0)
            overlay_fact(name, "the main state");
        else
            overlay_fact(name, "below it:%s%s%s%s", below ? "" : " nothing",
                         below & NATINY_STATE_TICK_BELOW ? " ticks" : "",
                         below & NATINY_STATE_DRAW_BELOW ? " draws" : "",
                         below & NATINY_STATE_EVENTS_BELOW ? " events" : "");
    }
}

static size_t count_texture_bytes(void)
{
    size_t sum = 0;
    POOL_EACH (Texture, texture, &texture_pool) {
        if (!texture->binding.texture)
            continue;
        const GpuTextureInfo* info = &texture->binding.texture->info;
        size_t bytes = (size_t)info->width * info->height * gpu_format_size(info->format);
        sum += (info->levels > 1 ? bytes + bytes / 3 : bytes) * (info->cube ? 6 : info->samples);
    }
    return sum;
}

static void show_memory(void)
{
    MemoryStats stats = memory_get_stats();
    overlay_heading("Memory");
    overlay_fact("engine", "%zu blocks, %.2f MB", stats.live_blocks,
                 (double)stats.live_bytes / 1e6);
    if (console_count_script_bytes())
        show_bytes("Lua", console_count_script_bytes());
    show_bytes("textures and surfaces", count_texture_bytes());
}

void page_objects(void)
{
    natiny_ui_scroll_begin("objects", 0, false);
    overlay_fact("Natiny", NATINY_VERSION);
    overlay_fact("backend", "%s", natiny_backend_get_name(app.backend));
    overlay_fact("GPU", "%.48s", gpu_get_limits()->device_name);
    show_states();
    show_memory();

    overlay_heading("Live objects, with the overlay's own");
    for (HandleKind kind = HANDLE_RESOURCE; kind < HANDLE_KIND_END; kind++)
        if (pool_of_kind(kind)->live)
            overlay_fact(strchr(pool_name_kind(kind), ' ') + 1, "%zu", pool_of_kind(kind)->live);
    natiny_ui_scroll_end();
}
