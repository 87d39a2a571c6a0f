// Moves the awake bodies through one tick in sub-steps, with one pass over the constraints and one
// of relaxation in each (Macklin et al., "Small steps in physics simulation", 2019).
//
// Manifolds are coloured so that no two of a colour share a dynamic body. Those of one colour can
// then run in any order, on any lanes and threads, with the same result.
#include "dynamics/solver.h"

#include <string.h>

enum {
    COSTS = MANIFOLD_POINTS + 1,
    /// A load is shared out among the points over many ticks, but a blow must be at once, or a box
    /// that lands flat would leave spinning.
    SWEEPS_FOR_A_BLOW = 8,
    BODY_GRAIN = 96,
    CHEAP_BODY_GRAIN = 1024,
    BATCH_GRAIN = 16, ///< Fewer take less time than moving their bodies to another core.
};

/// The springs' frequency, as a part of the rate of sub-steps. At 0.25 a pyramid of 30 rows never
/// stops shaking, and at 0.18 a tower of 20 buckles.
#define STIFFNESS 0.21F

#define DAMPING 2         // Times critical. More of it needs more passes than a tick has.
#define SLEEP_SPEED 0.04F // Metres a second, under which every point of a body must stay
#define SLEEP_TIME 0.5F   // for this many seconds.

/// What forces and damping do to a body in each sub-step.
typedef struct {
    _Alignas(16) Vec3 push;
    float keep;
    Vec3 twist;
    float keep_spin;
} Drive;

typedef struct {
    Solver solver;
    Drive* drives;
    const Group* group;
    Jobs* jobs; ///< What may share the work within that group.
    bool is_bouncy;
} Tick;

static void* align_to_line(const Bytes* bytes)
{
    return bytes->items + (-(uintptr_t)bytes->items & (CACHE_LINE - 1));
}

static Softness soften(float substep)
{
    float angle = 2 * DYNAMICS_PI * STIFFNESS; // Of the spring's swing in one sub-step.
    return (Softness){angle / (2 * DAMPING + angle) / substep, 1 / (angle * (2 * DAMPING + angle))};
}

// ---- Colouring

static uint8_t choose_colour(const World* world, const uint32_t bodies[2])
{
    const IdSet* awake = &world->state.awake;
    uint32_t spare[2] = {0, 0}, *used[2];
    for (int side = 0; side < 2; side++) {
        uint32_t slot = awake->places.items[bodies[side]];
        bool moves = slot < awake->count && world->scratch->outcomes.items[slot] & OUTCOME_DYNAMIC;
        used[side] = moves ? &world->scratch->marks.items[slot] : &spare[side];
    }
    uint32_t free = ~(*used[0] | *used[1]), lowest = free & (0 - free);
    *used[0] |= lowest;
    *used[1] |= lowest;
    return free ? (uint8_t)__builtin_ctz(free) : COLOURS;
}

static bool list_entries(Tick* tick)
{
    World* world = tick->solver.world;
    Scratch* scratch = world->scratch;
    const IdSet* awake = &world->state.awake;
    memset(scratch->marks.items, 0, awake->count * sizeof(uint32_t));
    scratch->entries.count = 0;
    for (size_t i = 0; i < scratch->touches.count; i++) {
        const Touch* touch = &scratch->touches.items[i];
        if (!touch->manifold_count ||
            (!idset_has(awake, touch->bodies[0]) && !idset_has(awake, touch->bodies[1])))
            continue;
        if (!array_reserve(&scratch->entries, MAX_PATCHES))
            return false;
        tick->is_bouncy |= (touch->flags & TOUCH_BOUNCY) != 0;
        for (int k = 0; k < touch->manifold_count; k++) {
            Manifold* manifold = world_manifold(world, world_contact(world, touch->contact), k);
            uint8_t points = k ? (uint8_t)manifold->count : touch->first_count;
            scratch->entries.items[scratch->entries.count++] =
                (Entry){manifold,
                        {touch->bodies[0], touch->bodies[1]},
                        choose_colour(world, touch->bodies),
                        points,
                        touch->flags & TOUCH_STRUCK ? COSTS - 1 : points - 1};
        }
    }
    return true;
}

