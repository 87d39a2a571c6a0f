// The contact solver, with one manifold in each lane. It is compiled once for each width.
//
// It applies sequential impulses (Catto, "Iterative dynamics with temporal coherence", 2005): one
// along the normal at each point, and friction in two directions and about the normal at their
// middle. The directions are fixed for a tick, and separations follow the bodies to first order.
#pragma once

#include "dynamics/lane_algebra.h"
#include "dynamics/solver.h"

enum { BLOCKS_PER_BATCH = BATCH_SIZE / SIMD_WIDTH, BOUNCE_PASSES = 8 };

#define MAX_PUSH_SPEED 3.0F // Metres a second at which an overlap may part.

/// How an impulse in one direction at one place turns the two bodies.
typedef struct {
    LaneVec arm_a, arm_b;   ///< The torque of a unit impulse.
    LaneVec turn_a, turn_b; ///< The spin that it gives.
} Lever;

typedef struct {
    Lever lever;
    Lanes mass, impulse, total;
    Lanes start, separation; ///< At the start of the tick, and now.
    Lanes distance;          ///< From the middle.
    Lanes approach;          ///< The speed of closing at the start of the tick.
} PointLanes;

typedef struct {
    // Writes to a body that is not dynamic go to `discard`, as other threads may be reading it.
    void *read[2][SIMD_WIDTH], *write[2][SIMD_WIDTH];
    Motion discard;
    LaneVec normal, tangents[2];
    LaneVec inverse_mass_a, inverse_mass_b;
    Lever slide[2];
    Lanes slide_mass[3], slide_impulse[2]; ///< The masses are a symmetric 2 by 2 matrix.
    LaneVec twist_a, twist_b;
    Lanes twist_mass, twist_impulse, friction;
    Lanes restitution, pull; ///< `pull` is the acceleration of closing that gravity gives.
    PointLanes points[MANIFOLD_POINTS];
} Block;

_Static_assert(BLOCKS_PER_BATCH * sizeof(Block) <= BATCH_BYTES, "a batch's blocks must fit");

/// Velocities, or displacements.
typedef struct {
    LaneVec linear_a, angular_a, linear_b, angular_b;
} Moves;

SIMD_INLINE Moves read_moves(const Block* block, size_t offset)
{
    const size_t angular = offset + offsetof(Motion, spin);
    return (Moves){lane_vec(lanes_gather(block->read[0], offset)),
                   lane_vec(lanes_gather(block->read[0], angular)),
                   lane_vec(lanes_gather(block->read[1], offset)),
                   lane_vec(lanes_gather(block->read[1], angular))};
}

SIMD_INLINE void write_velocities(Block* block, const Moves* v)
{
    const Lanes zero = {0};
    lanes_scatter(block->write[0], offsetof(Motion, velocity), lane_quad(v->linear_a, zero));
    lanes_scatter(block->write[0], offsetof(Motion, spin), lane_quad(v->angular_a, zero));
    lanes_scatter(block->write[1], offsetof(Motion, velocity), lane_quad(v->linear_b, zero));
    lanes_scatter(block->write[1], offsetof(Motion, spin), lane_quad(v->angular_b, zero));
}

SIMD_INLINE Lanes linear_part(const Moves* v, LaneVec direction)
{
    return lane_dot(lane_sub(v->linear_b, v->linear_a), direction);
}

SIMD_INLINE Lanes angular_part(const Moves* v, const Lever* lever)
{
    return lane_dot(v->angular_b, lever->arm_b) - lane_dot(v->angular_a, lever->arm_a);
}

SIMD_INLINE void apply_linear(Moves* v, const Block* block, LaneVec impulse)
{
    v->linear_a = lane_sub(v->linear_a, lane_times(block->inverse_mass_a, impulse));
    v->linear_b = lane_add(v->linear_b, lane_times(block->inverse_mass_b, impulse));
}

SIMD_INLINE void apply_angular(Moves* v, const LaneVec* turn_a, const LaneVec* turn_b,
                               Lanes impulse)
{
    v->angular_a = lane_sub(v->angular_a, lane_scale(*turn_a, impulse));
    v->angular_b = lane_add(v->angular_b, lane_scale(*turn_b, impulse));
}

/// How much the speed along `second` changes for a unit impulse along `first`, without turning.
SIMD_INLINE Lanes linear_response(const Block* block, LaneVec first, LaneVec second)
{
    return lane_dot(lane_times(lane_add(block->inverse_mass_a, block->inverse_mass_b), first),
                    second);
}

