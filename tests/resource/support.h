// What the resource tests share. Each runs in an empty folder and must leave no memory behind.
#pragma once

#include "base/log.h"
#include "base/memory.h"
#include "natiny/resource.h"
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

/// Returns a short file's text until the next call, or the error if it does not load.
static inline const char* load_text(const char* path)
{
    static char text[256];
    NatinyResource resource = natiny_resource_load(path);
    if (!resource)
        return log_get_error();
    snprintf(text, sizeof text, "%s", (const char*)natiny_resource_get_data(resource));
    natiny_resource_destroy(resource);
    return text;
}

#define RESOURCE_TEST(name) cmocka_unit_test_setup_teardown(name, scratch_enter, resources_leave)
