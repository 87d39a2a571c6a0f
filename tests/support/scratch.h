// A temporary folder for a test to work in, as a cmocka set-up and tear-down.
#pragma once

#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/// Makes an empty folder, with a space and non-ASCII letters in its name, the working directory.
static inline int scratch_enter(void** state)
{
    char* folder = strdup("/tmp/natiny données 日本 XXXXXX");
    *state = folder;
    return folder && mkdtemp(folder) ? chdir(folder) : -1;
}

static inline int scratch_leave(void** state)
{
    char command[128];
    snprintf(command, sizeof command, "rm -rf '%s'", (char*)*state);
    free(*state);
    return chdir("/") || system(command);
}

/// Writes a text file without the engine's help, making its folders first.
static inline void scratch_write(const char* path, const char* text)
{
    for (const char* slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char folder[256];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0777);
    }
    FILE* file = fopen(path, "wb");
    assert_non_null(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

/// Returns a short text file's contents until the next call, or "(missing)".
static inline const char* scratch_read(const char* path)
{
    static char text[256];
    FILE* file = fopen(path, "rb");
    if (!file)
        return "(missing)";
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_enter, scratch_leave)
