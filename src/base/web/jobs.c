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
