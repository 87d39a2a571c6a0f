// The error screen, which runs frames of its own, and the banner for a broken save.
#include "debug/screen.h"

#include "app/app.h"
#include "base/hooks.h"
#include "debug/debug.h"
#include "debug/history.h"
#include "debug/sources.h"
#include "natiny.h"
#include "platform/clock.h"
#include "platform/crash.h"
#include "platform/events.h"
#include "render/target.h"

#include <stdio.h>
#include <string.h>

enum { LINES_AROUND = 2, LONGEST_TEXT = 16 << 10 };

static const NatinyColor background = {0.086F, 0.09F, 0.125F, 1};
static const NatinyColor inset = {0.055F, 0.06F, 0.085F, 1};
static const NatinyColor alarm = {1, 0.42F, 0.42F, 1};
static const NatinyColor alarm_fill = {0.3F, 0.09F, 0.11F, 1};
static const NatinyColor plain = {0.92F, 0.93F, 0.96F, 1};
static const NatinyColor faint = {0.58F, 0.61F, 0.7F, 1};

static const float margin = 28;
static const float footer_height = 44;
static const float scroll_step = 48;

static struct {
    const Screen* screen;
    char message[LONGEST_TEXT], traceback[LONGEST_TEXT];
    NatinyFont large, medium, small;
    float width, height; ///< Of the window.
    float scroll;
    bool copied, closed;
} view;

static void use_color(NatinyColor color)
{
    natiny_render_set_color(color.r, color.g, color.b, color.a);
}

/// Copies text with its tabs and other control characters as spaces.
static void copy_printable(char* copy, size_t capacity, const char* text, size_t size)
{
    history_copy_whole(copy, capacity, text, size);
    for (; *copy; copy++)
        if ((uint8_t)*copy < ' ' && *copy != '\n')
            *copy = ' ';
}

// ---- Drawing

/// Each of these returns the y below what it drew.
static float draw_paragraph(NatinyFont font, NatinyColor color, const char* text, float y)
{
    float width = MAX(view.width - 2 * margin, 40), height = 0;
    natiny_font_measure_wrapped(font, text, width, NULL, &height, NULL);
    use_color(color);
    natiny_render_text_box(font, margin, y, width, 0, text, 0);
    return y + height;
}

/// Steps past a line's end, in any of the forms that Lua counts as one.
static const char* skip_line(const char* text)
{
    text += strcspn(text, "\r\n");
    return text + (*text != '\0') +
           (*text && text[1] != *text && text[1] && strchr("\r\n", text[1]));
}

static float draw_source(const char* text, uint32_t mistake, float y)
{
    const float gutter = 56, row = natiny_font_get_line_height(view.small) + 6;
    for (uint32_t line = 1; *text && line <= mistake + LINES_AROUND;
         line++, text = skip_line(text)) {
        if (line + LINES_AROUND < mistake)
            continue;
        char number[16], code[256];
        snprintf(number, sizeof number, "%u", line);
        copy_printable(code, sizeof code, text, strcspn(text, "\r\n"));

        use_color(line == mistake ? alarm_fill : inset);
        natiny_render_rectangle(margin, y, view.width - 2 * margin, row);
        use_color(line == mistake ? alarm : faint);
        natiny_render_text_box(view.small, margin, y, gutter - 14, row, number,
                               NATINY_ALIGN_RIGHT | NATINY_ALIGN_MIDDLE);
        use_color(line == mistake ? plain : faint);
        natiny_render_text_box(view.small, margin + gutter, y, 0, row, code, NATINY_ALIGN_MIDDLE);
        y += row;
    }
    return y;
}

static void draw_footer(void)
{
    char hint[128];
    snprintf(hint, sizeof hint, "%s%s     Esc quits",
             view.screen->fixable ? "Save a fix to go on     " : "",
             view.copied ? "Copied" : "Ctrl+C or a click copies");
    float top = view.height - footer_height;
    use_color(inset);
    natiny_render_rectangle(0, top, view.width, footer_height);
    use_color(faint);
    natiny_render_text_box(view.small, margin, top, 0, footer_height, hint, NATINY_ALIGN_MIDDLE);
}

static void draw_screen(void)
{
    const Screen* screen = view.screen;
    natiny_render_clear(background.r, background.g, background.b, 1);
    float y = draw_paragraph(view.large, alarm, screen->title, margin - view.scroll);
    y = draw_paragraph(view.medium, plain, view.message, y + 10);
    if (screen->source)
        y = draw_source(screen->source, screen->line, y + 18);
    y = draw_paragraph(view.small, faint, view.traceback, y + 18);
    draw_footer();

    float overflow = y + view.scroll + margin + footer_height - view.height;
    view.scroll = CLAMP(view.scroll, 0, MAX(overflow, 0));
}