SIMD_INLINE Lanes angular_response(const Lever* first, const Lever* second)
{
    return lane_dot(first->turn_a, second->arm_a) + lane_dot(first->turn_b, second->arm_b);
}

// ---- Preparing

typedef struct {
    LaneQuad center, mass, rotation; ///< With the gravity scale and the friction as fourth parts.
    LaneTensor inertia;
    Lanes restitution;
} BodyLanes;

SIMD_INLINE BodyLanes read_bodies(void* const* bodies)
{
    LaneQuad first = lanes_gather(bodies, offsetof(Body, inverse_inertia.xx));
    LaneQuad second = lanes_gather(bodies, offsetof(Body, inverse_inertia.xz));
    return (BodyLanes){lanes_gather(bodies, offsetof(Body, center)),
                       lanes_gather(bodies, offsetof(Body, inverse_mass)),
                       lanes_gather(bodies, offsetof(Body, pose.rotation)),
                       {first.x, first.y, first.z, first.w, second.x, second.y},
                       second.z};
}

SIMD_INLINE Lever make_lever(const BodyLanes* a, const BodyLanes* b, LaneVec from_a, LaneVec from_b,
                             LaneVec direction)
{
    LaneVec arm_a = lane_cross(from_a, direction), arm_b = lane_cross(from_b, direction);
    return (Lever){arm_a, arm_b, lane_apply(&a->inertia, arm_a), lane_apply(&b->inertia, arm_b)};
}

SIMD_INLINE void prepare_friction(Block* block, const BodyLanes* a, const BodyLanes* b,
                                  LaneVec from_a, LaneVec from_b, LaneQuad impulses)
{
    const Lanes zero = {0};
    LaneVec* tangents = block->tangents;
    tangents[0] = lane_perpendicular(block->normal);
    tangents[1] = lane_cross(block->normal, tangents[0]);
    for (int i = 0; i < 2; i++) {
        block->slide[i] = make_lever(a, b, from_a, from_b, tangents[i]);
        block->slide_impulse[i] = lane_dot(lane_vec(impulses), tangents[i]);
    }

    // Locked axes can make the matrix singular. Scaled to a trace of 1, a little more on its
    // diagonal mends that.
    const Lever* slide = block->slide;
    Lanes xx = linear_response(block, tangents[0], tangents[0]) + angular_response(slide, slide);
    Lanes xy =
        linear_response(block, tangents[0], tangents[1]) + angular_response(slide, slide + 1);
    Lanes yy =
        linear_response(block, tangents[1], tangents[1]) + angular_response(slide + 1, slide + 1);
    Lanes scale = lane_invert(xx + yy, lanes_all(1e-30F));
    xx = xx * scale + 1e-4F;
    xy = xy * scale;
    yy = yy * scale + 1e-4F;
    scale /= xx * yy - xy * xy;
    block->slide_mass[0] = yy * scale;
    block->slide_mass[1] = -xy * scale;
    block->slide_mass[2] = xx * scale;

    block->twist_a = lane_apply(&a->inertia, block->normal);
    block->twist_b = lane_apply(&b->inertia, block->normal);
    block->twist_mass = lane_invert(
        lane_dot(lane_add(block->twist_a, block->twist_b), block->normal), zero + 1e-30F);
    block->twist_impulse = impulses.w;
    block->friction = lanes_sqrt(a->mass.w * b->mass.w);
}

/// A lane with no manifold gets `idle`, which has no points, between two static bodies.
SIMD_INLINE void find_manifolds(const Batch* batch, int first, Manifold* idle, void** manifolds)
{
    for (int lane = 0; lane < SIMD_WIDTH; lane++)
        manifolds[lane] = first + lane < batch->count ? batch->manifolds[first + lane] : idle;
}

SIMD_INLINE BodyLanes link_bodies(const Solver* solver, Block* block, const Batch* batch, int first,
                                  int side)
{
    void* bodies[SIMD_WIDTH];
    for (int lane = 0; lane < SIMD_WIDTH; lane++) {
        uint32_t index =
            first + lane < batch->count ? batch->bodies[side][first + lane] : DYNAMICS_GROUND;
        Body* body = dynamics_body(solver->world, index);
        Motion* motion = solver_motion(solver, index);
        bodies[lane] = body;
        block->read[side][lane] = motion;
        block->write[side][lane] = body->type == BODY_DYNAMIC ? motion : &block->discard;
    }
    return read_bodies(bodies);
}

