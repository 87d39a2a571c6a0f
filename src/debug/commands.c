// The engine's own console commands.
#include "debug/console.h"

#include "base/log.h"
#include "debug/debug.h"
#include "natiny.h"

#include <stdlib.h>

typedef struct {
    const char* name;
    const char* help;
    void (*run)(void);
    bool (*run_with)(const char* word); ///< In place of `run`. The word may be NULL.
} Builtin;

static void toggle_pause(void)
{
    natiny_debug_set_paused(!natiny_debug_get_paused());
}

static void toggle_wireframe(void)
{
    natiny_debug_set_wireframe(!debug_get_wireframe());
}

static void toggle_colliders(void)
{
    natiny_debug_set_colliders(!debug_get_colliders());
}

static void capture(void)
{
    natiny_debug_capture();
}

static bool scale_time(const char* word)
{
    char* end = NULL;
    float scale = word ? strtof(word, &end) : 1;
    if (word && (end == word || *end))
        return log_error("timescale", "\"%s\" is not a number", word);
    natiny_debug_set_time_scale(scale);
    return natiny_debug_get_time_scale() == scale;
}

static const Builtin builtins[] = {
    {"help", "lists the commands", console_list},
    {"clear", "forgets the log", natiny_log_clear},
    {"savelog", "saves the log, under the name that follows if there is one", NULL, debug_save_log},
    {"trace", "starts a trace, or saves it under the name that follows", NULL, debug_toggle_trace},
    {"pause", "pauses the game, or resumes it", toggle_pause},
    {"step", "runs one frame", natiny_debug_step},
    {"timescale", "sets the speed of time to the number that follows, or to 1", NULL, scale_time},
    {"wireframe", "shows meshes as lines, or stops", toggle_wireframe},
    {"colliders", "outlines the colliders, or stops", toggle_colliders},
    {"capture", "has RenderDoc capture a frame", capture},
    {"restart", "starts the game over", natiny_reload_restart},
    {"quit", "ends the game's loop", natiny_backend_quit},
};

static void run_builtin(int count, const char* const* words, void* userdata)
{
    const Builtin* builtin = userdata;
    if (count > (builtin->run ? 0 : 1))
        console_fail("%s: there are too many words; it %s", builtin->name, builtin->help);
    else if (builtin->run)
        builtin->run();
    else if (!builtin->run_with(count ? words[0] : NULL))
        console_fail("%s failed", builtin->name);
}

void console_add_builtins(void)
{
    for (const Builtin* builtin = builtins; builtin < builtins + COUNT_OF(builtins); builtin++)
        natiny_console_register(builtin->name, builtin->help, run_builtin, (void*)builtin);
}
