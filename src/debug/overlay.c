// The overlay's panel: its tabs, its look, and its share of the input.
#include "debug/debug.h"

#include "base/log.h"
#include "debug/profile.h"
#include "input/input.h"
#include "kit/ui.h"
#include "natiny.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const struct {
    const char* name;
    const char* title;
    void (*draw)(void);
    float width;
} pages[] = {
    {"frame", "Frame", page_frame, 380},          {"objects", "Objects", page_objects, 380},
    {"entities", "Entities", page_entities, 380}, {"textures", "Textures", page_textures, 380},
    {"console", "Console", page_console, 720},
};

static const float margin = 8;
static const float tabs_width = 360; // The same on every page, so that they stay under the pointer.
static const float tallest = 720;
static const float fact_height = 16;

static struct {
    bool visible;
    int page;
    float right, bottom; ///< Of the panel, in pixels.
    bool hovered;
    bool typing;
} overlay;

void overlay_set_visible(bool visible)
{
    overlay.visible = visible;
    overlay.typing = overlay.hovered = false;
    profile_set_user(PROFILE_FOR_OVERLAY, visible);
    mouse_suspend_capture(visible);
    ui_feed(&(Event){.type = EVENT_FOCUS_LOST}); // It misses whatever is let go while it is hidden.
}

bool natiny_debug_get_visible(void)
{
    return overlay.visible;
}

void natiny_debug_set_page(const char* name)
{
    for (int i = 0; name && i < (int)COUNT_OF(pages); i++) {
        if (strcmp(name, pages[i].name) == 0) {
            overlay.page = i;
            return;
        }
    }
    log_error(__func__, "\"%.64s\" is not frame, objects, entities, textures or console",
              name ? name : "NULL");
}

// ---- Input

static bool take_key(const Event* event)
{
    bool in_console = pages[overlay.page].draw == page_console;
    bool typing = in_console || overlay.typing;
    bool is_key = event->type == EVENT_KEY;
    if (is_key && event->down && in_console) {
        if (event->code == NATINY_INPUT_KEY_ESCAPE) {
            overlay_set_visible(false);
            return true;
        }
        if (page_console_take_key(event->code))
            return true;
    }
    // Unless the user is typing, the keys play the game and do not steer the overlay.
    if (typing || (is_key && event->code >= NATINY_INPUT_KEY_LEFT_SHIFT))
        ui_feed(event);
    bool is_function_key =
        event->code >= NATINY_INPUT_KEY_F1 && event->code <= NATINY_INPUT_KEY_F24;
    return typing && (!is_key || (event->down && !is_function_key));
}

/// The game always learns of what is let go, in case it saw the press.
bool overlay_take_event(const Event* event)
{
    EventType type = event->type;
    if (type == EVENT_KEY || type == EVENT_TEXT || type == EVENT_COMPOSITION)
        return take_key(event);

    if (type == EVENT_MOUSE_MOVE || type == EVENT_TOUCH || type == EVENT_TOUCH_MOVE) {
        const Window* first = windows_next(&(size_t){0});
        bool in_first = first && event->window == first->platform;
        overlay.hovered = in_first && event->x < overlay.right && event->y < overlay.bottom;
        if (!in_first)
            return false;
    }
    Event in_pixels = *event;
    in_pixels.window = NULL;
    ui_feed(&in_pixels);

    if (type == EVENT_MOUSE_MOVE)
        return natiny_input_get_mouse_captured();
    bool presses = (type == EVENT_MOUSE_BUTTON || type == EVENT_TOUCH) && event->down;
    return overlay.hovered && (presses || type == EVENT_WHEEL);
}

// ---- Drawing

static void use_color(uint32_t which)
{
    float r, g, b;
    natiny_ui_get_color(which, &r, &g, &b, NULL);
    natiny_render_set_color(r, g, b, 1);
}

static void draw_line_of_text(const char* left, uint32_t left_color, const char* right)
{
    float x, y, w, h;
    if (!natiny_ui_area(fact_height, &x, &y, &w, &h))
        return;
    use_color(left_color);
    natiny_render_text_box(cover_get_font(), x, y, 0, h, left, NATINY_ALIGN_MIDDLE);

    float width = 0;
    natiny_font_measure_text(cover_get_font(), right, &width, NULL);
    use_color(NATINY_UI_COLOR_TEXT);
    natiny_render_text_box(cover_get_font(), x + w - ceilf(width), y, 0, h, right,
                           NATINY_ALIGN_MIDDLE);
}

void overlay_fact(const char* name, const char* format, ...)
{
    char value[160];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    draw_line_of_text(name, NATINY_UI_COLOR_FAINT_TEXT, value);
}

void overlay_heading(const char* title)
{
    natiny_ui_space(2);
    draw_line_of_text(title, NATINY_UI_COLOR_ACCENT, "");
}

static const char* get_title(const void* source, uint32_t index)
{
    (void)source;
    return pages[index].title;
}

static void use_theme(void)
{
    float r, g, b;
    natiny_ui_get_color(NATINY_UI_COLOR_PANEL, &r, &g, &b, NULL);
    natiny_ui_set_color(NATINY_UI_COLOR_PANEL, r, g, b, 0.94F);
    natiny_ui_set_font(cover_get_font());
    natiny_ui_set_size(NATINY_UI_SIZE_ROW, 22);
    natiny_ui_set_size(NATINY_UI_SIZE_PADDING, 10);
    natiny_ui_set_size(NATINY_UI_SIZE_GAP, 3);
    natiny_ui_set_size(NATINY_UI_SIZE_RADIUS, 4);
}

void overlay_draw(const Cover* cover)
{
    float width = CLAMP(cover->width - 2 * margin, 40, pages[overlay.page].width);
    float height = CLAMP(cover->height - 2 * margin, 40, tallest);
    overlay.right = (margin + width) * cover->scale;
    overlay.bottom = (margin + height) * cover->scale;

    ui_set_layer(UI_LAYER_TOOLS);
    use_theme();
    natiny_ui_panel_begin("##overlay", margin, margin, width, height);
    natiny_ui_set_width(tabs_width);
    int chosen = ui_tabs("pages", (UiItems){get_title, pages, COUNT_OF(pages)}, overlay.page);
    natiny_ui_space(2);
    int page = overlay.page;
    overlay.page = chosen;
    pages[page].draw();
    natiny_ui_panel_end();
    overlay.typing = natiny_ui_get_wants_keyboard();
    ui_set_layer(UI_LAYER_GAME);
}
