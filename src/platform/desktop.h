// What the user's desktop offers besides windows: its clipboard, its language and its browser.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/// Appends the clipboard's text, if it has any. These two need a display.
void desktop_read_clipboard(Buffer* text);
bool desktop_write_clipboard(const char* text, Error* error);

/// Appends the user's first language as a BCP 47 tag, such as "pt-BR", or nothing if it is unknown.
void desktop_read_locale(Buffer* tag);

bool desktop_open_url(const char* url, Error* error);
