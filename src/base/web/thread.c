// A page that needs no special HTTP headers has one thread, so there is nothing to start or lock.
#include "base/thread.h"

struct Monitor {
    char unused;
};

Thread* thread_start(const char* name, int (*run)(void* userdata), void* userdata)
{
    (void)name, (void)run, (void)userdata;
    return NULL;
}

void thread_join(Thread* thread)
{
    (void)thread;
}

Monitor* monitor_create(void)
{
    static Monitor only;
    return &only;
}

static void do_nothing(Monitor* monitor)
{
    (void)monitor;
}

void monitor_destroy(Monitor* monitor) __attribute__((alias("do_nothing")));
void monitor_lock(Monitor* monitor) __attribute__((alias("do_nothing")));
void monitor_unlock(Monitor* monitor) __attribute__((alias("do_nothing")));
void monitor_wait(Monitor* monitor) __attribute__((alias("do_nothing")));
void monitor_wake_all(Monitor* monitor) __attribute__((alias("do_nothing")));
