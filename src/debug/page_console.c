// The overlay's view of the log, and the line for commands.
#include "debug/debug.h"

#include "debug/console.h"
#include "debug/history.h"
#include "natiny.h"

#include <stdio.h>
#include <string.h>

static const char* const level_names[LOG_LEVEL_COUNT] = {"Everything", "Information", "Warnings",
                                                         "Errors"};

static const NatinyColor level_colors[LOG_LEVEL_COUNT] = {
    {0.58F, 0.61F, 0.7F, 1}, {0.9F, 0.91F, 0.94F, 1}, {1, 0.8F, 0.35F, 1}, {1, 0.45F, 0.45F, 1}};

static const float prompt_height = 28;

static struct {
    char line[CONSOLE_LINE_SIZE];
    char draft[CONSOLE_LINE_SIZE]; ///< What was being typed before the user went back in history.
    char submitted[CONSOLE_LINE_SIZE];
    size_t age;     ///< Of the line that was recalled, or 0.
    int steps_back; ///< Asked for in this frame.
    bool completing;
    int least_level;

    // Measuring a thousand lines in every frame would be slow.
    float heights[HISTORY_LINES], measured_width;
    uint64_t measured_total;
} page;

bool page_console_take_key(uint64_t key)
{
    page.completing |= key == NATINY_INPUT_KEY_TAB;
    page.steps_back += (key == NATINY_INPUT_KEY_UP) - (key == NATINY_INPUT_KEY_DOWN);
    return key == NATINY_INPUT_KEY_TAB || key == NATINY_INPUT_KEY_UP ||
           key == NATINY_INPUT_KEY_DOWN;
}

// ---- The log

static void copy_without_tabs(char copy[sizeof(HistoryLine)], const HistoryLine* line)
{
    memcpy(copy, line->text, sizeof line->text);
    for (; *copy; copy++)
        *copy = (char)((uint8_t)*copy < ' ' ? ' ' : *copy);
}

static void measure_lines(float width)
{
    uint64_t oldest = history_total() - history_count();
    uint64_t first = width == page.measured_width ? MAX(page.measured_total, oldest) : oldest;
    for (uint64_t number = first; number < history_total(); number++) {
        char text[sizeof(HistoryLine)];
        float* height = &page.heights[number % HISTORY_LINES];
        copy_without_tabs(text, history_get((size_t)(number - oldest)));
        natiny_font_measure_wrapped(cover_get_font(), *text ? text : " ", width, NULL, height,
                                    NULL);
    }
    page.measured_width = width;
    page.measured_total = history_total();
}

static void show_log(void)
{
    float x, y, width, height;
    natiny_ui_area(0, &x, &y, &width, &height);
    measure_lines(width);
    uint64_t oldest = history_total() - history_count();
    for (size_t i = 0, count = history_count(); i < count; i++) {
        const HistoryLine* line = history_get(i);
        if ((int)line->level < page.least_level ||
            !natiny_ui_area(page.heights[(oldest + i) % HISTORY_LINES], &x, &y, &width, &height))
            continue;
        char text[sizeof(HistoryLine)];
        NatinyColor color = level_colors[line->level];
        copy_without_tabs(text, line);
        natiny_render_set_color(color.r, color.g, color.b, 1);
        natiny_render_text_box(cover_get_font(), x, y, width, height, text, 0);
    }
}

// ---- The prompt

static void set_line(const char* text)
{
    history_copy_whole(page.line, sizeof page.line, text, strlen(text));
}

static void follow_keys(void)
{
    if (page.completing)
        set_line(natiny_console_complete(page.line));
    for (; page.steps_back > 0 && console_recall(page.age + 1); page.steps_back--) {
        if (page.age == 0)
            memcpy(page.draft, page.line, sizeof page.draft);
        set_line(console_recall(++page.age));
    }
    for (; page.steps_back < 0 && page.age > 0; page.steps_back++)
        set_line(--page.age ? console_recall(page.age) : page.draft);
    page.completing = false;
    page.steps_back = 0;
}

void page_console(void)
{
    natiny_ui_row_begin(3);
    page.least_level = natiny_ui_choice("##level", level_names, LOG_LEVEL_COUNT, page.least_level);
    if (natiny_ui_button("Clear"))
        natiny_log_clear();
    if (natiny_ui_button("Save (F9)"))
        debug_save_log(NULL);
    natiny_ui_row_end();

    natiny_ui_scroll_begin("log", -prompt_height, true);
    show_log();
    natiny_ui_scroll_end();

    natiny_ui_space(0);
    bool entered = natiny_ui_text_field("##prompt", page.line, sizeof page.line);
    natiny_ui_focus();
    follow_keys();
    if (entered) {
        memcpy(page.submitted, page.line, sizeof page.line);
        page.line[0] = '\0';
        page.age = 0;
    }
}

void page_console_run_line(void)
{
    if (*page.submitted)
        natiny_console_run(page.submitted);
    page.submitted[0] = '\0';
}
