// Reads the command line word by word, and does the small jobs that the commands share.
#include "cli/cli.h"

#include "platform/file.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

int cli_fail(int status, const char* format, ...)
{
    fflush(stdout);
    fputs("natiny: ", stderr);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputs(status == CLI_MISUSE ? "; see natiny --help\n" : "\n", stderr);
    return status;
}

bool cli_take_word(CommandLine* line, const char* word)
{
    if (line->next >= line->count || strcmp(line->words[line->next], word) != 0)
        return false;
    line->next++;
    return true;
}

bool cli_take_option(CommandLine* line, const char* name, const char** value)
{
    if (cli_take_word(line, name)) {
        *value = line->next < line->count ? line->words[line->next++] : "";
        return true;
    }
    if (!cli_at_option(line))
        return false;

    const char* word = line->words[line->next];
    size_t length = strlen(name);
    if (strncmp(word, name, length) != 0 || word[length] != '=')
        return false;
    *value = word + length + 1;
    line->next++;
    return true;
}

bool cli_at_option(const CommandLine* line)
{
    return line->next < line->count && line->words[line->next][0] == '-';
}

static int read_tool_option(CommandLine* line, const ToolOption* options)
{
    for (const ToolOption* option = options; option->name; option++) {
        if (option->flag && cli_take_word(line, option->name)) {
            *option->flag = true;
            return CLI_SUCCESS;
        }
        if (option->value && cli_take_option(line, option->name, option->value))
            return **option->value ? CLI_SUCCESS
                                   : cli_fail(CLI_MISUSE, "%s needs a value", option->name);
    }
    return cli_fail(CLI_MISUSE, "%s has no option %s", line->words[1], line->words[line->next]);
}

int cli_read_tool(CommandLine* line, const ToolOption* options, const char* wanted,
                  const char** operand)
{
    const char* tool = line->words[1];
    bool options_ended = false;
    int status = CLI_SUCCESS;
    *operand = NULL;
    while (status == CLI_SUCCESS && line->next < line->count) {
        if (!options_ended && cli_take_word(line, "--"))
            options_ended = true;
        else if (!options_ended && cli_at_option(line))
            status = read_tool_option(line, options);
        else if (*operand)
            status = cli_fail(CLI_MISUSE, "%s takes %s, but got both \"%s\" and \"%s\"", tool,
                              wanted, *operand, line->words[line->next]);
        else
            *operand = line->words[line->next++];
    }
    if (status == CLI_SUCCESS && (!*operand || !**operand))
        return cli_fail(CLI_MISUSE, "%s needs %s", tool, wanted);
    return status;
}

bool cli_has_file(const char* folder, const char* name)
{
    char path[2 * FILENAME_MAX]; // No system opens a longer one.
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return file_get_kind(path) == FILE_REGULAR;
}

bool cli_ends_with(const char* text, const char* ending)
{
    size_t length = strlen(text);
    return length >= strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0;
}

void cli_print_word(const char* word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
    if (word[strspn(word, plain)] == '\0') {
        fputs(word, stdout);
        return;
    }
    putchar('\'');
    for (const char* c = word; *c; c++)
        printf("%c%s", *c, *c == '\'' ? "\\''" : "");
    putchar('\'');
}

void cli_print_path(const char* path)
{
    if (*path == '-' || cli_find_tool(path))
        fputs("./", stdout);
    cli_print_word(path);
}

Tool* cli_find_tool(const char* name)
{
    static const struct {
        const char* name;
        Tool* run;
    } tools[] = {{"new", cli_new}, {"pack", cli_pack}, {"ship", cli_ship}, {"check", cli_check}};

    for (size_t i = 0; i < COUNT_OF(tools); i++)
        if (strcmp(name, tools[i].name) == 0)
            return tools[i].run;
    return NULL;
}
