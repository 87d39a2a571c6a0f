// Threads, and a lock with a condition to share work between them.
#pragma once

#include "base/base.h"

typedef struct Thread Thread;

/// A mutex and one condition variable.
typedef struct Monitor Monitor;

/// Returns NULL where threads are unavailable; the caller then does the work itself.
Thread* thread_start(const char* name, int (*run)(void* userdata), void* userdata);

/// Waits for the thread to end, and frees it.
void thread_join(Thread* thread);

/// Returns NULL if memory ran out.
Monitor* monitor_create(void);

void monitor_destroy(Monitor* monitor);
void monitor_lock(Monitor* monitor);
void monitor_unlock(Monitor* monitor);

/// Unlocks, sleeps until a monitor_wake_all (or for no reason), and locks again.
void monitor_wait(Monitor* monitor);

void monitor_wake_all(Monitor* monitor);
