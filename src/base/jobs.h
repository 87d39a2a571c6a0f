// A pool of threads that share the turns of a loop with the thread that asks.
#pragma once

#include "base/base.h"

enum { JOBS_MAX_THREADS = 16 };

typedef struct Jobs Jobs;

/// Does the items from `first` up to, but not including, `end`.
typedef void (*JobFunction)(void* context, uint32_t first, uint32_t end);

/// `threads` counts the caller's; 0 chooses by the number of cores. Returns NULL if there is to be
/// only one, or no other can be started. NULL is a pool too: it does everything on the caller's.
Jobs* jobs_create(uint32_t threads);

void jobs_destroy(Jobs* jobs);

uint32_t jobs_get_thread_count(const Jobs* jobs);

/// Calls `function` for ranges that together cover `count` items, and returns when all are done.
/// `grain` is the fewest items that are worth handing to another thread. One call at a time.
void jobs_run(Jobs* jobs, uint32_t count, uint32_t grain, JobFunction function, void* context);

/// These two enclose a round of loops that comes again and again, such as a tick. Handing data to
/// another core can cost more than a short round gains by it, so the pool times such rounds with
/// and without its workers, and keeps to the faster way.
void jobs_begin_round(Jobs* jobs);
void jobs_end_round(Jobs* jobs);
