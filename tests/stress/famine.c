// Stands between the engine and its allocator, through the linker's --wrap.
#include "famine.h"

#include "base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { UNSKIPPED_ROUNDS = 200 };

static struct {
    atomic_size_t last_success; ///< In the allocator's count of calls.
    atomic_bool lasting;
} famine;

void famine_begin(size_t round)
{
    size_t successes = round / 2;
    famine.last_success = memory_get_stats().calls + successes;
    famine.lasting = round % 2;
    memory_fail_after(successes);
}

bool famine_end(void)
{
    famine.lasting = false;
    memory_fail_after(SIZE_MAX);
    return memory_get_stats().calls > famine.last_success;
}

size_t famine_next(size_t round)
{
    return round + 1 + (getenv("STRESS_EVERY") ? 0 : round / UNSKIPPED_ROUNDS * 4);
}

static void ration(void)
{
    if (famine.lasting && memory_get_stats().calls >= famine.last_success)
        memory_fail_after(0);
}

// NOLINTBEGIN(bugprone-reserved-identifier, bugprone-macro-parentheses)
#define WRAP(name, parameters, arguments) \
    void* __real_##name parameters;       \
    void* __wrap_##name parameters;       \
    void* __wrap_##name parameters        \
    {                                     \
        ration();                         \
        return __real_##name arguments;   \
    }

WRAP(memory_alloc, (size_t size), (size))
WRAP(memory_zeroed, (size_t count, size_t item_size), (count, item_size))
WRAP(memory_resize, (void* block, size_t size), (block, size))
WRAP(memory_copy, (const void* bytes, size_t size), (bytes, size))
// NOLINTEND(bugprone-reserved-identifier, bugprone-macro-parentheses)
