// What the overlay and the Lua binding need of the console.
#pragma once

#include "natiny/console.h"

#include "base/base.h"

enum { CONSOLE_LINE_SIZE = 1024 };

/// A language for the lines that are not commands.
typedef struct {
    bool (*evaluate)(const char* line);

    /// Calls console_offer with each name that may follow `scope`, which is "" or ends in a dot.
    void (*list_names)(const char* scope);

    size_t (*count_bytes)(void);
} ConsoleLanguage;

/// NULL leaves only commands.
void console_set_language(const ConsoleLanguage* language);

/// Returns how much memory the language is using, or 0 if there is none.
size_t console_count_script_bytes(void);

/// Offers one completion to the natiny_console_complete that is running.
void console_offer(const char* name);

/// Makes the running command count as failed, and logs why.
void console_fail(const char* format, ...) PRINTF_LIKE(1, 2);

/// Removes every command that has this function.
void console_unregister_all(natiny_console_fn fn);

/// Returns a line that was run, counting back from 1 for the latest; or NULL.
const char* console_recall(size_t age);

/// Registers the engine's own commands (commands.c).
void console_add_builtins(void);

/// Logs each command with its help.
void console_list(void);
