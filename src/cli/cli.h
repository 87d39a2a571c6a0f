// The commands of the `natiny` program, and what they share. Each returns the exit status.
#pragma once

#include "base/base.h"

enum { CLI_SUCCESS, CLI_FAILURE, CLI_MISUSE };

/// The command line, and how far it has been read.
typedef struct {
    char** words;
    int count;
    int next;
    bool watch; ///< Whether it had --watch.
} CommandLine;

/// Runs the script or folder `name`, or the game beside the program if that is NULL. The rest of
/// the line is the game's. `passphrase` is for its packs, and may be NULL.
int cli_play(const CommandLine* line, const char* name, const char* passphrase);

/// A command that the first word names. It reads the words after that.
typedef int Tool(CommandLine* line);

/// Returns the tool with this name, or NULL.
Tool* cli_find_tool(const char* name);

/// Compiles shaders.
int cli_check(CommandLine* line);

/// Makes a starter game.
int cli_new(CommandLine* line);

/// Packs a folder.
int cli_pack(CommandLine* line);

/// Makes the folder that a game's players get.
int cli_ship(CommandLine* line);

/// An option of a tool: a flag, or else one that is followed by a value.
typedef struct {
    const char* name;
    bool* flag;
    const char** value;
} ToolOption;

/// Reads the rest of a tool's line: its options, which end with a nameless one, and one operand.
/// `wanted` says what that is.
int cli_read_tool(CommandLine* line, const ToolOption* options, const char* wanted,
                  const char** operand);

/// Tells whether `folder` holds a regular file called `name`.
bool cli_has_file(const char* folder, const char* name);

bool cli_ends_with(const char* text, const char* ending);

/// Prints a word so that a POSIX shell reads it back as it is.
void cli_print_word(const char* word);

/// Prints a path so that neither a shell nor a program takes it for anything else.
void cli_print_path(const char* path);

/// Prints a message to standard error and returns `status`.
int cli_fail(int status, const char* format, ...) PRINTF_LIKE(2, 3);

/// Steps past the next word if it is exactly `word`.
bool cli_take_word(CommandLine* line, const char* word);

/// Steps past "--name value" or "--name=value" if that comes next. `*value` is "" if it is missing.
bool cli_take_option(CommandLine* line, const char* name, const char** value);

/// Tells whether the next word starts with a dash.
bool cli_at_option(const CommandLine* line);
