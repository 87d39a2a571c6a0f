// The job pool of a page, which has one thread.
#include "base/jobs.h"

Jobs* jobs_create(uint32_t threads)
{
    (void)threads;
    return NULL;
}

void jobs_destroy(Jobs* jobs)
{
    (void)jobs;
}

void jobs_run(Jobs* jobs, uint32_t count, uint32_t grain, JobFunction function, void* context)
{
    (void)jobs, (void)grain;
    if (count)
        function(context, 0, count);
}

uint32_t jobs_get_thread_count(const Jobs* jobs)
{
    (void)jobs;
    return 1;
}

void jobs_begin_round(Jobs* jobs)
{
    (void)jobs;
}

void jobs_end_round(Jobs* jobs)
{
    (void)jobs;
}
