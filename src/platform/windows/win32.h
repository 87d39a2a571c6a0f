// What the files for Windows share: UTF-16, and the system's reasons for failures.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { WIDE_PATH_SIZE = 4096 };

typedef struct {
    wchar_t text[WIDE_PATH_SIZE];
} WidePath;

/// Converts a path. Like the system's functions, it leaves its reason for GetLastError.
bool win32_widen(const char* path, WidePath* wide);

/// Appends UTF-16 text as UTF-8.
void win32_narrow(const wchar_t* text, Buffer* narrow);

/// Opens a file or a folder, through any links, only to ask about it.
HANDLE win32_open_to_look(const wchar_t* path);

/// Finds where a path leads, through any links. `final` may be `path`, and stays after a failure.
bool win32_follow_links(const WidePath* path, WidePath* final);

/// Stores "cannot VERB "PATH": " and GetLastError in words. Returns false.
bool win32_fail(Error* error, const char* verb, const char* path);