static void show_frame(void)
{
    windows_refresh();
    windows_begin_frame();
    Cover cover;
    if (cover_bind(&cover)) {
        view.width = cover.width;
        view.height = cover.height;
        draw_screen();
        cover_unbind();
    }
    windows_end_frame();
}

// ---- Input

static void copy_to_clipboard(void)
{
    Buffer text = {0};
    const Screen* screen = view.screen;
    buffer_printf(&text, "%s\n%s", screen->message, screen->traceback ? screen->traceback : "");
    natiny_input_set_clipboard(buffer_text(&text));
    view.copied = !text.failed;
    buffer_free(&text);
}

static void handle_key(uint64_t key)
{
    view.closed |= key == NATINY_INPUT_KEY_ESCAPE;
    if (key == NATINY_INPUT_KEY_C || events_get_key_symbol((uint32_t)key) == 'C') // Ctrl or no.
        copy_to_clipboard();
    if (key == NATINY_INPUT_KEY_DOWN || key == NATINY_INPUT_KEY_UP)
        view.scroll += key == NATINY_INPUT_KEY_DOWN ? scroll_step : -scroll_step;
}

static void handle(const Event* event)
{
    view.closed |= event->type == EVENT_CLOSE;
    if (event->type == EVENT_WHEEL)
        view.scroll -= event->dy * scroll_step;
    // A key or button that the player was holding does not count, but only a new press.
    if (event->type == EVENT_KEY && event->down && !event->repeat)
        handle_key(event->code);
    if ((event->type == EVENT_MOUSE_BUTTON || event->type == EVENT_TOUCH) && event->down)
        copy_to_clipboard();
}

// ---- The loop

static bool start_engine(void)
{
    Settings settings;
    if (app.backend != NATINY_BACKEND_AUTO)
        return true;
    if (!settings_read(&settings, &(Error){0}) ||
        !(settings.headless ? natiny_reload_get_enabled() : crash_may_have_display()))
        return false;
    log_set_muted(true); // With no display, the error that was printed is all there is to say.
    bool started = natiny_backend_init(NATINY_BACKEND_AUTO);
    log_set_muted(false);
    return started;
}

/// Takes the window from the game, in whatever state that left it.
static bool open_view(const Screen* screen)
{
    stack_reset();
    if (windows_in_frame())
        windows_end_frame();
    hooks_shut_down(HOOK_AUDIO);
    natiny_input_set_mouse_capture(false);
    natiny_input_set_cursor(NATINY_INPUT_CURSOR_ARROW);

    view.screen = screen;
    view.scroll = 0;
    view.copied = view.closed = false;
    const char* traceback = screen->traceback ? screen->traceback : "";
    copy_printable(view.message, LONGEST_TEXT, screen->message, strlen(screen->message));
    copy_printable(view.traceback, LONGEST_TEXT, traceback, strlen(traceback));

    bool has_window = windows_next(&(size_t){0}) || natiny_window_create("Natiny", 800, 500);
    view.large = natiny_font_create_builtin(26);
    view.medium = natiny_font_create_builtin(18);
    view.small = natiny_font_create_builtin(14);
    return has_window && view.large && view.medium && view.small;
}

bool screen_show(const Screen* screen)
{
    if (screen->fixable)
        sources_set_watched(true);
    // Once the user has closed the windows, the game is over.
    bool awaits_fix = screen->fixable && natiny_reload_get_enabled();
    bool shown = !windows_all_closed() && start_engine() &&
                 (platform_has_display() || awaits_fix) && open_view(screen);

    bool saved = false;
    for (int64_t frame = 0; shown && frame != app.settings.frames && !view.closed && !saved;
         frame++) {
        show_frame();
        clock_sleep(0.01);
        events_poll(handle);
        saved = screen->fixable && sources_look();
    }
    if (shown && !saved)
        windows_save_screenshot();
    sources_set_watched(natiny_reload_get_enabled());
    return saved;
}

void screen_draw_banner(const char* message)
{
    Cover cover;
    NatinyFont font = cover_get_font();
    if (!font || !cover_bind(&cover))
        return;

    char text[1024];
    const float padding = 12;
    float width = cover.width, height = 0;
    copy_printable(text, sizeof text, message, strlen(message));
    natiny_font_measure_wrapped(font, text, width - 2 * padding, NULL, &height, NULL);
    use_color(alarm_fill);
    natiny_render_rectangle(0, 0, width, height + 2 * padding);
    use_color(plain);
    natiny_render_text_box(font, padding, padding, width - 2 * padding, 0, text, 0);
    cover_unbind();
}
