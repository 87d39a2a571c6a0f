// The job pool. A loop is cut into chunks, and each thread gets a share of them: the same share
// each time, so that its cache stays warm. A thread that runs out takes from the others' shares.
//
// Nobody waits for a thread, only for a chunk that was begun, so a worker that the system does not
// schedule costs nothing. Every wait spins for some microseconds and then sleeps. When there turn
// out to be fewer free cores than threads, the caller does without the workers for a while.
#include "base/jobs.h"

#include "base/memory.h"
#include "base/simd.h"
#include "base/thread.h"

#include <SDL3/SDL_cpuinfo.h>
#include <SDL3/SDL_timer.h>
#include <stdatomic.h>

enum {
    CACHE_LINE = 64,
    CHUNKS_PER_THREAD = 4,
    DEFAULT_MAX_THREADS = 8, ///< Beyond this, short loops lose more to sharing than they gain.
    SPINS = 4000,            ///< About 100 microseconds: the gap between a physics tick's loops.
};

// Times in nanoseconds.
enum {
    DISPLACED_TIME = 20000, ///< Waking a worker on another core takes less than this.
    STALL_TIME = 100000,    ///< By which a wait may be longer than the work before it.
    MIN_REST_TIME = 2000000,
    MAX_REST_TIME = 256000000,
    SHORT_ROUND_TIME = 700000, ///< Longer rounds gain by the workers, and would be felt without.
};

/// The last few rounds of each period try the other way. The first of them moves the data.
enum { PERIOD_ROUNDS = 32, TRIAL_ROUNDS = 3 };

typedef struct {
    uint32_t count;
    uint64_t start;
    uint64_t best[2]; ///< The shortest of the rounds just before the trial, and of those in it.
    bool prefers_alone, is_alone;
} Rounds;

typedef struct {
    atomic_uint chunks; ///< The next in the low 16 bits, and the end in the high ones.
    Jobs* jobs;
    Thread* thread;
    char apart[CACHE_LINE];
} Share;

struct Jobs {
    Share shares[JOBS_MAX_THREADS]; ///< The first is the caller's.
    uint32_t thread_count;
    Monitor* monitor;

    JobFunction function;
    void* context;
    uint32_t count, chunk_count;
    atomic_uint started; ///< How many loops there have been.
    atomic_bool has_sleepers, closing;
    uint64_t rest_end, rest_time;
    Rounds rounds;
    char apart[CACHE_LINE];
    atomic_uint finished; ///< How many chunks of this loop.
};

static void wake_sleepers(Jobs* jobs)
{
    if (!jobs->has_sleepers || !atomic_exchange(&jobs->has_sleepers, false))
        return;
    monitor_lock(jobs->monitor);
    monitor_wake_all(jobs->monitor);
    monitor_unlock(jobs->monitor);
}

/// Says whether the counter changed soon.
static bool spin_for_change(const atomic_uint* counter, unsigned old)
{
    for (int spin = 0; spin < SPINS && *counter == old; spin++)
        simd_pause();
    return *counter != old;
}

static void sleep_until_change(Jobs* jobs, const atomic_uint* counter, unsigned old)
{
    monitor_lock(jobs->monitor);
    for (jobs->has_sleepers = true; *counter == old; jobs->has_sleepers = true)
        monitor_wait(jobs->monitor);
    monitor_unlock(jobs->monitor);
}

/// An owner takes from the front of a share and the others from its back.
static bool claim(Share* share, bool own, uint32_t* chunk)
{
    unsigned chunks = share->chunks;
    while ((chunks & 0xffff) < chunks >> 16) {
        *chunk = own ? chunks & 0xffff : (chunks >> 16) - 1;
        if (atomic_compare_exchange_weak(&share->chunks, &chunks,
                                         own ? chunks + 1 : chunks - 0x10000))
            return true;
    }
    return false;
}

/// Returns how many chunks it did. The loop cannot end, and so its description cannot change,
/// until they are added to `finished`.
static uint32_t work(Jobs* jobs, uint32_t thread)
{
    uint32_t done = 0;
    for (uint32_t i = 0; i < jobs->thread_count; i++) {
        Share* share = &jobs->shares[(thread + i) % jobs->thread_count];
        for (uint32_t chunk; claim(share, i == 0, &chunk); done++) {
            uint64_t count = jobs->count;
            jobs->function(jobs->context, (uint32_t)(count * chunk / jobs->chunk_count),
                           (uint32_t)(count * (chunk + 1) / jobs->chunk_count));
        }
    }
    return done;
}

static int serve(void* userdata)
{
    Share* share = userdata;
    Jobs* jobs = share->jobs;
    for (unsigned seen = 0;;) {
        if (!spin_for_change(&jobs->started, seen))
            sleep_until_change(jobs, &jobs->started, seen);
        seen = jobs->started;
        if (jobs->closing)
            return 0;
        uint32_t done = work(jobs, (uint32_t)(share - jobs->shares));
        if (done) {
            jobs->finished += done;
            wake_sleepers(jobs);
        }
    }
}

