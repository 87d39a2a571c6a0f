// Puts a script's error on the screen.
#pragma once

#include "base/base.h"

/// Shows a message that may end in a traceback, with the line that it names. `main_path` is the
/// main script's name in messages, and `main_text` what was run. Returns whether a fix was saved.
bool failure_show(const char* report, const char* main_path, const char* main_text, bool fixable);
