// Sleep. Bodies that touch or are jointed form an island, which sleeps and wakes as one.
//
// A sleeping island is a ring of its bodies and is in no list that a tick looks at. Awake islands
// are not kept: they are found by union-find (Tarjan, 1975) on the ticks when any body is sleepy.
#include "dynamics/world.h"

static bool is_moving(const Body* body)
{
    return body->glide.ticks || vec3_squared(body->velocity) + vec3_squared(body->spin) > 0;
}

void dynamics_wake(World* world, uint32_t first)
{
    const Body* start = dynamics_body(world, first);
    if (start->type == BODY_STATIC || (start->type == BODY_KINEMATIC && !is_moving(start)))
        return;
    dynamics_body(world, first)->still_time = 0;
    for (uint32_t index = first; !idset_has(&world->state.awake, index);) {
        Body* body = dynamics_body(world, index);
        idset_add(&world->state.awake, index);
        contact_rouse(world, index, false);
        uint32_t next = body->next_asleep;
        body->still_time = 0;
        body->next_asleep = index;
        index = next;
    }
}

static void put_to_sleep(World* world, uint32_t index)
{
    Body* body = dynamics_body(world, index);
    body->velocity = body->spin = body->force = body->torque = VEC3_NULL;
    body->previous = body->pose;
    idset_remove(&world->state.awake, index);
}

void dynamics_sleep(World* world, uint32_t index)
{
    if (dynamics_body(world, index)->type == BODY_DYNAMIC)
        put_to_sleep(world, index);
}

/// A root is sleepy only while all its island is. A kinematic body that is awake is not sleepy, or
/// is about to stop; either way it keeps what it touches awake without joining islands together.
static void join(World* world, const uint32_t bodies[2])
{
    const IdSet* awake = &world->state.awake;
    if (!idset_has(awake, bodies[0]) || !idset_has(awake, bodies[1]))
        return;
    uint32_t* parents = world->scratch->marks.items;
    uint8_t* outcomes = world->scratch->outcomes.items;
    uint32_t a = island_find_root(parents, awake->places.items[bodies[0]]);
    uint32_t b = island_find_root(parents, awake->places.items[bodies[1]]);
    unsigned both = outcomes[a] & outcomes[b];
    if (both & OUTCOME_DYNAMIC)
        parents[MAX(a, b)] = MIN(a, b);
    if (!(both & OUTCOME_DYNAMIC) || !(both & OUTCOME_SLEEPY)) {
        outcomes[a] &= outcomes[a] & OUTCOME_DYNAMIC ? ~OUTCOME_SLEEPY : ~0;
        outcomes[b] &= outcomes[b] & OUTCOME_DYNAMIC ? ~OUTCOME_SLEEPY : ~0;
    }
}

void island_settle(World* world)
{
    WorldState* state = &world->state;
    Scratch* scratch = world->scratch;
    uint32_t count = (uint32_t)world->moved.count, sleepy = 0;
    for (uint32_t i = 0; i < count; i++) {
        scratch->marks.items[i] = i;
        sleepy |= scratch->outcomes.items[i] & OUTCOME_SLEEPY;
    }
    if (!sleepy)
        return;

    for (size_t i = 0; i < scratch->touches.count; i++)
        if (scratch->touches.items[i].manifold_count)
            join(world, scratch->touches.items[i].bodies);
    for (uint32_t i = 0; i < state->live_joints.count; i++) {
        const Joint* joint = &state->joints.items[state->live_joints.ids.items[i]];
        if (!joint->is_broken)
            join(world, joint->bodies);
    }

    // `moved` still lists the bodies by the slots that they had in the solver.
    for (uint32_t slot = 0; slot < count; slot++) {
        uint32_t root = island_find_root(scratch->marks.items, slot),
                 index = world->moved.items[slot];
        if (!(scratch->outcomes.items[root] & OUTCOME_SLEEPY))
            continue;
        Body* head = dynamics_body(world, world->moved.items[root]);
        dynamics_body(world, index)->next_asleep = head->next_asleep;
        head->next_asleep = index;
        put_to_sleep(world, index);
    }
}