static inline size_t point_offset(int point, size_t field)
{
    return offsetof(Manifold, points) + (size_t)point * sizeof(ManifoldPoint) + field;
}

SIMD_TARGET static void prepare(const Solver* solver, Block* block, const Batch* batch, int first)
{
    const Lanes zero = {0};
    Manifold idle = {.normal = {0, 1, 0}};
    void* manifolds[SIMD_WIDTH];
    find_manifolds(batch, first, &idle, manifolds);
    BodyLanes a = link_bodies(solver, block, batch, first, 0);
    BodyLanes b = link_bodies(solver, block, batch, first, 1);
    LaneQuad head = lanes_gather(manifolds, offsetof(Manifold, normal));
    LaneVec normal = block->normal = lane_rotate(a.rotation, lane_vec(head));
    block->inverse_mass_a = lane_vec(a.mass);
    block->inverse_mass_b = lane_vec(b.mass);

    Moves v = read_moves(block, offsetof(Motion, velocity));
    Vec3 g = solver->world->state.gravity;
    block->restitution = lanes_max(a.restitution, b.restitution);
    block->pull = (a.center.w - b.center.w) * (normal.x * g.x + normal.y * g.y + normal.z * g.z);
    LaneVec apart = lane_sub(lane_vec(b.center), lane_vec(a.center));
    LaneVec masses = lane_add(block->inverse_mass_a, block->inverse_mass_b);
    Lanes response = linear_response(block, normal, normal);
    Lanes locked = (masses.x + masses.y + masses.z) * 1e-5F + 1e-30F;

    LaneVec places[MANIFOLD_POINTS], middle_a = {0}, middle_b = {0};
    Lanes weights = zero;
    for (int i = 0; i < batch->point_count; i++) {
        PointLanes* point = &block->points[i];
        LaneQuad on_a = lanes_gather(manifolds, point_offset(i, offsetof(ManifoldPoint, on_a)));
        LaneQuad on_b = lanes_gather(manifolds, point_offset(i, offsetof(ManifoldPoint, on_b)));
        LaneVec from_a = lane_rotate(a.rotation, lane_vec(on_a));
        LaneVec from_b = places[i] = lane_rotate(b.rotation, lane_vec(on_b));
        LaneMask used = (LaneMask)head.w > i;
        point->lever = make_lever(&a, &b, from_a, from_b, normal);
        point->mass = lanes_select(
            used, lane_invert(response + angular_response(&point->lever, &point->lever), locked),
            zero);
        point->impulse = on_a.w;
        point->total = zero;
        point->start = point->separation =
            lane_dot(lane_add(apart, lane_sub(from_b, from_a)), normal);
        point->approach = -(linear_part(&v, normal) + angular_part(&v, &point->lever));

        // Friction acts among the points that touch, not those that are only near.
        Lanes far = lanes_max(point->start, zero) * (1 / CONTACT_SLOP);
        Lanes weight = lanes_select(used, 1 / (1 + far * far * far * far), zero);
        middle_a = lane_add_scaled(middle_a, from_a, weight);
        middle_b = lane_add_scaled(middle_b, from_b, weight);
        weights += weight;
    }
    middle_a = lane_scale(middle_a, lane_invert(weights, zero));
    middle_b = lane_scale(middle_b, lane_invert(weights, zero));
    for (int i = 0; i < batch->point_count; i++) {
        LaneVec out = lane_cross(lane_sub(places[i], middle_b), normal);
        block->points[i].distance = lanes_sqrt(lane_dot(out, out));
    }
    prepare_friction(block, &a, &b, middle_a, middle_b,
                     lanes_gather(manifolds, offsetof(Manifold, friction)));
}

// ---- Solving

SIMD_INLINE LaneVec along_tangents(const Block* block, Lanes first, Lanes second)
{
    return lane_add_scaled(lane_scale(block->tangents[0], first), block->tangents[1], second);
}

SIMD_INLINE void warm_start(Block* block, int point_count)
{
    Moves v = read_moves(block, offsetof(Motion, velocity));
    Lanes sum = {0};
    for (int i = 0; i < point_count; i++) {
        const PointLanes* point = &block->points[i];
        apply_angular(&v, &point->lever.turn_a, &point->lever.turn_b, point->impulse);
        sum += point->impulse;
    }
    for (int i = 0; i < 2; i++)
        apply_angular(&v, &block->slide[i].turn_a, &block->slide[i].turn_b,
                      block->slide_impulse[i]);
    apply_angular(&v, &block->twist_a, &block->twist_b, block->twist_impulse);
    LaneVec sliding = along_tangents(block, block->slide_impulse[0], block->slide_impulse[1]);
    apply_linear(&v, block, lane_add_scaled(sliding, block->normal, sum));
    write_velocities(block, &v);
}