/// The rest doubles for as long as trouble comes straight back.
static void rest(Jobs* jobs, uint64_t start)
{
    bool again = start < jobs->rest_end + MIN_REST_TIME * 4ULL;
    jobs->rest_time = again ? MIN(2 * jobs->rest_time, MAX_REST_TIME) : MIN_REST_TIME;
    jobs->rest_end = SDL_GetTicksNS() + jobs->rest_time;
}

void jobs_run(Jobs* jobs, uint32_t count, uint32_t grain, JobFunction function, void* context)
{
    uint64_t start = jobs && count >= 2 * grain && !jobs->rounds.is_alone ? SDL_GetTicksNS() : 0;
    if (!start || start < jobs->rest_end) {
        if (count)
            function(context, 0, count);
        return;
    }

    uint32_t threads = jobs->thread_count;
    uint32_t chunks = MIN(count / grain, threads * CHUNKS_PER_THREAD);
    chunks -= chunks > threads ? chunks % threads : 0;
    jobs->function = function;
    jobs->context = context;
    jobs->count = count;
    jobs->chunk_count = chunks;
    atomic_store_explicit(&jobs->finished, 0, memory_order_relaxed);
    for (uint32_t i = 0; i < threads; i++)
        atomic_store_explicit(&jobs->shares[i].chunks,
                              chunks * i / threads | (chunks * (i + 1) / threads) << 16,
                              memory_order_release);
    jobs->started++;
    wake_sleepers(jobs);

    uint32_t done = work(jobs, 0);
    uint64_t idle = SDL_GetTicksNS();
    for (unsigned finished = jobs->finished; finished != chunks - done; finished = jobs->finished)
        if (!spin_for_change(&jobs->finished, finished))
            sleep_until_change(jobs, &jobs->finished, finished);

    // Either a worker took this thread's core, or it lost its own in the middle of a chunk.
    bool displaced = done == 0 && idle - start > DISPLACED_TIME;
    if (displaced || SDL_GetTicksNS() - idle > idle - start + STALL_TIME)
        rest(jobs, start);
}

void jobs_begin_round(Jobs* jobs)
{
    if (!jobs)
        return;
    Rounds* rounds = &jobs->rounds;
    rounds->is_alone = rounds->prefers_alone != (rounds->count >= PERIOD_ROUNDS - TRIAL_ROUNDS);
    rounds->start = SDL_GetTicksNS();
}

void jobs_end_round(Jobs* jobs)
{
    if (!jobs)
        return;
    Rounds* rounds = &jobs->rounds;
    uint64_t time = SDL_GetTicksNS() - rounds->start;
    uint32_t left = PERIOD_ROUNDS - ++rounds->count;
    rounds->is_alone = false;
    if (left >= 2 * TRIAL_ROUNDS)
        return;

    uint64_t* best = &rounds->best[left < TRIAL_ROUNDS];
    *best = *best ? MIN(*best, time) : time;
    if (left == TRIAL_ROUNDS && *best > SHORT_ROUND_TIME)
        *rounds = (Rounds){0};
    else if (left == 0)
        *rounds = (Rounds){.prefers_alone = rounds->prefers_alone != (*best < rounds->best[0])};
}

uint32_t jobs_get_thread_count(const Jobs* jobs)
{
    return jobs ? jobs->thread_count : 1;
}

Jobs* jobs_create(uint32_t threads)
{
    if (!threads)
        threads = (uint32_t)CLAMP(SDL_GetNumLogicalCPUCores(), 1, DEFAULT_MAX_THREADS);
    Jobs* jobs = threads > 1 ? memory_zeroed(1, sizeof *jobs) : NULL;
    if (!jobs)
        return NULL;

    jobs->monitor = monitor_create();
    jobs->thread_count = 1;
    jobs->rest_time = MIN_REST_TIME;
    while (jobs->monitor && jobs->thread_count < MIN(threads, JOBS_MAX_THREADS)) {
        Share* share = &jobs->shares[jobs->thread_count];
        share->jobs = jobs;
        share->thread = thread_start("natiny jobs", serve, share);
        if (!share->thread)
            break;
        jobs->thread_count++;
    }
    if (jobs->thread_count > 1)
        return jobs;
    jobs_destroy(jobs);
    return NULL;
}

void jobs_destroy(Jobs* jobs)
{
    if (!jobs)
        return;
    jobs->closing = true;
    jobs->started++;
    wake_sleepers(jobs);
    for (uint32_t i = 1; i < jobs->thread_count; i++)
        thread_join(jobs->shares[i].thread);
    monitor_destroy(jobs->monitor);
    memory_free(jobs);
}
