// Reloads what was made from the files that were saved.
#include "debug/reload.h"

#include "base/hooks.h"
#include "debug/history.h"
#include "debug/screen.h"
#include "debug/sources.h"
#include "natiny.h"
#include "resource/origin.h"

#include <string.h>

static struct {
    bool enabled;
    ScriptCheck check_script; ///< NULL unless this is a player.
    const Source* faulty;
} reload;

/// A prefab has been spawned as entities that the game may hold, so only a restart replaces it.
static int restart_for_prefab(Handle prefab, NatinyResource resource)
{
    (void)prefab;
    NatinyPrefab trial = natiny_prefab_load(resource);
    if (!trial)
        return 0;
    natiny_prefab_destroy(trial);
    if (reload.check_script)
        natiny_reload_restart();
    else
        log_warning("reload", "a prefab shows its changes only once it is loaded again");
    return 1;
}

static const struct {
    HandleKind kind;
    int (*reload)(Handle object, NatinyResource resource);
} reloaders[] = {
    {HANDLE_TEXTURE, natiny_texture_update}, {HANDLE_SHADER, natiny_shader_reload},
    {HANDLE_MESH, natiny_mesh_reload},       {HANDLE_CLIP, natiny_clip_reload},
    {HANDLE_FONT, natiny_font_reload},       {HANDLE_SHEET, natiny_sheet_reload},
    {HANDLE_TILEMAP, natiny_tilemap_reload}, {HANDLE_PREFAB, restart_for_prefab},
};

static void set_fault(Source* source, const char* fault)
{
    memory_free(source->fault);
    source->fault = fault ? memory_copy(fault, strlen(fault)) : NULL;
    if (!fault)
        log_info("reload", "\"%s\"", source->path);
}

static bool is_outdated(const Origin* origin)
{
    bool outdated = origin->source->changed;
    for (size_t i = 0; i < origin->parts.count; i++)
        outdated |= origin->parts.items[i]->changed;
    return outdated;
}

static void reload_object(Handle object, int (*reload_from)(Handle, NatinyResource))
{
    const Origin* origin = sources_find_origin(object);
    if (!origin || !is_outdated(origin))
        return;

    Source* source = origin->source;
    NatinyResource resource = natiny_resource_load(source->path);
    bool reloaded = resource && reload_from(object, resource);
    set_fault(source, reloaded ? NULL : log_get_error());
    if (resource)
        natiny_resource_destroy(resource);

    // The mistake may be in a file that it names for the first time.
    Origin* remaining = reloaded ? NULL : sources_find_origin(object);
    if (remaining)
        sources_add_parts(remaining);
}

static void reload_objects(void)
{
    for (size_t i = 0; i < COUNT_OF(reloaders); i++) {
        const Pool* pool = pool_of_kind(reloaders[i].kind);
        for (size_t next = 0; pool_next(pool, &next);)
            reload_object(pool->slots.items[next - 1].handle, reloaders[i].reload);
    }
}

/// The running game is the last good version, so it goes on until every script compiles.
static void reload_scripts(void)
{
    bool any_changed = false;
    bool all_compile = true;
    for (Source* source = sources_first(); source; source = source->next) {
        if (source->is_script && source->changed) {
            Error error;
            bool compiles = reload.check_script(source->path, &error) ||
                            log_error("reload", "%s", error.message);
            set_fault(source, compiles ? NULL : error.message);
            any_changed = true;
            all_compile &= compiles;
        }
        all_compile &= !(source->is_script && source->fault);
    }
    if (any_changed && all_compile)
        natiny_reload_restart();
}

static void follow_saves(float dt)
{
    (void)dt;
    if (!reload.enabled || !sources_look())
        return;

    for (Source* source = sources_first(); source; source = source->next) {
        if (source->changed) { // Its object may have gone since.
            memory_free(source->fault);
            source->fault = NULL;
        }
    }
    reload_objects();
    reload_scripts();

    reload.faulty = NULL;
    for (Source* source = sources_first(); source; source = source->next) {
        if (source->changed && source->fn)
            source->fn(source->path, source->userdata);
        if (source->fault)
            reload.faulty = source;
    }
}

static void show_fault(float dt)
{
    (void)dt;
    if (reload.faulty)
        screen_draw_banner(reload.faulty->fault);
}

static void shut_down(void)
{
    if (restart_is_under_way()) {
        sources_clear();
        reload.faulty = NULL;
    }
    if (reload.check_script || restart_is_under_way())
        reload_join_frame();
    else
        reload_stop();
}

void reload_join_frame(void)
{
    hooks_set(HOOK_RELOAD, reload.enabled ? (Hooks){follow_saves, shut_down, show_fault}
                                          : (Hooks){.shutdown = shut_down});
}

void reload_stop(void)
{
    hooks_set(HOOK_RELOAD, (Hooks){0});
    origin_observe(NULL);
    sources_set_watched(false);
    sources_clear();
    restart_forget();
    memset(&reload, 0, sizeof reload);
}

void reload_note_origins(void)
{
    sources_start();
    reload_join_frame();
}

void reload_start_player(ScriptCheck check)
{
    reload.check_script = check;
    reload_note_origins();
}

void reload_note_script(const char* path)
{
    Source* source = reload.check_script ? sources_add(path) : NULL;
    if (source)
        source->is_script = true;
}

void natiny_reload_set_enabled(bool enabled)
{
    reload.enabled = enabled;
    if (enabled) {
        history_start();
        sources_start();
    }
    sources_set_watched(enabled);
    reload_join_frame();
}

bool natiny_reload_get_enabled(void)
{
    return reload.enabled;
}

void natiny_reload_watch(const char* path, natiny_reload_fn fn, void* userdata)
{
    reload_join_frame();
    Source* source = path && *path ? sources_add(path) : NULL;
    if (!source) {
        log_error(__func__, path && *path ? "out of memory" : "the path is NULL or empty");
        return;
    }
    source->fn = fn;
    source->userdata = userdata;
}
