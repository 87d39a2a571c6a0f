// Keeps timers and tweens, and gives them their place in the frame.
#include "kit/schedule.h"

#include "base/hooks.h"
#include "base/log.h"

#include <math.h>
#include <string.h>

enum { HIGHEST_SCALE = 100 };

static void step(float dt)
{
    timers_step(dt);
    tweens_step(dt);
}

static void shut_down(void)
{
    timers_shut_down();
    tweens_shut_down();
}

static void join_frame(void)
{
    hooks_set(HOOK_TWEENS, (Hooks){.before_frame = step, .shutdown = shut_down});
}

Handle schedule_add(Schedule* schedule, const void* object, size_t size, const char* function)
{
    join_frame();
    Handle handle;
    Scheduled* copy = pool_create(&schedule->pool, size, &handle);
    if (!copy)
        return log_error(function, "out of memory");
    memcpy(copy, object, size);
    return copy->handle = handle;
}

void* schedule_find(const Schedule* schedule, Handle handle, const char* function, int argument)
{
    bool of_this_kind =
        handle >> (HANDLE_SLOT_BITS + HANDLE_GENERATION_BITS) == schedule->pool.kind;
    return of_this_kind || !handle ? pool_find(&schedule->pool, handle)
                                   : pool_get(&schedule->pool, handle, function, argument);
}

void schedule_remove(Schedule* schedule, Scheduled* object)
{
    pool_remove(&schedule->pool, object->handle);
    memory_free(object);
}

void schedule_clear(Schedule* schedule)
{
    POOL_EACH (Scheduled, object, &schedule->pool)
        schedule_remove(schedule, object);
}

void schedule_set_time_scale(Schedule* schedule, float factor, const char* function)
{
    join_frame();
    if (factor >= 0 && factor <= HIGHEST_SCALE)
        schedule->time_scale = factor;
    else
        log_error(function, "the factor is %g; it must be from 0 to %d", factor, HIGHEST_SCALE);
}

bool schedule_check_seconds(float seconds, float least, const char* function)
{
    return (seconds >= least && isfinite(seconds)) ||
           log_error(function, "the time is %g seconds; it must be finite and at least %g", seconds,
                     least);
}
