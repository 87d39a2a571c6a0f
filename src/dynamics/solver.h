// What the parts of the solver share during one tick.
#pragma once

#include "dynamics/world.h"

/// Manifolds go through the solver in eights whatever the width of the lanes, so that each one
/// meets exactly the same operations on every machine.
enum { BATCH_SIZE = 8, BATCH_BYTES = 4864 };

enum { COLOURS = 32 }; ///< Manifolds that find none free get one more, which runs serially.

/// An awake body within a tick: one cache line, read four floats at a time.
typedef struct {
    _Alignas(16) Vec3 velocity;
    _Alignas(16) Vec3 spin;
    _Alignas(16) Vec3 shift; ///< How far it has gone in this tick,
    _Alignas(16) Vec3 turn;  ///< and how far round.
} Motion;

/// A manifold on its way to a batch.
typedef struct Entry {
    Manifold* manifold;
    uint32_t bodies[2];
    uint8_t colour, point_count;
    uint8_t cost; ///< One for each number of points, and the last for a blow.
} Entry;

/// Islands that are solved together.
typedef struct Group {
    uint32_t* members; ///< Its bodies' places among the awake.
    Entry* entries;
    uint32_t member_count, entry_count;
    uint32_t first_batch;
    uint32_t colour_starts[COLOURS + 2]; ///< In batches from the first.
} Group;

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
    Motion* motions;      ///< By a body's place among the awake, with one that is still after them.
    const Batch* batches; ///< Of the group that is being run.
    char* blocks;         ///< BATCH_BYTES for each batch.
    float substep;        ///< In seconds.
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

/// Sorts the awake bodies and the entries into groups. The first has every body with a joint.
/// False if memory ran out.
bool solver_divide(World* world);

/// Lists the joints that have an awake body. False if memory ran out.
bool solver_gather_joints(Solver* solver);

/// Takes those joints through the solver's stage.
void solver_run_joints(const Solver* solver);
