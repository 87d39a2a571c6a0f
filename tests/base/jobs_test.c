// The job pool does each item once, however many threads there are.
#include "base/jobs.h"
#include "support/test.h"

enum { MOST_ITEMS = 500 };

static void count_visits(void* context, uint32_t first, uint32_t end)
{
    for (uint32_t i = first; i < end; i++)
        ((int*)context)[i]++;
}

TEST(each_item_is_done_once)
{
    const uint32_t threads[] = {0, 1, 2, 7, 1000};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        Jobs* jobs = jobs_create(threads[i]);
        for (int round = 0; round < 1000; round++) {
            int visits[MOST_ITEMS] = {0};
            uint32_t count = random_below(&seed, MOST_ITEMS);
            jobs_begin_round(jobs);
            jobs_run(jobs, count, 1 + random_below(&seed, 40), count_visits, visits);
            jobs_end_round(jobs);
            for (uint32_t k = 0; k < MOST_ITEMS; k++)
                assert_int_equal(visits[k], k < count);
        }
        jobs_destroy(jobs);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_item_is_done_once)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
