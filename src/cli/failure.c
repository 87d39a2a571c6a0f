// Finds the source line that a Lua error is about.
#include "cli/failure.h"

#include "base/utf8.h"
#include "debug/screen.h"
#include "resource/mount_stack.h"

#include <stdlib.h>
#include <string.h>

/// Reads the "file:12:" that a line of a message or traceback starts with. Returns the number or 0.
static uint32_t read_place(const char* line, Buffer* file)
{
    line += strspn(line, "\t");
    const char* end = line + strcspn(line, "\n");
    for (const char* colon = line; (colon = memchr(colon, ':', (size_t)(end - colon))); colon++) {
        size_t digits = strspn(colon + 1, "0123456789");
        if (digits > 0 && digits < 9 && colon[1 + digits] == ':') {
            buffer_clear(file);
            buffer_append(file, line, (size_t)(colon - line));
            return (uint32_t)strtoul(colon + 1, NULL, 10);
        }
    }
    return 0;
}

/// Lua shortens a long path to "..." and its end.
static bool names_path(const char* name, const char* path)
{
    if (strncmp(name, "...", 3) != 0)
        return strcmp(name, path) == 0;
    size_t length = strlen(name + 3);
    return length <= strlen(path) && strcmp(name + 3, path + strlen(path) - length) == 0;
}

static void find_source(const char* report, const char* main_path, const char* main_text,
                        Screen* screen, Buffer* text)
{
    Buffer file = {0};
    for (const char* line = report; line && !screen->source; line = strchr(line, '\n')) {
        line += *line == '\n';
        screen->line = read_place(line, &file);
        if (screen->line && names_path(buffer_text(&file), main_path))
            screen->source = main_text;
        else if (screen->line &&
                 mount_stack_read(resource_get_stack(), buffer_text(&file), text, &(Error){0}))
            screen->source = buffer_text(text);
    }
    if (screen->source)
        screen->source += utf8_bom_size(screen->source, strlen(screen->source));
    buffer_free(&file);
}

bool failure_show(const char* report, const char* main_path, const char* main_text, bool fixable)
{
    const char* traceback = strstr(report, "\nstack traceback:");
    Buffer message = {0};
    Buffer text = {0};
    buffer_append(&message, report, traceback ? (size_t)(traceback - report) : strlen(report));
    Screen screen = {"Error", buffer_text(&message), traceback ? traceback + 1 : NULL,
                     .fixable = fixable};
    if (fixable) // A shipped game's source is not for its players.
        find_source(report, main_path, main_text, &screen, &text);

    bool saved = screen_show(&screen);
    buffer_free(&message);
    buffer_free(&text);
    return saved;
}
