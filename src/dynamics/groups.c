// Divides a large tick into groups of whole islands. No constraint leads out of a group, so each
// can go through all of its sub-steps at once: while it is in the cache, and on a thread of its
// own.
//
// The division decides which manifolds share a batch, so it must not depend on the machine.
#include "dynamics/solver.h"

#include <string.h>

/// A group takes islands until it has this many bodies and manifolds. Their blocks then fit a cache
/// of 512 KB, and yet few lanes idle at the ends of the colours.
enum { GROUP_SIZE = 1024 };

/// An entry belongs to whichever of its bodies is awake.
static uint32_t slot_of(const IdSet* awake, const uint32_t bodies[2])
{
    return MIN(awake->places.items[bodies[0]], awake->places.items[bodies[1]]);
}

static void unite(uint32_t* parents, uint32_t a, uint32_t b)
{
    a = island_find_root(parents, a);
    b = island_find_root(parents, b);
    parents[MAX(a, b)] = MIN(a, b);
}

/// Gives each body a parent in its island, in a slot that is no later than its own. A kinematic
/// body joins islands too, as its motion advances with one group's. Joints run as one list, so all
/// that they hold goes with the first body.
static void find_islands(const World* world, uint32_t* parents)
{
    const WorldState* state = &world->state;
    const IdSet* awake = &state->awake;
    const uint32_t* slots = awake->places.items;
    for (uint32_t slot = 0; slot < awake->count; slot++)
        parents[slot] = slot;
    for (size_t i = 0; i < world->scratch->entries.count; i++) {
        const uint32_t* bodies = world->scratch->entries.items[i].bodies;
        if (idset_has(awake, bodies[0]) && idset_has(awake, bodies[1]))
            unite(parents, slots[bodies[0]], slots[bodies[1]]);
    }
    for (uint32_t i = 0; i < state->live_joints.count; i++) {
        const uint32_t* bodies = state->joints.items[state->live_joints.ids.items[i]].bodies;
        for (int side = 0; side < 2; side++)
            if (idset_has(awake, bodies[side]))
                unite(parents, 0, slots[bodies[side]]);
    }
}

/// Turns each body's parent into its group, and counts what the groups hold.
static void fill_groups(const World* world, uint32_t* marks)
{
    Scratch* scratch = world->scratch;
    const IdSet* awake = &world->state.awake;
    uint32_t* sizes = scratch->members.items; // Of the islands, by their roots.
    memset(sizes, 0, awake->count * sizeof *sizes);
    for (uint32_t slot = 0; slot < awake->count; slot++)
        sizes[marks[slot] = marks[marks[slot]]]++;
    for (size_t i = 0; i < scratch->entries.count; i++)
        sizes[marks[slot_of(awake, scratch->entries.items[i].bodies)]]++;

    uint32_t filled = GROUP_SIZE;
    for (uint32_t slot = 0; slot < awake->count; slot++) {
        bool is_root = marks[slot] == slot;
        if (is_root && filled >= GROUP_SIZE) {
            scratch->groups.items[scratch->groups.count++] = (Group){0};
            filled = 0;
        }
        filled += sizes[slot];
        marks[slot] = is_root ? (uint32_t)scratch->groups.count - 1 : marks[marks[slot]];
        scratch->groups.items[marks[slot]].member_count++;
    }
    for (size_t i = 0; i < scratch->entries.count; i++)
        scratch->groups.items[marks[slot_of(awake, scratch->entries.items[i].bodies)]]
            .entry_count++;
}

/// A counting sort of the bodies and of the entries.
static void sort_by_group(const World* world, const uint32_t* marks)
{
    Scratch* scratch = world->scratch;
    const IdSet* awake = &world->state.awake;
    Group* groups = scratch->groups.items;
    uint32_t* members = scratch->members.items;
    Entry* entries = scratch->sorted_entries.items;
    for (size_t i = 0; i < scratch->groups.count; i++) {
        groups[i].members = members += groups[i].member_count;
        groups[i].entries = entries += groups[i].entry_count;
    }
    for (uint32_t slot = awake->count; slot-- > 0;)
        *--groups[marks[slot]].members = slot;
    for (size_t i = scratch->entries.count; i-- > 0;) {
        const Entry* entry = &scratch->entries.items[i];
        *--groups[marks[slot_of(awake, entry->bodies)]].entries = *entry;
    }
}

bool solver_divide(World* world)
{
    Scratch* scratch = world->scratch;
    uint32_t bodies = world->state.awake.count, entries = (uint32_t)scratch->entries.count;
    scratch->groups.count = 0;
    if (!array_reserve(&scratch->groups, (bodies + entries) / GROUP_SIZE + 1) ||
        !array_cover(&scratch->members, bodies))
        return false;

    if (bodies + entries < 2 * GROUP_SIZE) {
        for (uint32_t slot = 0; slot < bodies; slot++)
            scratch->members.items[slot] = slot;
        scratch->groups.items[scratch->groups.count++] =
            (Group){scratch->members.items, scratch->entries.items, bodies, entries};
        return true;
    }
    if (!array_cover(&scratch->sorted_entries, entries + 1))
        return false;
    find_islands(world, scratch->marks.items);
    fill_groups(world, scratch->marks.items);
    sort_by_group(world, scratch->marks.items);
    return true;
}
