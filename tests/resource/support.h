// What the resource tests share. Each runs in an empty folder and must leave no memory behind.
#pragma once

#include "base/log.h"
#include "base/memory.h"
#include "natiny/save.h"
#include "resource/resource.h"
#include "support/scratch.h"

static inline int resources_leave(void** state)
{
    memory_fail_after(SIZE_MAX);
    resource_forget_game();
    log_clear_error();
    assert_int_equal(memory_get_stats().live_blocks, 0);
    return scratch_leave(state);
}

/// Destroys a short resource and returns its text until the next call, or the error if it is 0.
static inline const char* take_text(NatinyResource resource)
{
    static char text[256];
    if (!resource)
        return log_get_error();
    snprintf(text, sizeof text, "%s", (const char*)natiny_resource_get_data(resource));
    natiny_resource_destroy(resource);
    return text;
}

static inline const char* load_text(const char* path)
{
    return take_text(natiny_resource_load(path));
}

static inline void add_to_listing(const char* name, void* listing)
{
    buffer_printf(listing, "%s ", name);
}

/// Returns the names in a folder, with a space after each, until the next call.
static inline const char* list_with(bool (*list)(const char*, natiny_resource_list_fn, void*),
                                    const char* folder)
{
    static char text[256];
    Buffer listing = {0};
    assert_true(list(folder, add_to_listing, &listing));
    snprintf(text, sizeof text, "%s", buffer_text(&listing));
    buffer_free(&listing);
    return text;
}

static inline const char* list_text(const char* folder)
{
    return list_with(natiny_resource_list, folder);
}

/// Names a game whose saves are in "Game" under the working directory.
static inline void keep_saves_here(void)
{
    char here[256];
    assert_non_null(getcwd(here, sizeof here));
    setenv("XDG_DATA_HOME", here, 1);
    assert_true(natiny_save_set_game("Game"));
}

/// Returns a short save's text until the next call, or else the error, if there was one.
static inline const char* read_save(const char* name)
{
    static char text[256];
    memset(text, 0, sizeof text);
    log_clear_error();
    return natiny_save_read(name, text, sizeof text - 1) ? text : log_get_error();
}

#define RESOURCE_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_enter, resources_leave)
