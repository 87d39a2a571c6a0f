// The console's commands, the lines that were run, and completion.
#include "debug/console.h"

#include "debug/history.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_COMMANDS = 256, MOST_WORDS = 64, RECALLED_LINES = 64, DEEPEST_RUN = 16 };

typedef struct {
    char name[32];
    char help[128];
    natiny_console_fn fn;
    void* userdata;
} Command;

typedef struct {
    const char* start; ///< What a completion must begin with.
    char shared[128];  ///< What all of them begin with.
    char listed[960];
    size_t count;
} Completion;

static struct {
    bool started;
    Command commands[MOST_COMMANDS]; ///< In order of name.
    size_t count;
    const ConsoleLanguage* language;
    char recalled[RECALLED_LINES][CONSOLE_LINE_SIZE];
    size_t lines_run;
    int depth;
    bool failed, completing;
    Completion completion;
} console;

static void start(void)
{
    if (console.started)
        return;
    console.started = true;
    history_start();
    console_add_builtins();
}

// ---- Commands

/// Returns where a name is, or would go.
static size_t find_place(const char* name)
{
    size_t index = 0;
    while (index < console.count && strcmp(console.commands[index].name, name) < 0)
        index++;
    return index;
}

static Command* find_command(const char* name)
{
    size_t index = find_place(name);
    bool found = index < console.count && strcmp(console.commands[index].name, name) == 0;
    return found ? &console.commands[index] : NULL;
}

