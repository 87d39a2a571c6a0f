// What the parts of the solver share during one tick.
#pragma once

#include "dynamics/world.h"

/// Manifolds go through the solver in eights whatever the width of the lanes, so that each one
/// meets exactly the same operations on every machine.
enum { BATCH_SIZE = 8, BATCH_BYTES = 4864 };

/// An awake body within a tick: one cache line, read four floats at a time.
typedef struct {
    _Alignas(16) Vec3 velocity;
    _Alignas(16) Vec3 spin;
    _Alignas(16) Vec3 shift; ///< How far it has gone in this tick,
    _Alignas(16) Vec3 turn;  ///< and how far round.
} Motion;

/// Manifolds of which no two share a dynamic body.
typedef struct Batch {
    Manifold* manifolds[BATCH_SIZE];
    uint32_t bodies[2][BATCH_SIZE];
    int count;
    int point_count; ///< The most that any has.
    int sweeps;      ///< Over the points, in each pass.
} Batch;

/// A constraint as a stiff, damped spring (Catto, "Soft constraints", 2011).
typedef struct {
    float bias_rate;  ///< The speed of correction for each unit of error.
    float compliance; ///< Relative to the inverse of the mass that the constraint feels.
} Softness;

typedef enum {
    STAGE_PREPARE,
    STAGE_WARM_START,
    STAGE_SOLVE, ///< Also pushes overlaps apart.
    STAGE_RELAX, ///< Takes back the speed that pushing added.
    STAGE_BOUNCE,
    STAGE_STORE,
} Stage;

typedef struct {
    World* world;
    Motion* motions; ///< By a body's place among the awake, with one that is still after them.
    char* blocks;    ///< BATCH_BYTES for each batch.
    float substep;   ///< In seconds.
    Softness softness;
    Stage stage;
    uint32_t first_batch; ///< Of the colour that is being run.
} Solver;

static inline Motion* solver_motion(const Solver* solver, uint32_t body)
{
    const IdSet* awake = &solver->world->state.awake;
    return &solver->motions[MIN(awake->places.items[body], awake->count)];
}

/// Jobs that take batches through the solver's stage, on four lanes and on eight.
void solver_run_narrow(void* solver, uint32_t first, uint32_t end);
void solver_run_wide(void* solver, uint32_t first, uint32_t end);

/// Lists the joints that have an awake body. False if memory ran out.
bool solver_gather_joints(Solver* solver);

/// Takes those joints through the solver's stage.
void solver_run_joints(const Solver* solver);
