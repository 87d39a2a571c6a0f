// The log, which folds repeats so that a mistake in every frame does not flood the terminal.
#include "base/log.h"

#include "base/system_log.h"

#include "natiny/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    LINE_SIZE = 4096,
    REMEMBERED_LINES = 128, ///< How many different lines can alternate and still be folded.
    FOLD_FACTOR = 100,      ///< A line shows again at its 100th time, its 10,000th, and so on.
};

typedef struct {
    uint64_t hash;
    uint64_t count;
    uint64_t next_shown;
} Repeat;

static struct {
    char error[LINE_SIZE];
    Repeat repeats[REMEMBERED_LINES];
    size_t oldest_repeat;
    bool muted;
    LogLocator locator;
    void* locator_userdata;
    LogListener listener;
} logger;

static LogLevel least_printed = LOG_INFO;

static Repeat* find_repeat(uint64_t hash)
{
    for (size_t i = 0; i < REMEMBERED_LINES; i++)
        if (logger.repeats[i].hash == hash)
            return &logger.repeats[i];

    Repeat* repeat = &logger.repeats[logger.oldest_repeat++ % REMEMBERED_LINES];
    *repeat = (Repeat){.hash = hash, .next_shown = 1};
    return repeat;
}

void log_write(LogLevel level, const char* line)
{
    if (level >= least_printed)
        fprintf(stderr, "[natiny] %s\n", line);
    if (logger.listener)
        logger.listener(level, line);
}

static void print_folded(LogLevel level, const char* line)
{
    char place[256] = "";
    if (logger.locator)
        logger.locator(place, sizeof place, logger.locator_userdata);

    Repeat* repeat = find_repeat(hash_bytes(line, strlen(line)) ^ hash_bytes(place, strlen(place)));
    if (++repeat->count != repeat->next_shown)
        return;
    repeat->next_shown *= FOLD_FACTOR;

    char times[48] = "";
    if (repeat->count > 1)
        snprintf(times, sizeof times, " (%llu times)", (unsigned long long)repeat->count);
    char whole[LINE_SIZE + sizeof place + sizeof times + 8];
    snprintf(whole, sizeof whole, "%s%s%s%s%s", line, *place ? " (at " : "", place,
             *place ? ")" : "", times);
    log_write(level, whole);
}

PRINTF_LIKE(3, 0)
static void compose(char line[LINE_SIZE], const char* function, const char* format,
                    va_list arguments)
{
    static const char prefix[] = "natiny_";
    if (strncmp(function, prefix, sizeof prefix - 1) == 0)
        function += sizeof prefix - 1;
    int length = snprintf(line, LINE_SIZE, "%.100s: ", function);
    vsnprintf(line + length, LINE_SIZE - (size_t)length, format, arguments);
}

bool log_error(const char* function, const char* format, ...)
{
    char line[LINE_SIZE]; // An argument may be the previous error.
    va_list arguments;
    va_start(arguments, format);
    compose(line, function, format, arguments);
    va_end(arguments);

    memcpy(logger.error, line, strlen(line) + 1);
    if (!logger.muted)
        print_folded(LOG_ERROR, line);
    return false;
}

void log_warning(const char* function, const char* format, ...)
{
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    compose(line, function, format, arguments);
    va_end(arguments);
    print_folded(LOG_WARNING, line);
}

void log_info(const char* function, const char* format, ...)
{
    if (!logger.listener)
        return;
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    compose(line, function, format, arguments);
    va_end(arguments);
    log_write(LOG_INFO, line);
}

void log_set_level(LogLevel level)
{
    least_printed = level;
}

LogLevel log_get_level(void)
{
    return least_printed;
}

void log_set_listener(LogListener listener)
{
    logger.listener = listener;
}

const char* log_get_error(void)
{
    return logger.error;
}

void log_clear_error(void)
{
    logger.error[0] = '\0';
}

void log_set_muted(bool muted)
{
    logger.muted = muted;
}

void log_set_locator(LogLocator locator, void* userdata)
{
    logger.locator = locator;
    logger.locator_userdata = userdata;
}

const char* natiny_get_error(void)
{
    return log_get_error();
}

void natiny_clear_error(void)
{
    log_clear_error();
}