static uint32_t count_batches(const Group* group)
{
    return group->colour_starts[COLOURS + 1];
}

/// A counting sort by colour and then by cost, so that few lanes idle.
static bool make_batches(Scratch* scratch, Group* group)
{
    uint32_t places[COLOURS + 1][COSTS] = {0};
    for (size_t i = 0; i < group->entry_count; i++) {
        const Entry* entry = &group->entries[i];
        places[entry->colour][entry->cost] += entry->colour == COLOURS ? BATCH_SIZE : 1;
    }
    uint32_t lanes = 0;
    for (int colour = 0; colour <= COLOURS; colour++) {
        for (int cost = 0; cost < COSTS; cost++) {
            uint32_t count = places[colour][cost];
            places[colour][cost] = lanes;
            lanes += count;
        }
        lanes = (uint32_t)align_up(lanes, BATCH_SIZE);
        group->colour_starts[colour + 1] = lanes / BATCH_SIZE;
    }
    if (!array_reserve(&scratch->batches, count_batches(group) + 1))
        return false;
    group->first_batch = (uint32_t)scratch->batches.count;
    scratch->batches.count += count_batches(group);

    Batch* batches = scratch->batches.items + group->first_batch;
    for (size_t i = 0; i < count_batches(group); i++)
        batches[i] = (Batch){.sweeps = 1};
    for (size_t i = 0; i < group->entry_count; i++) {
        const Entry* entry = &group->entries[i];
        uint32_t* place = &places[entry->colour][entry->cost];
        Batch* batch = &batches[*place / BATCH_SIZE];
        uint32_t lane = *place % BATCH_SIZE;
        *place += entry->colour == COLOURS ? BATCH_SIZE : 1;
        batch->manifolds[lane] = entry->manifold;
        batch->bodies[0][lane] = entry->bodies[0];
        batch->bodies[1][lane] = entry->bodies[1];
        batch->point_count = MAX(batch->point_count, entry->point_count);
        batch->sweeps = entry->cost == COSTS - 1 ? SWEEPS_FOR_A_BLOW : batch->sweeps;
        batch->count++;
    }
    return true;
}

static bool batch_groups(Solver* solver)
{
    Scratch* scratch = solver->world->scratch;
    scratch->batches.count = 0;
    for (size_t i = 0; i < scratch->groups.count; i++)
        if (!make_batches(scratch, &scratch->groups.items[i]))
            return false;
    if (!array_cover(&scratch->blocks, scratch->batches.count * BATCH_BYTES + CACHE_LINE))
        return false;
    solver->blocks = align_to_line(&scratch->blocks);
    return true;
}

// ---- Bodies

static Body* awake_body(const World* world, uint32_t slot)
{
    return dynamics_body(world, world->state.awake.ids.items[slot]);
}

static void begin_bodies(void* context, uint32_t first, uint32_t end)
{
    const Tick* tick = context;
    const World* world = tick->solver.world;
    float h = tick->solver.substep;
    for (uint32_t i = first; i < end; i++) {
        Body* body = awake_body(world, i);
        bool dynamic = body->type == BODY_DYNAMIC;
        world->scratch->outcomes.items[i] = dynamic ? OUTCOME_DYNAMIC : 0;
        tick->solver.motions[i] = (Motion){vec3_add(body->velocity, body->glide.velocity),
                                           vec3_add(body->spin, body->glide.spin)};
        tick->drives[i] = (Drive){.keep = 1, .keep_spin = 1};
        if (!dynamic)
            continue;
        body->falling = body->gravity_scale;
        Vec3 force = vec3_add_scaled(body->force, world->state.gravity, body->falling * body->mass);
        tick->drives[i] = (Drive){vec3_scale(vec3_times(force, body->inverse_mass), h),
                                  1 / (1 + h * body->linear_damping),
                                  vec3_scale(tensor_apply(&body->inverse_inertia, body->torque), h),
                                  1 / (1 + h * body->angular_damping)};
    }
}

