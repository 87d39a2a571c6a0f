// Turns the tools on and off, handles their keys, and gives them their turn in each frame.
#include "debug/debug.h"

#include "base/hooks.h"
#include "debug/history.h"
#include "debug/profile.h"
#include "debug/reload.h"
#include "debug/screen.h"
#include "gpu/inspect.h"
#include "input/input.h"
#include "natiny.h"
#include "physics/physics.h"
#include "platform/renderdoc.h"
#include "render/target.h"

static const char usual_log_path[] = "natiny-log.txt";
static const char usual_trace_path[] = "natiny-trace.json";

/// A buffer does not remember its label, so all are named again this often.
enum { FRAMES_BETWEEN_LABELS = 60 };

static struct {
    bool enabled;
    bool wireframe, colliders;
    bool labelling;
    bool shift_down[2];
    uint64_t frames;
} debug;

bool debug_save_log(const char* path)
{
    path = path ? path : usual_log_path;
    bool saved = natiny_log_save(path);
    if (saved)
        log_info("log", "saved as \"%s\"", path);
    return saved;
}

bool debug_toggle_trace(const char* path)
{
    if (!profile_has_user(PROFILE_FOR_TRACE)) {
        natiny_debug_trace_begin();
        log_info("trace", "started");
        return true;
    }
    path = path ? path : usual_trace_path;
    bool saved = natiny_debug_trace_end(path);
    if (saved)
        log_info("trace", "saved as \"%s\", which Perfetto opens", path);
    return saved;
}

// ---- Keys

static void press_key(uint64_t key)
{
    bool shift = debug.shift_down[0] || debug.shift_down[1];
    if (key == NATINY_INPUT_KEY_F2 && shift)
        natiny_debug_set_page("console");
    if (key == NATINY_INPUT_KEY_F2)
        overlay_set_visible(shift || !natiny_debug_get_visible());
    else if (key == NATINY_INPUT_KEY_F9 && shift)
        natiny_debug_capture();
    else if (key == NATINY_INPUT_KEY_F9)
        debug_save_log(NULL);
}

/// The game gets the tools' own keys too, since it may have a use for them.
static bool filter(const Event* event)
{
    if (event->type == EVENT_FOCUS_LOST)
        debug.shift_down[0] = debug.shift_down[1] = false;
    if (event->type == EVENT_KEY && !event->repeat) {
        if (event->code == NATINY_INPUT_KEY_LEFT_SHIFT ||
            event->code == NATINY_INPUT_KEY_RIGHT_SHIFT)
            debug.shift_down[event->code == NATINY_INPUT_KEY_RIGHT_SHIFT] = event->down;
        if (event->down)
            press_key(event->code);
    }
    return natiny_debug_get_visible() && overlay_take_event(event);
}

// ---- The frame

static void draw_colliders(const Cover* cover)
{
    if (!physics.world || !natiny_entity_get_alive(stack_last_camera))
        return;
    natiny_render_push();
    natiny_render_reset_transform();
    natiny_render_viewport_begin(cover->x, cover->y, cover->w, cover->h);
    natiny_camera_bind(stack_last_camera);
    natiny_render_physics();
    natiny_camera_unbind();
    natiny_render_viewport_end();
    natiny_render_pop();
}

static void draw_tools(void)
{
    Cover cover;
    page_frame_count(false);
    gpu_set_wireframe(false);
    if (cover_bind(&cover)) {
        if (debug.colliders)
            draw_colliders(&cover);
        if (natiny_debug_get_visible())
            overlay_draw(&cover);
        cover_unbind();
    }
    gpu_set_wireframe(debug.wireframe);
    page_frame_count(true);
    page_console_run_line();
}

static void after_frame(float dt)
{
    (void)dt;
    if (debug.colliders || natiny_debug_get_visible())
        draw_tools();
    if (debug.labelling)
        labels_apply(debug.frames++ % FRAMES_BETWEEN_LABELS == 0);
}

/// The switches last as long as the program, so the slot is filled again.
static void shut_down(void)
{
    cover_release();
    if (!restart_is_under_way()) {
        debug.wireframe = false; // It goes with the device.
        trace_discard();
    }
    debug_join_frame();
}

void debug_join_frame(void)
{
    hooks_set(HOOK_DEBUG, (Hooks){.shutdown = shut_down, .after_frame = after_frame});
}

// ---- The switches

void natiny_debug_set_enabled(bool enabled)
{
    debug.enabled = enabled;
    input_set_filter(enabled ? filter : NULL);
    if (!enabled) {
        overlay_set_visible(false);
        return;
    }
    debug.labelling = renderdoc_is_attached();
    crashes_start();
    reload_note_origins();
    debug_join_frame();
}

bool natiny_debug_get_enabled(void)
{
    return debug.enabled;
}

void natiny_debug_set_visible(bool visible)
{
    if (visible && !debug.enabled)
        natiny_debug_set_enabled(true);
    overlay_set_visible(visible);
}

void natiny_debug_trace_begin(void)
{
    trace_start();
    debug_join_frame();
}

void natiny_debug_set_wireframe(bool enabled)
{
    if (!gpu_check_started(__func__))
        return;
    if (enabled && !gpu_get_limits()->wireframe) {
        log_warning(__func__, "this backend cannot draw wireframes");
        return;
    }
    debug.wireframe = enabled;
    gpu_set_wireframe(enabled);
    debug_join_frame();
}

bool debug_get_wireframe(void)
{
    return debug.wireframe;
}

void natiny_debug_set_colliders(bool enabled)
{
    debug.colliders = enabled;
    debug_join_frame();
}

bool debug_get_colliders(void)
{
    return debug.colliders;
}

bool natiny_debug_capture(void)
{
    if (!renderdoc_capture())
        return log_error(__func__, "RenderDoc is not attached; start the game from it");
    debug.labelling = true;
    debug.frames = 0;
    debug_join_frame();
    log_info(__func__, "RenderDoc captures the next frame");
    return true;
}
