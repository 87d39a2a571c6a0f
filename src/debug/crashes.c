// Reports of crashes and panics.
#include "app/app.h"
#include "debug/history.h"
#include "debug/screen.h"
#include "gpu/gpu.h"
#include "natiny.h"
#include "platform/crash.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { REPORTED_LINES = 200 };

static char report_folder[2048] = ".";

static void write_field(const char* name, const char* value)
{
    crash_write(name);
    crash_write(value);
    crash_write("\n");
}

/// Returns the report's path, or NULL. It is safe in a signal handler.
static const char* write_report(const char* kind, const char* cause)
{
    const char* path = crash_open_report(report_folder, kind);
    if (!path)
        return NULL;
    crash_print("[natiny] a report is in ");
    crash_print(path);
    crash_print("\n");

    crash_write(cause);
    crash_write("\n");
    write_field("Natiny: ", NATINY_VERSION);
    if (app.backend != NATINY_BACKEND_AUTO) {
        write_field("Backend: ", natiny_backend_get_name(app.backend));
        write_field("Device: ", gpu_get_limits()->device_name);
    }
    crash_write("\nThe last lines of the log:\n");
    size_t count = history_count();
    for (size_t i = count - MIN(count, REPORTED_LINES); i < count; i++) {
        char text[sizeof history_get(i)->text + 32];
        history_spell(history_get(i), text);
        crash_write(text);
    }
    crash_write("\nCalls, the innermost first:\n");
    crash_write_backtrace();
    crash_close_report();
    return path;
}

static void report_crash(const char* cause)
{
    crash_print("[natiny] crashed with ");
    crash_print(cause);
    crash_print("\n");
    write_report("Crash: ", cause);
}

void natiny_debug_report_crashes(const char* folder)
{
    if (folder && strlen(folder) >= sizeof report_folder) {
        log_error(__func__, "the path has over %zu bytes", sizeof report_folder - 1);
        return;
    }
    snprintf(report_folder, sizeof report_folder, "%s", folder && *folder ? folder : ".");
    crashes_start();
}

void crashes_start(void)
{
    history_start();
    crash_catch(report_crash);
}

void natiny_debug_panic(const char* message)
{
    static char text[8192]; // Memory may be what ran out.
    history_start();
    history_copy_whole(text, sizeof text / 2, message ? message : "",
                       message ? strlen(message) : 0);
    log_set_muted(false);
    log_error("panic", "%s", text);

    const char* path = write_report("Panic: ", text);
    if (path)
        snprintf(text + strlen(text), sizeof text / 2, "\n\nA report is in %.4000s", path);
    screen_show(&(Screen){.title = "The game has stopped", .message = text});
    app_stop();
    exit(EXIT_FAILURE);
}
