// Tweens. Any callback may cancel any of them, so each is looked up again after one.
#include "natiny/tween.h"

#include "base/log.h"
#include "kit/schedule.h"

#include <math.h>
#include <string.h>

enum { HOLDER_LISTS = 4093 }; ///< A prime, so that the fields of an array of structs spread evenly.

typedef struct Tween {
    Scheduled base;
    float from, to, seconds;
    uint32_t ease;
    uint32_t plays; ///< 0 for ever.
    bool back_and_forth;
    double delay, elapsed;
    bool begun;
    bool waiting; ///< For the tween whose `next` it is.
    Handle next;
    uint64_t frame; ///< The latest in which it was made or moved on.

    float* value; ///< NULL if it calls `on_value`, or has let go.
    struct Tween* next_holder;
    natiny_tween_value_fn on_value;
    natiny_tween_done_fn on_done;
    void *value_userdata, *done_userdata;
} Tween;

static Schedule tweens = {{.kind = HANDLE_TWEEN}, 1};
static uint64_t frame;

/// The tweens that have begun and hold a number, in lists by its address.
static Tween* holders[HOLDER_LISTS];

// ---- Running

/// Returns the link to the tween that holds a number, or else the NULL at the end of its list.
static Tween** find_holder(const float* value)
{
    Tween** link = &holders[(uintptr_t)value / sizeof *value % HOLDER_LISTS];
    while (*link && (*link)->value != value)
        link = &(*link)->next_holder;
    return link;
}

static void let_go(Tween* tween)
{
    if (tween && tween->begun && tween->value) {
        *find_holder(tween->value) = tween->next_holder;
        tween->value = NULL;
    }
}

static void discard(Tween* tween)
{
    let_go(tween);
    schedule_remove(&tweens, &tween->base);
}

static void begin(Tween* tween)
{
    if (tween->value) {
        tween->from = *tween->value;
        let_go(*find_holder(tween->value));
        *find_holder(tween->value) = tween;
    }
    tween->begun = true;
}

/// Returns how far through its curve a tween is, from 0 to 1.
static float find_phase(const Tween* tween, bool finished)
{
    if (finished || tween->seconds == 0)
        return tween->back_and_forth && tween->plays % 2 == 0 ? 0 : 1;
    double turn = fmod(tween->elapsed / tween->seconds, tween->back_and_forth ? 2 : 1);
    return (float)(turn > 1 ? 2 - turn : turn);
}

static void show(const Tween* tween, float phase)
{
    double amount = natiny_tween_ease(tween->ease, phase);
    float value = (float)(tween->from * (1 - amount) + tween->to * amount);
    if (tween->value)
        *tween->value = value;
    else if (tween->on_value)
        tween->on_value(tween->base.handle, value, tween->value_userdata);
}

/// Returns the tween that was waiting for this one, if any.
static Tween* finish(Tween* tween)
{
    Tween ended = *tween;
    discard(tween);
    Tween* next = pool_find(&tweens.pool, ended.next);
    if (next)
        next->waiting = false;
    if (ended.on_done)
        ended.on_done(ended.base.handle, ended.done_userdata);
    return pool_find(&tweens.pool, ended.next);
}

/// Time that is left when a tween finishes goes to the next, so that a chain does not drift.
static void advance(Tween* tween, double seconds)
{
    while (tween && !tween->base.paused) {
        tween->frame = frame;
        double waited = MIN(tween->delay, seconds);
        tween->delay -= waited;
        if (tween->delay > SCHEDULE_SLACK)
            return;
        if (!tween->begun)
            begin(tween);

        Handle handle = tween->base.handle;
        tween->elapsed += seconds - waited;
        double over = tween->elapsed - (double)tween->seconds * tween->plays;
        bool finished = tween->plays > 0 && over >= -SCHEDULE_SLACK;
        show(tween, find_phase(tween, finished));
        tween = finished ? pool_find(&tweens.pool, handle) : NULL;
        tween = tween ? finish(tween) : NULL;
        if (tween && tween->frame == frame)
            return; // A callback made it. Such a chain could go on for ever.
        seconds = CLAMP(over, 0, seconds);
    }
}

static void advance_those(bool begun, float dt)
{
    POOL_EACH (Tween, tween, &tweens.pool) {
        double passed = schedule_scale(&tweens, &tween->base, dt);
        if (tween->begun == begun && passed > 0 && !tween->waiting && tween->frame != frame)
            advance(tween, passed);
    }
}

