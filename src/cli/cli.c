// Reads the command line word by word.
#include "cli/cli.h"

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
