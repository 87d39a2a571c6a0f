// Timers. Those that fall due in a frame go through a binary heap, and so are called in order.
#include "natiny/timer.h"

#include "base/log.h"
#include "kit/schedule.h"

static const float shortest_interval = 0.001F;

typedef struct {
    Scheduled base;
    double remaining; ///< In seconds; negative once it is overdue.
    float interval;   ///< 0 for one that is called once.
    uint64_t number;  ///< In the order of their making, which settles ties.
    natiny_timer_fn fn;
    void* userdata;
} Timer;

/// It holds a handle, since an earlier call may cancel the timer.
typedef struct {
    double remaining;
    uint64_t number;
    Handle handle;
} Call;

static Schedule timers = {{.kind = HANDLE_TIMER}, 1};
static ARRAY(Call) due; ///< The heap. It has room for every timer, so that a frame cannot fail.
static uint64_t timers_made;

static bool comes_before(Call a, Call b)
{
    return a.remaining < b.remaining || (a.remaining == b.remaining && a.number < b.number);
}

static void queue_if_due(const Timer* timer)
{
    if (timer->remaining > SCHEDULE_SLACK)
        return;
    Call call = {timer->remaining, timer->number, timer->base.handle};
    size_t at = due.count++;
    for (; at > 0 && comes_before(call, due.items[(at - 1) / 2]); at = (at - 1) / 2)
        due.items[at] = due.items[(at - 1) / 2];
    due.items[at] = call;
}

static Handle take_earliest(void)
{
    Handle earliest = due.items[0].handle;
    Call last = due.items[--due.count];
    size_t at = 0;
    for (size_t child = 1; child < due.count; at = child, child = 2 * child + 1) {
        child += child + 1 < due.count && comes_before(due.items[child + 1], due.items[child]);
        if (!comes_before(due.items[child], last))
            break;
        due.items[at] = due.items[child];
    }
    due.items[at] = last;
    return earliest;
}

void timers_step(float dt)
{
    POOL_EACH (Timer, timer, &timers.pool) {
        double passed = schedule_scale(&timers, &timer->base, dt);
        timer->remaining -= passed;
        if (passed > 0)
            queue_if_due(timer);
    }
    while (due.count > 0) {
        Timer* timer = pool_find(&timers.pool, take_earliest());
        if (!timer || timer->base.paused)
            continue;
        Timer called = *timer;
        if (timer->interval > 0) {
            timer->remaining += timer->interval;
            queue_if_due(timer);
        } else {
            schedule_remove(&timers, &timer->base);
        }
        called.fn(called.base.handle, called.userdata);
    }
}

void timers_shut_down(void)
{
    schedule_clear(&timers);
    pool_free(&timers.pool);
    array_free(&due);
    timers.time_scale = 1;
}

static Handle start(float seconds, bool repeats, natiny_timer_fn fn, void* userdata,
                    const char* function)
{
    if (!schedule_check_seconds(seconds, repeats ? shortest_interval : 0, function))
        return 0;
    if (!fn)
        return log_error(function, "the function is NULL");

    Timer timer = {{0}, seconds, repeats ? seconds : 0, ++timers_made, fn, userdata};
    Handle handle = schedule_add(&timers, &timer, sizeof timer, function);
    if (!handle || array_reserve(&due, timers.pool.live))
        return handle;
    natiny_timer_cancel(handle);
    return log_error(function, "out of memory");
}

NatinyTimer natiny_timer_after(float seconds, natiny_timer_fn fn, void* userdata)
{
    return start(seconds, false, fn, userdata, __func__);
}

NatinyTimer natiny_timer_every(float seconds, natiny_timer_fn fn, void* userdata)
{
    return start(seconds, true, fn, userdata, __func__);
}

void natiny_timer_set_paused(NatinyTimer handle, bool paused)
{
    Timer* timer = schedule_find(&timers, handle, __func__, 1);
    if (timer)
        timer->base.paused = paused;
}

void natiny_timer_set_unscaled(NatinyTimer handle, bool unscaled)
{
    Timer* timer = schedule_find(&timers, handle, __func__, 1);
    if (timer)
        timer->base.unscaled = unscaled;
}

bool natiny_timer_get_active(NatinyTimer handle)
{
    return pool_find(&timers.pool, handle);
}

float natiny_timer_get_remaining(NatinyTimer handle)
{
    const Timer* timer = schedule_find(&timers, handle, __func__, 1);
    return timer ? (float)MAX(timer->remaining, 0) : 0;
}

void natiny_timer_cancel(NatinyTimer handle)
{
    Timer* timer = schedule_find(&timers, handle, __func__, 1);
    if (timer)
        schedule_remove(&timers, &timer->base);
}

void natiny_timer_cancel_all(void)
{
    schedule_clear(&timers);
}

void natiny_timer_set_time_scale(float factor)
{
    schedule_set_time_scale(&timers, factor, __func__);
}