/// Coulomb's law: the impulses stay within what the load on the points allows.
SIMD_INLINE void solve_friction(Block* block, Moves* v, Lanes load, Lanes leverage)
{
    Lanes limit = block->friction * leverage;
    Lanes twisting = lane_dot(lane_sub(v->angular_b, v->angular_a), block->normal);
    Lanes twist =
        lanes_max(lanes_min(block->twist_impulse - block->twist_mass * twisting, limit), -limit);
    apply_angular(v, &block->twist_a, &block->twist_b, twist - block->twist_impulse);
    block->twist_impulse = twist;

    Lanes first = linear_part(v, block->tangents[0]) + angular_part(v, &block->slide[0]);
    Lanes second = linear_part(v, block->tangents[1]) + angular_part(v, &block->slide[1]);
    const Lanes* mass = block->slide_mass;
    Lanes wanted[2] = {block->slide_impulse[0] - (mass[0] * first + mass[1] * second),
                       block->slide_impulse[1] - (mass[1] * first + mass[2] * second)};
    Lanes size = lanes_sqrt(wanted[0] * wanted[0] + wanted[1] * wanted[1]);
    Lanes scale = lanes_min(block->friction * load / size, lanes_all(1)); // 1 for 0 / 0.
    Lanes change[2];
    for (int i = 0; i < 2; i++) {
        change[i] = wanted[i] * scale - block->slide_impulse[i];
        block->slide_impulse[i] = wanted[i] * scale;
        apply_angular(v, &block->slide[i].turn_a, &block->slide[i].turn_b, change[i]);
    }
    apply_linear(v, block, along_tangents(block, change[0], change[1]));
}

SIMD_INLINE void update_separations(Block* block, int point_count)
{
    Moves moved = read_moves(block, offsetof(Motion, shift));
    Lanes straight = linear_part(&moved, block->normal);
    for (int i = 0; i < point_count; i++) {
        PointLanes* point = &block->points[i];
        point->separation = point->start + straight + angular_part(&moved, &point->lever);
    }
}

/// One sweep over the points. `sum` is the impulse that the linear velocities are still owed.
SIMD_INLINE void solve_points(const Solver* solver, Block* block, int point_count, bool pushes,
                              Moves* v, Lanes* sum)
{
    const Lanes zero = {0}, one = zero + 1;
    Lanes parting = linear_part(v, block->normal);
    Lanes response = linear_response(block, block->normal, block->normal);
    Lanes softness = lanes_all(1 / (1 + solver->softness.compliance));
    for (int i = 0; i < point_count; i++) {
        // A point that does not touch yet may come as far as the gap lets it.
        PointLanes* point = &block->points[i];
        LaneMask apart = point->separation > 0;
        Lanes push =
            lanes_max(point->separation * solver->softness.bias_rate, zero - MAX_PUSH_SPEED);
        Lanes bias =
            lanes_select(apart, point->separation * (1 / solver->substep), pushes ? push : zero);
        Lanes speed = parting + bias + response * *sum + angular_part(v, &point->lever);
        Lanes impulse = lanes_max(point->impulse - point->mass * speed, zero);
        if (pushes)
            impulse *= lanes_select(apart, one, softness);
        apply_angular(v, &point->lever.turn_a, &point->lever.turn_b, impulse - point->impulse);
        *sum += impulse - point->impulse;
        point->impulse = impulse;
    }
}

SIMD_INLINE void solve(const Solver* solver, Block* block, const Batch* batch, bool pushes)
{
    Moves v = read_moves(block, offsetof(Motion, velocity));
    Lanes sum = {0}, load = {0}, leverage = {0};
    for (int sweep = 0; sweep < batch->sweeps; sweep++)
        solve_points(solver, block, batch->point_count, pushes, &v, &sum);
    apply_linear(&v, block, lane_scale(block->normal, sum));

    if (!pushes) { // Friction against the push makes tall stacks shake.
        for (int i = 0; i < batch->point_count; i++) {
            PointLanes* point = &block->points[i];
            point->total += point->impulse;
            load += point->impulse;
            leverage += point->impulse * point->distance;
        }
        solve_friction(block, &v, load, leverage);
    }
    write_velocities(block, &v);
}

