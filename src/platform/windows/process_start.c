// The C library gives main its arguments in the user's code page, so they are read again.
#include "platform/process.h"

#include "platform/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static UINT old_code_page;

/// The console outlasts the program.
static void restore_console(void)
{
    fflush(stdout);
    SetConsoleOutputCP(old_code_page);
}

/// Returns the words and their text in one block that is never freed, or NULL.
static char** narrow_words(wchar_t** wide, int count)
{
    size_t size = ((size_t)count + 1) * sizeof(char*);
    for (int i = 0; i < count; i++)
        size += 3 * wcslen(wide[i]) + 1;
    char** words = (char**)calloc(1, size);
    char* text = words ? (char*)(words + count + 1) : NULL;
    for (int i = 0; words && i < count; i++) {
        words[i] = text;
        text += WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, text, 3 * (int)wcslen(wide[i]) + 1,
                                    NULL, NULL);
    }
    return words;
}

void process_start(int* count, char*** words)
{
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    old_code_page = GetConsoleOutputCP();
    if (old_code_page && SetConsoleOutputCP(CP_UTF8))
        atexit(restore_console);

    int wide_count = 0;
    wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &wide_count);
    char** narrow = wide ? narrow_words(wide, wide_count) : NULL;
    if (narrow) {
        *count = wide_count;
        *words = narrow;
    }
    LocalFree((void*)wide);
}