static bool is_word_character(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

static bool is_name(const char* name)
{
    size_t length = 0;
    while (is_word_character(name[length]) || name[length] == '.' || name[length] == '-')
        length++;
    return !name[length] && length > 0 && length < sizeof console.commands->name;
}

bool natiny_console_register(const char* name, const char* help, natiny_console_fn fn,
                             void* userdata)
{
    start();
    if (!name || !fn)
        return log_error(__func__, "the %s is NULL", name ? "function" : "name");
    if (!is_name(name))
        return log_error(__func__, "\"%.64s\" is not 1 to 31 letters, digits and \"_.-\"", name);

    Command* command = find_command(name);
    if (!command && console.count == MOST_COMMANDS)
        return log_error(__func__, "there can be at most %d commands", MOST_COMMANDS);
    if (!command) {
        size_t index = find_place(name);
        command = &console.commands[index];
        memmove(command + 1, command, (console.count++ - index) * sizeof *command);
    }
    *command = (Command){.fn = fn, .userdata = userdata};
    memcpy(command->name, name, strlen(name));
    if (help)
        history_copy_whole(command->help, sizeof command->help, help, strlen(help));
    return true;
}

static void remove_command(Command* command)
{
    const Command* last = &console.commands[--console.count];
    memmove(command, command + 1, (size_t)(last - command) * sizeof *command);
}

bool natiny_console_unregister(const char* name)
{
    start();
    if (!name)
        return log_error(__func__, "the name is NULL");
    Command* command = find_command(name);
    if (command)
        remove_command(command);
    return command != NULL;
}

void console_unregister_all(natiny_console_fn fn)
{
    for (size_t i = console.count; i-- > 0;)
        if (console.commands[i].fn == fn)
            remove_command(&console.commands[i]);
}

void console_list(void)
{
    for (size_t i = 0; i < console.count; i++)
        log_info(console.commands[i].name, "%s", console.commands[i].help);
}

void console_set_language(const ConsoleLanguage* language)
{
    console.language = language;
}

size_t console_count_script_bytes(void)
{
    return console.language ? console.language->count_bytes() : 0;
}

// ---- Running

void console_fail(const char* format, ...)
{
    char line[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    log_write(LOG_ERROR, line);
    console.failed = true;
}

/// Cuts `text` into words where it lies. Returns their count, or one more than fit.
static int split(char* text, const char* words[MOST_WORDS])
{
    int count = 0;
    while (*(text += strspn(text, " \t"))) {
        if (count == MOST_WORDS)
            return count + 1;
        const char* ends = *text == '"' ? "\"" : *text == '\'' ? "'" : " \t";
        text += *ends != ' ';
        words[count++] = text;
        text += strcspn(text, ends);
        if (*text)
            *text++ = '\0';
    }
    return count;
}

const char* console_recall(size_t age)
{
    bool kept = age > 0 && age <= MIN(console.lines_run, RECALLED_LINES);
    return kept ? console.recalled[(console.lines_run - age) % RECALLED_LINES] : NULL;
}

static void remember(const char* line)
{
    char echo[CONSOLE_LINE_SIZE + 2];
    snprintf(echo, sizeof echo, "> %s", line);
    history_add(LOG_INFO, echo);
    if (!console_recall(1) || strcmp(console_recall(1), line) != 0)
        memcpy(console.recalled[console.lines_run++ % RECALLED_LINES], line, strlen(line) + 1);
}

static void run(const char* line)
{
    char text[CONSOLE_LINE_SIZE];
    const char* words[MOST_WORDS];
    memcpy(text, line, strlen(line) + 1);
    int count = split(text, words);
    if (count == 0)
        return;
    if (console.depth == 1)
        remember(line);

    // "speed = 3" sets a variable, even if there is a command of that name.
    bool is_code = console.language &&
                   (words[0] > text + strspn(line, " \t") || (count > 1 && words[1][0] == '='));
    const Command* command = is_code ? NULL : find_command(words[0]);
    if (command && count > MOST_WORDS)
        console_fail("a command takes at most %d words", MOST_WORDS - 1);
    else if (command)
        command->fn(count - 1, words + 1, command->userdata);
    else if (console.language)
        console.failed = !console.language->evaluate(line);
    else
        console_fail("there is no command \"%s\"; try help", words[0]);
}

bool natiny_console_run(const char* line)
{
    start();
    if (!line)
        return log_error(__func__, "the line is NULL");
    if (strlen(line) >= CONSOLE_LINE_SIZE)
        return log_error(__func__, "a line can have at most %d bytes", CONSOLE_LINE_SIZE - 1);
    if (console.depth == DEEPEST_RUN)
        return log_error(__func__, "commands run each other at most %d deep", DEEPEST_RUN);

    bool outer_failed = console.failed;
    console.failed = false;
    console.depth++;
    run(line);
    console.depth--;
    bool succeeded = !console.failed;
    console.failed = outer_failed;
    return succeeded;
}

// ---- Completion

void console_offer(const char* name)
{
    Completion* completion = &console.completion;
    if (strncmp(name, completion->start, strlen(completion->start)) != 0 ||
        strlen(name) >= sizeof completion->shared)
        return;

    if (completion->count++ == 0)
        memcpy(completion->shared, name, strlen(name) + 1);
    size_t same = 0;
    while (name[same] && name[same] == completion->shared[same])
        same++;
    completion->shared[same] = '\0';

    size_t used = strlen(completion->listed);
    if (used + strlen(name) + 3 < sizeof completion->listed)
        snprintf(completion->listed + used, sizeof completion->listed - used, "%s  ", name);
}

static void offer_names(const char* line, size_t word_start)
{
    size_t scope_start = word_start;
    while (scope_start > 0 &&
           (is_word_character(line[scope_start - 1]) || line[scope_start - 1] == '.'))
        scope_start--;
    char scope[CONSOLE_LINE_SIZE];
    history_copy_whole(scope, sizeof scope, line + scope_start, word_start - scope_start);
    console.completing = true;
    console.language->list_names(scope);
    console.completing = false;
}

const char* natiny_console_complete(const char* line)
{
    static char completed[CONSOLE_LINE_SIZE + sizeof console.completion.shared];
    start();
    if (!line || strlen(line) >= CONSOLE_LINE_SIZE) {
        log_error(__func__, "the line is NULL, or has over %d bytes", CONSOLE_LINE_SIZE - 1);
        return "";
    }
    if (console.completing) { // A script's metamethod may ask.
        log_error(__func__, "another line is being completed");
        return "";
    }
    memmove(completed, line, strlen(line) + 1);

    // Commands come first, and are whole lines.
    Completion* completion = &console.completion;
    *completion = (Completion){completed};
    for (size_t i = 0; i < console.count; i++)
        console_offer(console.commands[i].name);

    size_t word_start = strlen(completed);
    while (word_start > 0 && is_word_character(completed[word_start - 1]))
        word_start--;
    if (completion->count && word_start > 0) {
        word_start = 0;
    } else if (console.language) {
        completion->start = completed + word_start;
        offer_names(completed, word_start);
    }

    if (completion->count)
        memcpy(completed + word_start, completion->shared, strlen(completion->shared) + 1);
    if (completion->count > 1)
        history_add(LOG_INFO, completion->listed);
    return completed;
}