/// Newton's law of restitution, for the points that were hit. Several passes let a face that lands
/// flat leave flat.
SIMD_INLINE void bounce(Block* block, int point_count, float threshold)
{
    const Lanes zero = {0};
    Moves v = read_moves(block, offsetof(Motion, velocity));
    Lanes hit = zero;
    for (int i = 0; i < point_count; i++)
        hit += block->points[i].total;

    // The speed of the impact includes what gravity added on the way.
    Lanes rebounds[MANIFOLD_POINTS];
    LaneMask struck[MANIFOLD_POINTS];
    for (int i = 0; i < point_count; i++) {
        const PointLanes* point = &block->points[i];
        Lanes gained = 2 * block->pull * (point->start - point->separation);
        rebounds[i] = block->restitution *
                      lanes_sqrt(lanes_max(point->approach * point->approach + gained, zero));
        struck[i] = (point->approach > threshold) & (rebounds[i] > 0) &
                    ((point->total > 0) | ((hit > 0) & (point->separation < CONTACT_SLOP)));
    }
    for (int pass = 0; pass < (point_count > 1 ? BOUNCE_PASSES : 1); pass++) {
        for (int i = 0; i < point_count; i++) {
            PointLanes* point = &block->points[i];
            Lanes speed = linear_part(&v, block->normal) + angular_part(&v, &point->lever);
            Lanes change = lanes_max(point->mass * (rebounds[i] - speed), -point->total);
            change = lanes_select(struck[i], change, zero);
            point->total += change;
            apply_angular(&v, &point->lever.turn_a, &point->lever.turn_b, change);
            apply_linear(&v, block, lane_scale(block->normal, change));
        }
    }
    write_velocities(block, &v);
}

SIMD_INLINE void store(const Block* block, const Batch* batch, int first)
{
    Manifold idle;
    void* manifolds[SIMD_WIDTH];
    find_manifolds(batch, first, &idle, manifolds);
    LaneVec sliding = along_tangents(block, block->slide_impulse[0], block->slide_impulse[1]);
    lanes_scatter(manifolds, offsetof(Manifold, friction),
                  lane_quad(sliding, block->twist_impulse));
    for (int lane = 0; lane < SIMD_WIDTH; lane++) {
        ManifoldPoint* points = ((Manifold*)manifolds[lane])->points;
        for (int i = 0; i < batch->point_count; i++) {
            points[i].impulse = block->points[i].impulse[lane];
            points[i].total = block->points[i].total[lane];
        }
    }
}

SIMD_INLINE void run_block(const Solver* solver, Block* block, const Batch* batch, int first)
{
    switch (solver->stage) {
    case STAGE_PREPARE:
        prepare(solver, block, batch, first);
        break;
    case STAGE_WARM_START:
        warm_start(block, batch->point_count);
        break;
    case STAGE_SOLVE:
        solve(solver, block, batch, true);
        break;
    case STAGE_RELAX:
        update_separations(block, batch->point_count);
        solve(solver, block, batch, false);
        break;
    case STAGE_BOUNCE:
        bounce(block, batch->point_count, solver->world->state.bounce_threshold);
        break;
    case STAGE_STORE:
        store(block, batch, first);
        break;
    }
}

/// The manifolds and bodies of a batch lie anywhere in memory.
static void fetch_batch(const Solver* solver, const Batch* batch)
{
    for (int lane = 0; lane < batch->count; lane++) {
        fetch(batch->manifolds[lane], point_offset(batch->point_count, 0));
        for (int side = 0; side < 2 && solver->stage == STAGE_PREPARE; side++)
            fetch(dynamics_body(solver->world, batch->bodies[side][lane]),
                  offsetof(Body, is_sensor));
    }
}

SIMD_TARGET static void run_batches(const Solver* solver, uint32_t first, uint32_t end)
{
    for (size_t i = solver->first_batch + first; i < solver->first_batch + end; i++) {
        const Batch* batch = &solver->batches[i];
        Block* blocks = (Block*)(solver->blocks + i * BATCH_BYTES);
        bool is_last = i + 1 == solver->first_batch + end;
        if (!is_last && (solver->stage == STAGE_PREPARE || solver->stage == STAGE_STORE))
            fetch_batch(solver, batch + 1);
        for (int lane = 0; lane < batch->count; lane += SIMD_WIDTH)
            run_block(solver, &blocks[lane / SIMD_WIDTH], batch, lane);
    }
}
