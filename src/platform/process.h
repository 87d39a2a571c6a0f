// The player's own process, and the programs that its tools run.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/// Makes main's arguments and the terminal UTF-8, and standard output a plain stream of bytes.
void process_start(int* count, char*** words);

/// Returns an environment variable, or NULL if it is unset or empty.
const char* process_get_variable(const char* name);

typedef enum { PROCESS_SUCCEEDED, PROCESS_FAILED, PROCESS_MISSING } ProcessResult;

/// Runs a program with no shell, and waits for it. `words` ends with NULL; the first is looked for
/// in PATH. What it prints is appended to `output`, or if that is NULL, ends up in a failure's
/// error.
ProcessResult process_run(const char* const* words, Buffer* output, Error* error);
