// Tweens: numbers that change over time by themselves. The loop moves them on by each frame's `dt`,
// after the timers and before its callback. A tween that has finished is gone, and calls on it do
// nothing.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A change that is under way, or waiting to begin.
typedef uint64_t NatinyTween;

/// Receives a tween's value, once a frame while it runs. The last one is exactly the end's.
typedef void (*natiny_tween_value_fn)(NatinyTween tween, float value, void* userdata);

/// Hears that a tween has finished.
typedef void (*natiny_tween_done_fn)(NatinyTween tween, void* userdata);

/// The pace of a change: gentle at its start (in), at its end (out), or at both. The first seven
/// shapes are ever sharper; back overshoots, elastic rings, and bounce rebounds.
#define NATINY_EASE_LINEAR 0
#define NATINY_EASE_SINE_IN 1
#define NATINY_EASE_SINE_OUT 2
#define NATINY_EASE_SINE_IN_OUT 3
#define NATINY_EASE_QUAD_IN 4
#define NATINY_EASE_QUAD_OUT 5
#define NATINY_EASE_QUAD_IN_OUT 6
#define NATINY_EASE_CUBIC_IN 7
#define NATINY_EASE_CUBIC_OUT 8
#define NATINY_EASE_CUBIC_IN_OUT 9
#define NATINY_EASE_QUART_IN 10
#define NATINY_EASE_QUART_OUT 11
#define NATINY_EASE_QUART_IN_OUT 12
#define NATINY_EASE_QUINT_IN 13
#define NATINY_EASE_QUINT_OUT 14
#define NATINY_EASE_QUINT_IN_OUT 15
#define NATINY_EASE_EXPO_IN 16
#define NATINY_EASE_EXPO_OUT 17
#define NATINY_EASE_EXPO_IN_OUT 18
#define NATINY_EASE_CIRC_IN 19
#define NATINY_EASE_CIRC_OUT 20
#define NATINY_EASE_CIRC_IN_OUT 21
#define NATINY_EASE_BACK_IN 22
#define NATINY_EASE_BACK_OUT 23
#define NATINY_EASE_BACK_IN_OUT 24
#define NATINY_EASE_ELASTIC_IN 25
#define NATINY_EASE_ELASTIC_OUT 26
#define NATINY_EASE_ELASTIC_IN_OUT 27
#define NATINY_EASE_BOUNCE_IN 28
#define NATINY_EASE_BOUNCE_OUT 29
#define NATINY_EASE_BOUNCE_IN_OUT 30

/// Takes a number from what it is when the tween begins to `target`. It must outlive the tween, and
/// an earlier tween lets go of it. Lua names fields of a table, as in `{ x = 10, y = 20 }`.
/// @manual object: table, targets: table, seconds: number, ease?: integer -> NatinyTween
/// @raises
NatinyTween natiny_tween_to(float* value, float target, float seconds, uint32_t ease);

/// Hands a function the values from `from` to `to`, for whatever is set by a call.
/// @manual from: number, to: number, seconds: number, ease: integer, fn: function -> NatinyTween
/// @raises
NatinyTween natiny_tween_call(float from, float to, float seconds, uint32_t ease,
                              natiny_tween_value_fn fn, void* userdata);

/// Has a function called when a tween finishes, but not if it is cancelled.
/// @manual tween: NatinyTween, fn?: fun()
void natiny_tween_set_done_callback(NatinyTween tween, natiny_tween_done_fn fn, void* userdata);

/// Has a tween wait for some seconds before it begins, or goes on.
void natiny_tween_set_delay(NatinyTween tween, float seconds);

/// Has a tween play `plays` times in all, or for ever if that is 0. With `back_and_forth`, every
/// other play runs backwards.
/// @default plays=0 back_and_forth=false
void natiny_tween_set_repeat(NatinyTween tween, uint32_t plays, bool back_and_forth);

/// Holds `next`, which has not begun, until `tween` has finished. A tween has at most one before it
/// and one after it; for any other this returns false.
bool natiny_tween_set_next(NatinyTween tween, NatinyTween next);

/// Holds a tween where it is, or lets it go on.
void natiny_tween_set_paused(NatinyTween tween, bool paused);

/// Has a tween ignore `natiny_tween_set_time_scale`, as those of a pause menu must.
void natiny_tween_set_unscaled(NatinyTween tween, bool unscaled);

/// Tells whether a tween has neither finished nor been cancelled. Any handle may be asked about.
bool natiny_tween_get_active(NatinyTween tween);

/// Ends a tween where it is, and those that wait for it. 0 is ignored.
/// @manual tween: NatinyTween?
void natiny_tween_cancel(NatinyTween tween);

/// Ends every tween.
/// @manual
void natiny_tween_cancel_all(void);

/// Multiplies the time of all tweens by a factor from 0, which holds them, to 100.
void natiny_tween_set_time_scale(float factor);

/// Returns how far a change has got by a `NATINY_EASE_*` at a time `t`, kept from 0 to 1.
float natiny_tween_ease(uint32_t ease, float t);

#ifdef __cplusplus
}
#endif
