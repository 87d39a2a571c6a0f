// Starts a game over in the same windows, and keeps what it wants to carry across.
#include "debug/reload.h"

#include "app/app.h"
#include "base/log.h"
#include "base/memory.h"
#include "debug/profile.h"

#include <string.h>

typedef struct Kept {
    struct Kept* next;
    Buffer bytes;
    char name[];
} Kept;

static struct {
    bool asked;
    bool under_way;
    Kept* kept;
} restart;

bool restart_is_asked(void)
{
    return restart.asked;
}

bool restart_is_under_way(void)
{
    return restart.under_way;
}

void natiny_reload_restart(void)
{
    reload_join_frame();
    restart.asked = true;
    app.quitting |= app.looping;
}

bool natiny_reload_reset(void)
{
    if (app.looping)
        return log_error(__func__, "the loop is still running");
    if (!restart.asked)
        return false;

    restart.under_way = true;
    app_reset();
    profile_drop_zones();
    restart.asked = restart.under_way = false;
    return true;
}

Buffer* restart_get_kept(const char* name)
{
    for (Kept* known = restart.kept; known; known = known->next)
        if (strcmp(known->name, name) == 0)
            return &known->bytes;

    reload_join_frame();
    Kept* kept = memory_zeroed(1, sizeof *kept + strlen(name) + 1);
    if (!kept)
        return NULL;
    memcpy(kept->name, name, strlen(name) + 1);
    kept->next = restart.kept;
    restart.kept = kept;
    return &kept->bytes;
}

void* natiny_reload_keep(const char* name, const void* initial, uint32_t size)
{
    if (!name || size == 0) {
        log_error(__func__, name ? "the size is 0" : "the name is NULL");
        return NULL;
    }
    Buffer* kept = restart_get_kept(name);
    if (kept && kept->size == size)
        return kept->data;

    Buffer fresh = {0};
    if (!kept || !buffer_extend(&fresh, size)) {
        log_error(__func__, "out of memory");
        return NULL;
    }
    if (initial)
        memcpy(fresh.data, initial, size);
    else
        memset(fresh.data, 0, size);
    buffer_free(kept);
    *kept = fresh;
    return kept->data;
}

void restart_forget(void)
{
    while (restart.kept) {
        Kept* kept = restart.kept;
        restart.kept = kept->next;
        buffer_free(&kept->bytes);
        memory_free(kept);
    }
    restart.asked = false;
}
