// What timers and tweens share: a place in the frame, and objects that end by themselves.
#pragma once

#include "base/pool.h"

/// Ten frames of 0.1 s must reach one second, though the floats add up to a little less or more.
#define SCHEDULE_SLACK 1e-5

/// The first member of a timer and of a tween.
typedef struct {
    Handle handle;
    bool paused, unscaled;
} Scheduled;

typedef struct {
    Pool pool;
    float time_scale;
} Schedule;

/// Adds a copy of an object that starts with a Scheduled, and has the loop call timers_step and
/// tweens_step. On failure it logs and returns 0.
Handle schedule_add(Schedule* schedule, const void* object, size_t size, const char* function);

/// Returns a handle's object, or NULL. Only a handle that never was of this kind is reported.
void* schedule_find(const Schedule* schedule, Handle handle, const char* function, int argument);

void schedule_remove(Schedule* schedule, Scheduled* object);
void schedule_clear(Schedule* schedule);
void schedule_set_time_scale(Schedule* schedule, float factor, const char* function);

/// Logs and returns false unless `seconds` is finite and at least `least`.
bool schedule_check_seconds(float seconds, float least, const char* function);

/// Returns how much of a frame's `dt` passes for an object.
static inline double schedule_scale(const Schedule* schedule, const Scheduled* object, float dt)
{
    return object->paused ? 0 : object->unscaled ? dt : (double)dt * schedule->time_scale;
}

void timers_step(float dt);
void timers_shut_down(void);
void tweens_step(float dt);
void tweens_shut_down(void);