static void accelerate(void* context, uint32_t first, uint32_t end)
{
    const Tick* tick = context;
    for (uint32_t i = first; i < end; i++) {
        uint32_t slot = tick->group->members[i];
        Motion* motion = &tick->solver.motions[slot];
        const Drive* drive = &tick->drives[slot];
        motion->velocity = vec3_add_scaled(drive->push, motion->velocity, drive->keep);
        motion->spin = vec3_add_scaled(drive->twist, motion->spin, drive->keep_spin);
    }
}

static void advance(void* context, uint32_t first, uint32_t end)
{
    const Tick* tick = context;
    float h = tick->solver.substep, max_spin = DYNAMICS_PI / tick->solver.world->tick_time;
    for (uint32_t i = first; i < end; i++) {
        Motion* motion = &tick->solver.motions[tick->group->members[i]];
        motion->velocity = vec3_limit(motion->velocity, DYNAMICS_MAX_SPEED);
        motion->spin = vec3_limit(motion->spin, max_spin);
        motion->shift = vec3_add_scaled(motion->shift, motion->velocity, h);
        motion->turn = vec3_add_scaled(motion->turn, motion->spin, h);
    }
}

static unsigned finish_kinematic(Body* body)
{
    bool coasts = vec3_squared(body->velocity) + vec3_squared(body->spin) > 0;
    if (body->glide.ticks && --body->glide.ticks == 0) {
        body->pose = coasts ? body->pose : body->glide.target;
        body->glide = (Glide){0};
    }
    return coasts || body->glide.ticks ? 0 : OUTCOME_SLEEPY;
}

static unsigned finish_dynamic(Body* body, const Motion* motion, float tick_time)
{
    body->velocity = motion->velocity;
    body->spin = motion->spin;
    body->force = body->torque = VEC3_NULL;

    // Being pushed out of an overlap moves a body without giving it speed.
    float way = vec3_length(motion->shift);
    float speed = vec3_length(motion->velocity) + vec3_length(motion->spin) * body->radius;
    bool still = speed < SLEEP_SPEED && way < SLEEP_SPEED * tick_time && !body->is_sleepless;
    body->still_time = still ? body->still_time + tick_time : 0;
    return OUTCOME_DYNAMIC | (body->still_time > SLEEP_TIME ? OUTCOME_SLEEPY : 0) |
           (way > body->thickness && !body->is_sensor ? OUTCOME_FAST : 0);
}

static void finish_bodies(void* context, uint32_t first, uint32_t end)
{
    const Tick* tick = context;
    const World* world = tick->solver.world;
    for (uint32_t i = first; i < end; i++) {
        Body* body = awake_body(world, i);
        Motion* motion = &tick->solver.motions[i];
        if (!isfinite(vec3_squared(motion->velocity) + vec3_squared(motion->spin) +
                      vec3_squared(motion->shift) + vec3_squared(motion->turn)))
            *motion = (Motion){0}; // Forces beyond a float's range stop a body and no more.

        body->previous = body->pose;
        Pose* pose = &body->pose;
        Vec3 lever = quat_rotate(pose->rotation, body->local_center);
        if (vec3_squared(motion->turn) > 0)
            pose->rotation = quat_advance(pose->rotation, motion->turn);
        lever = vec3_sub(lever, quat_rotate(pose->rotation, body->local_center));
        pose->position = vec3_add(pose->position, vec3_add(motion->shift, lever));

        unsigned outcome = body->type == BODY_DYNAMIC
                               ? finish_dynamic(body, motion, world->tick_time)
                               : finish_kinematic(body);
        body_follow_pose(body);
        outcome |= broad_phase_measure(world, body) ? OUTCOME_OUTGROWN : 0;
        world->scratch->outcomes.items[i] = (uint8_t)outcome;
    }
}

// ---- The stages in order

static bool has_joints(const Scratch* scratch, const Group* group)
{
    return scratch->joints.count && group == scratch->groups.items;
}

