// Keeps a window's size, place and state between runs, in a save.
//
// The save is one line: "natiny-window 1 WIDTH HEIGHT X Y STATE". The size and place are those of
// the normal state, which a window that starts in another goes back to.
#include "base/log.h"
#include "natiny/window.h"
#include "platform/journal.h"
#include "resource/save.h"
#include "window/window.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH, HEIGHT, X, Y, STATE, FIELD_COUNT };

/// So much of the title bar must be on a monitor, in pixels, for the user to get hold of it.
enum { GRIP = 32 };

static const char heading[] = "natiny-window 1";

static void write_save(const Window* window)
{
    PlatformMetrics now = platform_window_get_metrics(window->platform);
    PlatformMetrics normal = now.state == PLATFORM_NORMAL ? now : window->normal;
    char line[96];
    int length =
        snprintf(line, sizeof line, "%s %ld %ld %d %d %d\n", heading,
                 lroundf((float)normal.width / normal.scale),
                 lroundf((float)normal.height / normal.scale), (int)normal.x, (int)normal.y,
                 now.state == PLATFORM_MINIMIZED ? PLATFORM_NORMAL : (int)now.state);
    Error error;
    if (!save_write(window->save_name, SAVE_BYTES, line, (size_t)length, &error))
        log_error("natiny_window_remember", "%s", error.message);
}

static bool parse(const Save* save, int fields[FIELD_COUNT])
{
    char line[96] = "";
    if (save->size >= sizeof line)
        return false;
    memcpy(line, save->contents, save->size);
    if (strncmp(line, heading, strlen(heading)) != 0)
        return false;

    char* rest = line + strlen(heading);
    for (int i = 0; i < FIELD_COUNT; i++) {
        long value = *rest == ' ' ? strtol(rest, &rest, 10) : INT32_MAX;
        if (value < INT16_MIN || value > INT16_MAX)
            return false;
        fields[i] = (int)value;
    }
    int most = (int)gpu_get_limits()->texture_side;
    return fields[WIDTH] > 0 && fields[WIDTH] <= most && fields[HEIGHT] > 0 &&
           fields[HEIGHT] <= most && fields[STATE] >= PLATFORM_NORMAL &&
           fields[STATE] <= PLATFORM_FULLSCREEN;
}

static void restore(Window* window, const int fields[FIELD_COUNT])
{
    platform_window_set_size(window->platform, (uint32_t)fields[WIDTH], (uint32_t)fields[HEIGHT]);
    if (platform_shows_point(fields[X] + GRIP, fields[Y])) // Its monitor may have gone.
        platform_window_set_position(window->platform, fields[X], fields[Y]);
    windows_refresh();
    if (window->metrics.state == PLATFORM_NORMAL)
        window->normal = window->metrics;
    if (fields[STATE] != PLATFORM_NORMAL)
        platform_window_set_state(window->platform, (PlatformState)fields[STATE]);
}

bool natiny_window_remember(NatinyWindow handle, const char* name)
{
    Window* window = window_get(handle, __func__);
    if (!window)
        return false;
    Error error;
    if (!save_check_name(name, &error))
        return log_error(__func__, "%s", error.message);
    if (!journal_observe_success(NOTE_OUTCOME, platform_has_display()))
        return true;

    char* copy = memory_copy(name, strlen(name));
    if (!copy)
        return log_error(__func__, "out of memory");
    memory_free(window->save_name);
    window->save_name = copy;
    window->farewell = write_save;

    Save save = {0};
    int fields[FIELD_COUNT];
    if (save_read(name, &save, &error) && parse(&save, fields))
        restore(window, fields);
    else if (!save.missing)
        log_warning(__func__, "the save \"%s\" describes no window, and will be replaced", name);
    buffer_free(&save.file);
    return true;
}
