// A world, and its tick from top to bottom.
#include "dynamics/world.h"

#include "base/simd.h"

/// A kinematic body that is put farther away than this many metres a second jumps there. It was
/// surely not meant to knock everything on the way out of the level.
#define MAX_GLIDE_SPEED 30.0F

World* dynamics_create(Jobs* jobs)
{
    World* world = memory_alloc(sizeof *world);
    if (!world)
        return NULL;
    *world = (World){.state.gravity = {0, -9.81F, 0},
                     .state.bounce_threshold = 1,
                     .tick_time = 1.0F / 60,
                     .substeps = 4,
                     .is_wide = simd_has_wide(),
                     .jobs = jobs,
                     .scratch = memory_zeroed(1, sizeof(Scratch))};
    if (world->scratch && body_create(world, 0) == DYNAMICS_GROUND)
        return world;
    dynamics_destroy(world);
    return NULL;
}

static void free_scratch(Scratch* scratch)
{
    array_free(&scratch->touches);
    array_free(&scratch->neighbours);
    array_free(&scratch->marks);
    array_free(&scratch->outcomes);
    array_free(&scratch->entries);
    array_free(&scratch->sorted_entries);
    array_free(&scratch->groups);
    array_free(&scratch->members);
    array_free(&scratch->batches);
    array_free(&scratch->joints);
    array_free(&scratch->motions);
    array_free(&scratch->drives);
    array_free(&scratch->blocks);
    memory_free(scratch);
}

void dynamics_destroy(World* world)
{
    if (!world)
        return;
    for (uint32_t i = 0; i < world->state.live_shapes.count; i++)
        geometry_free(&world_shape(world, world->state.live_shapes.ids.items[i])->geometry);
    dynamics_free_state(&world->state);
    array_free(&world->events);
    array_free(&world->moved);
    if (world->scratch)
        free_scratch(world->scratch);
    memory_free(world);
}

void dynamics_set_gravity(World* world, Vec3 gravity)
{
    WorldState* state = &world->state;
    if (vec3_squared(vec3_sub(gravity, state->gravity)) == 0)
        return;
    state->gravity = gravity;
    for (uint32_t i = 0; i < state->live_bodies.count; i++)
        dynamics_wake(world, state->live_bodies.ids.items[i]);
}

void dynamics_plan_ticks(World* world, uint32_t ticks)
{
    IdSet* put = &world->state.put;
    float rate = 1 / (world->tick_time * (float)ticks);
    for (uint32_t i = 0; i < put->count; i++) {
        Body* body = dynamics_body(world, put->ids.items[i]);
        Pose from = body->glide.target, to = body->pose;
        Vec3 way = vec3_sub(body->center, pose_point(from, body->local_center));
        Vec3 turn = quat_to_turn(quat_multiply(to.rotation, quat_conjugate(from.rotation)));
        bool near = vec3_length(way) * rate <= MAX_GLIDE_SPEED &&
                    vec3_length(turn) * rate <= MAX_GLIDE_SPEED;
        body->glide = (Glide){0};
        if (near && vec3_squared(way) + vec3_squared(turn) > 0) {
            body->glide = (Glide){to, vec3_scale(way, rate), vec3_scale(turn, rate), ticks};
            body_teleport(world, put->ids.items[i], from);
        }
    }
    put->count = 0;
}

/// The last defence against tunnelling, for a body that was sent somewhere unforeseen within the
/// tick: its centre never crosses anything that is not dynamic.
static void hold_back(World* world, uint32_t index)
{
    Body* body = dynamics_body(world, index);
    Vec3 from = pose_point(body->previous, body->local_center), way = vec3_sub(body->center, from);
    Probe probe = {geometry_sphere(0), {from, QUAT_IDENTITY}, body->mask, index};
    Hit hit;
    if (!dynamics_cast(world, &probe, vec3_normalize(way), vec3_length(way), &hit) ||
        dynamics_body(world, hit.body)->type == BODY_DYNAMIC ||
        idset_has(&world->state.awake, hit.body) || joint_connects(world, index, hit.body))
        return;
    float height = vec3_dot(vec3_sub(from, hit.point), hit.normal);
    Vec3 stop =
        vec3_between(hit.point, from, height > body->thickness ? body->thickness / height : 1);
    body->pose.position = vec3_add(body->pose.position, vec3_sub(stop, body->center));
    body_follow_pose(body);
    broad_phase_update(world, index);
}

static void follow_moves(World* world)
{
    const IdSet* awake = &world->state.awake;
    const uint8_t* outcomes = world->scratch->outcomes.items;
    world->moved.count = awake->count;
    for (uint32_t i = 0; i < awake->count; i++) {
        world->moved.items[i] = awake->ids.items[i];
        if (outcomes[i] & OUTCOME_OUTGROWN)
            broad_phase_note(world, dynamics_body(world, awake->ids.items[i]));
    }
    for (uint32_t i = 0; i < awake->count; i++)
        if (outcomes[i] & OUTCOME_FAST)
            hold_back(world, awake->ids.items[i]);
}

/// Makes room for the worst that a tick can need, and for every contact to end after it.
static bool reserve(World* world)
{
    const WorldState* state = &world->state;
    Scratch* scratch = world->scratch;
    size_t bodies = state->live_bodies.count, contacts = state->live_contacts.count;
    scratch->touches.count = 0;
    return array_reserve(&scratch->touches, contacts) && array_cover(&scratch->marks, bodies) &&
           array_cover(&scratch->outcomes, bodies) && array_reserve(&world->moved, bodies) &&
           array_reserve(&world->events, 2 * contacts + state->live_joints.count);
}

static bool run_tick(World* world)
{
    world->moved.count = 0;
    dynamics_plan_ticks(world, 1);
    if (!broad_phase_find_pairs(world) || !reserve(world))
        return false;
    narrow_phase_run(world);
    if (!solver_run(world))
        return false;
    follow_moves(world);
    contact_conclude(world);
    island_settle(world);
    world->state.tick++;
    joint_break_overloaded(world);
    character_move_all(world);
    return true;
}

bool dynamics_step(World* world)
{
    jobs_begin_round(world->jobs);
    bool stepped = run_tick(world);
    jobs_end_round(world->jobs);
    return stepped;
}
