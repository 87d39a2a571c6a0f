// Threads and monitors, on SDL's.
#include "base/thread.h"

#include "base/memory.h"

#include <SDL3/SDL_mutex.h>
#include <SDL3/SDL_thread.h>

struct Monitor {
    SDL_Mutex* mutex;
    SDL_Condition* condition;
};

Thread* thread_start(const char* name, int (*run)(void* userdata), void* userdata)
{
    return (Thread*)SDL_CreateThread(run, name, userdata);
}

void thread_join(Thread* thread)
{
    SDL_WaitThread((SDL_Thread*)thread, NULL);
}

Monitor* monitor_create(void)
{
    Monitor* monitor = memory_alloc(sizeof *monitor);
    if (!monitor)
        return NULL;

    *monitor = (Monitor){SDL_CreateMutex(), SDL_CreateCondition()};
    if (monitor->mutex && monitor->condition)
        return monitor;
    monitor_destroy(monitor);
    return NULL;
}

void monitor_destroy(Monitor* monitor)
{
    if (!monitor)
        return;
    SDL_DestroyCondition(monitor->condition);
    SDL_DestroyMutex(monitor->mutex);
    memory_free(monitor);
}

void monitor_lock(Monitor* monitor)
{
    SDL_LockMutex(monitor->mutex);
}

void monitor_unlock(Monitor* monitor)
{
    SDL_UnlockMutex(monitor->mutex);
}

void monitor_wait(Monitor* monitor)
{
    SDL_WaitCondition(monitor->condition, monitor->mutex);
}

void monitor_wake_all(Monitor* monitor)
{
    SDL_BroadcastCondition(monitor->condition);
}
