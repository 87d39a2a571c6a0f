// The overlay's first page: where the time goes, the draw calls, and the controls.
#include "debug/debug.h"

#include "debug/profile.h"
#include "natiny.h"
#include "render/batch.h"
#include "window/window.h"

#include <stdio.h>
#include <string.h>

static const char* const break_names[BATCH_BREAK_COUNT] = {
    [BATCH_BREAK_TARGET] = "  a window or surface was bound or unbound",
    [BATCH_BREAK_CLIP] = "  a scissor, viewport or mask changed",
    [BATCH_BREAK_MATERIAL] = "  the material changed",
    [BATCH_BREAK_CHANGE] = "  a uniform or an object changed",
    [BATCH_BREAK_TEXTURES] = "  there were too many textures",
    [BATCH_BREAK_LARGE] = "  a large shape met many textures",
    [BATCH_BREAK_FULL] = "  the vertex block was full",
    [BATCH_BREAK_OTHER] = "  a clear, a mesh or a camera came between",
};

static struct {
    bool counting;
    uint32_t breaks_before[BATCH_BREAK_COUNT];
    uint32_t breaks[BATCH_BREAK_COUNT];
    uint32_t draws;
} counts;

void page_frame_count(bool tools_have_drawn)
{
    batch_close();
    if (!tools_have_drawn) {
        for (size_t i = 0; i < BATCH_BREAK_COUNT; i++)
            counts.breaks[i] = batch_breaks[i] - counts.breaks_before[i];
        counts.draws = 0;
        POOL_EACH (Window, window, pool_of_kind(HANDLE_WINDOW))
            counts.draws += window->draws;
    }
    memcpy(counts.breaks_before, batch_breaks, sizeof counts.breaks_before);
}

static void show_graph(void)
{
    const float budget = 1.0F / 60;
    float sum = 0, longest = 0;
    size_t known = 0;
    for (; profile_get_frame(known) > 0; known++) {
        sum += profile_get_frame(known);
        longest = MAX(longest, profile_get_frame(known));
    }
    float mean = known ? sum / (float)known : 0;
    char rate[32];
    snprintf(rate, sizeof rate, "%.0f frames a second", known ? 1 / mean : 0);
    overlay_fact(rate, "mean %.2f ms, longest %.2f ms", mean * 1000, longest * 1000);

    float x, y, w, h;
    if (!natiny_ui_area(56, &x, &y, &w, &h))
        return;
    float top = CLAMP(longest, 2 * budget, 6 * budget), step = w / PROFILE_FRAMES;
    natiny_render_set_color(0, 0, 0, 0.35F);
    natiny_render_rectangle(x, y, w, h);
    for (size_t age = 0; age < known; age++) {
        float seconds = profile_get_frame(age), height = MAX(h * MIN(seconds / top, 1), 1);
        bool late = seconds > budget * 1.2F, very_late = seconds > budget * 2.2F;
        natiny_render_set_color(late ? 1 : 0.35F, very_late ? 0.4F : 0.8F, late ? 0.35F : 0.55F, 1);
        natiny_render_rectangle(x + w - step * (float)(age + 1), y + h - height, step, height);
    }
    natiny_render_set_color(1, 1, 1, 0.3F);
    natiny_render_rectangle(x, y + h - h * budget / top, w, 1);
}

static void show_controls(void)
{
    natiny_ui_row_begin(3);
    if (natiny_ui_button(natiny_debug_get_paused() ? "Resume##pause" : "Pause##pause"))
        natiny_debug_set_paused(!natiny_debug_get_paused());
    if (natiny_ui_button("Step"))
        natiny_debug_step();
    if (natiny_ui_button(profile_has_user(PROFILE_FOR_TRACE) ? "Save trace##trace"
                                                             : "Start trace##trace"))
        debug_toggle_trace(NULL);

    bool wireframe = natiny_ui_checkbox("Wireframe", debug_get_wireframe());
    if (natiny_ui_get_changed())
        natiny_debug_set_wireframe(wireframe);
    natiny_debug_set_colliders(natiny_ui_checkbox("Colliders", debug_get_colliders()));
    natiny_ui_row_end();

    double scale = natiny_ui_slider("Time scale", natiny_debug_get_time_scale(), 0, 4, 0.05);
    if (natiny_ui_get_changed())
        natiny_debug_set_time_scale((float)scale);
}

static void show_times(const char* heading, bool zones)
{
    for (const ProfileEntry* entry = NULL; (entry = profile_next(entry));) {
        if (entry->is_zone != zones || (!zones && strcmp(entry->name, "frame") == 0))
            continue;
        if (heading)
            overlay_heading(heading);
        heading = NULL;

        char name[sizeof entry->name + 32];
        snprintf(name, sizeof name, "%*s%s", 2 * (int)MIN(entry->depth, 15), "", entry->name);
        if (zones && entry->calls > 1)
            overlay_fact(name, "%u times, %.2f ms", entry->calls, entry->seconds * 1000);
        else
            overlay_fact(name, "%.2f ms", entry->seconds * 1000);
    }
}

static void show_draws(void)
{
    overlay_heading("Drawing");
    overlay_fact("draw calls", "%u", counts.draws);
    overlay_fact("2D batches that ended because", "%s", "");
    for (size_t i = 0; i < BATCH_BREAK_COUNT; i++)
        if (counts.breaks[i] && counts.counting)
            overlay_fact(break_names[i], "%u", counts.breaks[i]);
    counts.counting = true;
}

void page_frame(void)
{
    show_graph();
    natiny_ui_space(2);
    show_controls();
    natiny_ui_scroll_begin("frame", 0, false);
    show_times("Phases", false);
    show_times("Zones", true);
    show_draws();
    natiny_ui_scroll_end();
}
