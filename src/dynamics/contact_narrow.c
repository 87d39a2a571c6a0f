// The contact solver on the four lanes that every machine has.
#include "dynamics/contact_lanes.h"

void solver_run_narrow(void* solver, uint32_t first, uint32_t end)
{
    run_batches(solver, first, end);
}
