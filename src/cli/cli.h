// The commands of the `natiny` program, and what they share. Each returns the exit status.
#pragma once

#include "base/base.h"

enum { CLI_SUCCESS, CLI_FAILURE, CLI_MISUSE };

/// The command line, and how far it has been read.
typedef struct {
    char** words;
    int count;
    int next;
} CommandLine;

/// Runs the game that the next word names, or the one beside the program if there is no next word.
int cli_play(const CommandLine* line);

/// Compiles shaders.
int cli_check(CommandLine* line);

/// Prints a message to standard error and returns `status`.
int cli_fail(int status, const char* format, ...) PRINTF_LIKE(2, 3);

/// Steps past the next word if it is exactly `word`.
bool cli_take_word(CommandLine* line, const char* word);

/// Steps past "--name value" or "--name=value" if that comes next. `*value` is "" if it is missing.
bool cli_take_option(CommandLine* line, const char* name, const char** value);

/// Tells whether the next word starts with a dash.
bool cli_at_option(const CommandLine* line);