static void run_stage(Tick* tick, Stage stage)
{
    Solver* solver = &tick->solver;
    const World* world = solver->world;
    JobFunction job = world->is_wide ? solver_run_wide : solver_run_narrow;
    const uint32_t* starts = tick->group->colour_starts;
    solver->stage = stage;
    if (has_joints(world->scratch, tick->group))
        solver_run_joints(solver);

    if (stage == STAGE_PREPARE || stage == STAGE_STORE) { // They leave the bodies alone.
        solver->first_batch = 0;
        jobs_run(tick->jobs, starts[COLOURS + 1], BATCH_GRAIN, job, solver);
        return;
    }
    for (int colour = 0; starts[colour] < starts[COLOURS + 1]; colour++) {
        solver->first_batch = starts[colour];
        jobs_run(colour < COLOURS ? tick->jobs : NULL, starts[colour + 1] - starts[colour],
                 BATCH_GRAIN, job, solver);
    }
}

static void run_group(Tick* tick, const Group* group)
{
    const World* world = tick->solver.world;
    tick->group = group;
    tick->solver.batches = world->scratch->batches.items + group->first_batch;
    run_stage(tick, STAGE_PREPARE);
    for (int substep = 0; substep < world->substeps; substep++) {
        jobs_run(tick->jobs, group->member_count, CHEAP_BODY_GRAIN, accelerate, tick);
        run_stage(tick, STAGE_WARM_START);
        run_stage(tick, STAGE_SOLVE);
        jobs_run(tick->jobs, group->member_count, CHEAP_BODY_GRAIN, advance, tick);
        run_stage(tick, STAGE_RELAX);
    }
    if (tick->is_bouncy)
        run_stage(tick, STAGE_BOUNCE);
    run_stage(tick, STAGE_STORE);
}

/// Whether a group must have the threads to itself: it is over half of one's share, or has the
/// joints, which write even to bodies that are still.
static bool runs_alone(const World* world, const Group* group)
{
    const Scratch* scratch = world->scratch;
    size_t shares = (size_t)2 * jobs_get_thread_count(world->jobs);
    return count_batches(group) * shares >= scratch->batches.count || has_joints(scratch, group);
}

/// Each group uses the same blocks as the one before it, which are in the cache.
static void run_small_groups(void* context, uint32_t first, uint32_t end)
{
    Tick tick = *(const Tick*)context;
    const World* world = tick.solver.world;
    const Group* groups = world->scratch->groups.items;
    tick.jobs = NULL;
    tick.solver.blocks += (size_t)groups[first].first_batch * BATCH_BYTES;
    for (uint32_t i = first; i < end; i++)
        if (!runs_alone(world, &groups[i]))
            run_group(&tick, &groups[i]);
}

bool solver_run(World* world)
{
    Scratch* scratch = world->scratch;
    uint32_t count = world->state.awake.count;
    if (!count)
        return true;
    if (!array_cover(&scratch->motions, (count + 1) * sizeof(Motion) + CACHE_LINE) ||
        !array_cover(&scratch->drives, count * sizeof(Drive) + CACHE_LINE))
        return false;

    float h = world->tick_time / (float)world->substeps;
    Tick tick = {{world, align_to_line(&scratch->motions), .substep = h, .softness = soften(h)},
                 align_to_line(&scratch->drives),
                 .jobs = world->jobs};
    tick.solver.motions[count] = (Motion){0};
    jobs_run(world->jobs, count, BODY_GRAIN, begin_bodies, &tick);
    if (!list_entries(&tick) || !solver_divide(world) || !batch_groups(&tick.solver) ||
        !solver_gather_joints(&tick.solver))
        return false;

    for (size_t i = 0; i < scratch->groups.count; i++)
        if (runs_alone(world, &scratch->groups.items[i]))
            run_group(&tick, &scratch->groups.items[i]);
    jobs_run(world->jobs, (uint32_t)scratch->groups.count, 1, run_small_groups, &tick);
    jobs_run(world->jobs, count, BODY_GRAIN, finish_bodies, &tick);
    return true;
}
