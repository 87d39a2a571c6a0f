// The ring of recent log lines, and the public log functions.
#include "debug/history.h"

#include "base/buffer.h"
#include "natiny/log.h"
#include "platform/clock.h"
#include "platform/file.h"

#include <stdio.h>
#include <string.h>

_Static_assert(LOG_DEBUG == NATINY_LOG_DEBUG && LOG_ERROR == NATINY_LOG_ERROR,
               "levels pass between the two unchanged");

static struct {
    bool started;
    double start_time;
    uint64_t total;
    size_t count;
    HistoryLine lines[HISTORY_LINES];
} history;

void history_start(void)
{
    if (history.started)
        return;
    history.started = true;
    history.start_time = clock_now();
    log_set_listener(history_add);
}

size_t history_copy_whole(char* copy, size_t capacity, const char* text, size_t size)
{
    if (size >= capacity) {
        size = capacity - 1;
        for (int back = 0; back < 3 && (text[size] & 0xC0) == 0x80; back++)
            size--;
    }
    memcpy(copy, text, size);
    copy[size] = '\0';
    return size;
}

void history_add(LogLevel level, const char* message)
{
    history_start();
    uint32_t now = (uint32_t)(uint64_t)((clock_now() - history.start_time) * 1000);
    do {
        HistoryLine line = {now, level};
        size_t length = 0;
        while (length < sizeof line.text && message[length] && message[length] != '\n')
            length++;
        // A line that is too long ends after a space, if there is one near its end.
        for (size_t end = length - 1; length == sizeof line.text && end > length * 3 / 4; end--)
            length = message[end - 1] == ' ' ? end : length;
        message += history_copy_whole(line.text, sizeof line.text, message, length);
        message += *message == '\n';
        history.lines[history.total++ % HISTORY_LINES] = line;
        history.count = MIN(history.count + 1, HISTORY_LINES);
    } while (*message);
}

size_t history_count(void)
{
    return history.count;
}

const HistoryLine* history_get(size_t index)
{
    return &history.lines[(history.total - history.count + index) % HISTORY_LINES];
}

uint64_t history_total(void)
{
    return history.total;
}

void history_spell(const HistoryLine* line, char text[sizeof line->text + 32])
{
    static const char levels[LOG_LEVEL_COUNT][10] = {" debug   ", " info    ", " warning ",
                                                     " error   "};
    enum { TIME_WIDTH = 11, POINT = TIME_WIDTH - 4, LEVEL_WIDTH = sizeof *levels - 1 };
    uint32_t rest = line->milliseconds;
    text[POINT] = '.';
    for (int at = TIME_WIDTH - 1; at >= 0; at -= at == POINT + 1 ? 2 : 1) {
        text[at] = (char)(rest || at >= POINT - 1 ? '0' + rest % 10 : ' ');
        rest /= 10;
    }
    memcpy(text + TIME_WIDTH, levels[line->level], LEVEL_WIDTH);
    text += TIME_WIDTH + LEVEL_WIDTH;
    size_t length = strlen(line->text);
    memcpy(text, line->text, length);
    memcpy(text + length, "\n", 2);
}

// ---- The public functions

PRINTF_LIKE(2, 0)
static void write_formatted(LogLevel level, const char* format, va_list arguments)
{
    history_start();
    char line[4096] = "";
    if (!format)
        log_error("natiny_log", "the format is NULL");
    else if (vsnprintf(line, sizeof line, format, arguments) >= 0)
        log_write(level, line);
}

#define LOG_FUNCTION(name, level)                        \
    PRINTF_LIKE(1, 2) void name(const char* format, ...) \
    {                                                    \
        va_list arguments;                               \
        va_start(arguments, format);                     \
        write_formatted(level, format, arguments);       \
        va_end(arguments);                               \
    }

LOG_FUNCTION(natiny_log_debug, LOG_DEBUG)
LOG_FUNCTION(natiny_log_info, LOG_INFO)
LOG_FUNCTION(natiny_log_warning, LOG_WARNING)
LOG_FUNCTION(natiny_log_error, LOG_ERROR)

void natiny_log_set_level(int level)
{
    history_start();
    if (level >= 0 && level < LOG_LEVEL_COUNT)
        log_set_level((LogLevel)level);
    else
        log_error(__func__, "%d is not a NATINY_LOG_* constant", level);
}

int natiny_log_get_level(void)
{
    history_start();
    return (int)log_get_level();
}

int natiny_log_get_count(void)
{
    history_start();
    return (int)history.count;
}

const char* natiny_log_get_line(int index)
{
    return index >= 0 && index < natiny_log_get_count() ? history_get((size_t)index)->text : "";
}

void natiny_log_clear(void)
{
    history_start();
    history.count = 0;
}

bool natiny_log_save(const char* path)
{
    if (!path)
        return log_error(__func__, "the path is NULL");
    Buffer file = {0};
    for (size_t i = 0; i < history.count; i++) {
        char text[sizeof history.lines->text + 32];
        history_spell(history_get(i), text);
        buffer_print(&file, text);
    }
    Error error;
    bool saved = file.failed ? error_out_of_memory(&error)
                             : file_write(path, buffer_text(&file), file.size, &error);
    buffer_free(&file);
    return saved || log_error(__func__, "%s", error.message);
}
