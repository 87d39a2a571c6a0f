// Timers: functions that are called later. They count each frame's `dt`, never the wall clock, and
// the loop calls them before its own callback, the earliest first. A timer that has finished is
// gone, and calls on it do nothing.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A call that is still to come.
typedef uint64_t NatinyTimer;

/// What a timer calls. It may start and cancel timers, its own included.
typedef void (*natiny_timer_fn)(NatinyTimer timer, void* userdata);

/// Calls a function once, after some seconds; 0 means in the next frame.
/// @manual seconds: number, fn: fun(timer: NatinyTimer) -> NatinyTimer
/// @raises
NatinyTimer natiny_timer_after(float seconds, natiny_timer_fn fn, void* userdata);

/// Calls a function at intervals of at least 0.001 seconds, until it is cancelled. It does not
/// drift, and is called several times in a frame that spans several intervals.
/// @manual seconds: number, fn: fun(timer: NatinyTimer) -> NatinyTimer
/// @raises
NatinyTimer natiny_timer_every(float seconds, natiny_timer_fn fn, void* userdata);

/// Holds a timer, or lets it go on.
void natiny_timer_set_paused(NatinyTimer timer, bool paused);

/// Has a timer ignore `natiny_timer_set_time_scale`, as those of a pause menu must.
void natiny_timer_set_unscaled(NatinyTimer timer, bool unscaled);

/// Tells whether a timer has a call still to come. Any handle may be asked about.
bool natiny_timer_get_active(NatinyTimer timer);

/// Returns the seconds until a timer's next call, or 0 if it has none.
float natiny_timer_get_remaining(NatinyTimer timer);

/// Ends a timer without calling its function. 0 is ignored.
/// @manual timer: NatinyTimer?
void natiny_timer_cancel(NatinyTimer timer);

/// Ends every timer.
/// @manual
void natiny_timer_cancel_all(void);

/// Multiplies the time of all timers by a factor from 0, which holds them, to 100.
void natiny_timer_set_time_scale(float factor);

#ifdef __cplusplus
}
#endif
