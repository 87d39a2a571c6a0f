// The thread that decodes streamed clips ahead of the mixer, so that a long frame leaves no gap.
// It shares a lock with the main thread only.
#include "audio/audio.h"

#include "base/thread.h"
#include "platform/clock.h"

/// The mixing thread may not take a lock to wake this one, which therefore looks this often.
static const double rest_seconds = 0.005;

/// Enough for the first block: the pages behind a position and the ones at it.
enum { FIRST_PAGES = 4 };

static struct {
    Thread* thread;
    Monitor* monitor; ///< Guards the rest. NULL while there is no thread.
    ARRAY(Stream*) streams;
    bool stopping;
} streamer;

static void lock(void)
{
    if (streamer.monitor)
        monitor_lock(streamer.monitor);
}

static void wake_and_unlock(void)
{
    if (!streamer.monitor)
        return;
    monitor_wake_all(streamer.monitor);
    monitor_unlock(streamer.monitor);
}

/// Gives each stream a page in turn. False if none lacked one.
static bool fill_each(void)
{
    bool filled = false;
    for (size_t i = 0; i < streamer.streams.count; i++)
        filled |= stream_fill(streamer.streams.items[i]);
    return filled;
}

static int run(void* userdata)
{
    (void)userdata;
    for (bool stopping = false; !stopping;) {
        monitor_lock(streamer.monitor);
        while (streamer.streams.count == 0 && !streamer.stopping)
            monitor_wait(streamer.monitor);
        bool busy = fill_each();
        stopping = streamer.stopping;
        monitor_unlock(streamer.monitor);
        // Even when busy, a moment's sleep lets the main thread have the lock.
        clock_sleep(busy || stopping ? 1e-6 : rest_seconds);
    }
    return 0;
}

void streamer_start(void)
{
    streamer.monitor = monitor_create();
    streamer.thread = streamer.monitor ? thread_start("natiny streams", run, NULL) : NULL;
}

void streamer_update(void)
{
    while (!streamer.thread && fill_each())
        continue;
}

void streamer_stop(void)
{
    lock();
    streamer.stopping = true;
    wake_and_unlock();
    if (streamer.thread)
        thread_join(streamer.thread);
    monitor_destroy(streamer.monitor);
    array_free(&streamer.streams);
    streamer.thread = NULL;
    streamer.monitor = NULL;
    streamer.stopping = false;
}

Stream* streamer_open(const Sound* sound, int64_t frame, Loop loop, Error* error)
{
    Stream* stream = stream_create(sound, error);
    if (!stream)
        return NULL;
    stream_aim(stream, frame, loop);
    for (int page = 0; page < FIRST_PAGES && audio.session.threaded; page++)
        stream_fill(stream);

    lock();
    bool added = array_push(&streamer.streams, stream);
    wake_and_unlock();
    if (added)
        return stream;
    stream_as_shared(stream)->free(stream_as_shared(stream));
    error_out_of_memory(error);
    return NULL;
}

void streamer_close(Stream* stream)
{
    lock();
    size_t index = 0;
    while (streamer.streams.items[index] != stream)
        index++;
    streamer.streams.items[index] = streamer.streams.items[--streamer.streams.count];
    wake_and_unlock();
    audio_retire(stream_as_shared(stream));
}