/// New tweens go first, so that one which takes a number over starts from what was last shown.
void tweens_step(float dt)
{
    frame++;
    advance_those(false, dt);
    advance_those(true, dt);
}

void tweens_shut_down(void)
{
    natiny_tween_cancel_all();
    pool_free(&tweens.pool);
    tweens.time_scale = 1;
}

// ---- Making and changing

static Handle start(Tween tween, const char* function)
{
    if (!schedule_check_seconds(tween.seconds, 0, function))
        return 0;
    if (!isfinite(tween.from) || !isfinite(tween.to))
        return log_error(function, "an end of the change is NaN or infinite");
    if (tween.ease > NATINY_EASE_BOUNCE_IN_OUT)
        return log_error(function, "%u is not an ease", tween.ease);
    tween.plays = 1;
    tween.frame = frame;
    return schedule_add(&tweens, &tween, sizeof tween, function);
}

NatinyTween natiny_tween_to(float* value, float target, float seconds, uint32_t ease)
{
    if (!value)
        return log_error(__func__, "the value is NULL");
    return start((Tween){.to = target, .seconds = seconds, .ease = ease, .value = value}, __func__);
}

NatinyTween natiny_tween_call(float from, float to, float seconds, uint32_t ease,
                              natiny_tween_value_fn fn, void* userdata)
{
    if (!fn)
        return log_error(__func__, "the function is NULL");
    return start((Tween){{0}, from, to, seconds, ease, .on_value = fn, .value_userdata = userdata},
                 __func__);
}

void natiny_tween_set_done_callback(NatinyTween handle, natiny_tween_done_fn fn, void* userdata)
{
    Tween* tween = schedule_find(&tweens, handle, __func__, 1);
    if (tween) {
        tween->on_done = fn;
        tween->done_userdata = userdata;
    }
}

void natiny_tween_set_delay(NatinyTween handle, float seconds)
{
    Tween* tween = schedule_find(&tweens, handle, __func__, 1);
    if (tween && schedule_check_seconds(seconds, 0, __func__))
        tween->delay = seconds;
}

void natiny_tween_set_repeat(NatinyTween handle, uint32_t plays, bool back_and_forth)
{
    Tween* tween = schedule_find(&tweens, handle, __func__, 1);
    if (tween) {
        tween->plays = plays;
        tween->back_and_forth = back_and_forth;
    }
}

bool natiny_tween_set_next(NatinyTween handle, NatinyTween next_handle)
{
    Tween* tween = schedule_find(&tweens, handle, __func__, 1);
    Tween* next = schedule_find(&tweens, next_handle, __func__, 2);
    if (!tween || !next)
        return false;
    if (pool_find(&tweens.pool, tween->next))
        return log_error(__func__, "another tween waits for this one already");
    if (next->waiting || next->begun)
        return log_error(__func__, "the next tween has begun, or waits for another");
    for (const Tween* later = next; later; later = pool_find(&tweens.pool, later->next))
        if (later == tween)
            return log_error(__func__, "the tweens would wait for each other");
    tween->next = next_handle;
    next->waiting = true;
    return true;
}

void natiny_tween_set_paused(NatinyTween handle, bool paused)
{
    Tween* tween = schedule_find(&tweens, handle, __func__, 1);
    if (tween)
        tween->base.paused = paused;
}

void natiny_tween_set_unscaled(NatinyTween handle, bool unscaled)
{
    Tween* tween = schedule_find(&tweens, handle, __func__, 1);
    if (tween)
        tween->base.unscaled = unscaled;
}

bool natiny_tween_get_active(NatinyTween handle)
{
    return pool_find(&tweens.pool, handle);
}

void natiny_tween_cancel(NatinyTween handle)
{
    for (Tween* tween = schedule_find(&tweens, handle, __func__, 1); tween;) {
        Handle next = tween->next;
        discard(tween);
        tween = pool_find(&tweens.pool, next);
    }
}

void natiny_tween_cancel_all(void)
{
    schedule_clear(&tweens);
    memset(holders, 0, sizeof holders);
}

void natiny_tween_set_time_scale(float factor)
{
    schedule_set_time_scale(&tweens, factor, __func__);
}
