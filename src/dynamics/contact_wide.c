// The contact solver on the eight lanes of AVX2.
#define SIMD_WIDE
#include "dynamics/contact_lanes.h"

void solver_run_wide(void* solver, uint32_t first, uint32_t end)
{
    run_batches(solver, first, end);
}
