// Saving and restoring a world. Its state is arrays that refer to each other by index, so a copy of
// them is exact, down to the cached impulses and the shape of the trees.
#include "dynamics/world.h"

#include <string.h>

/// The layout of every ARRAY.
typedef ARRAY(char) AnyArray;

typedef struct {
    size_t offset, item_size;
} Field;

#define FIELD(array)                                                          \
    {                                                                         \
        offsetof(WorldState, array), sizeof *((WorldState*)NULL)->array.items \
    }
#define SET_FIELDS(set)                                                       \
    {offsetof(WorldState, set) + offsetof(IdSet, ids), sizeof(uint32_t)},     \
    {                                                                         \
        offsetof(WorldState, set) + offsetof(IdSet, places), sizeof(uint32_t) \
    }

static const Field fields[] = {
    FIELD(bodies),
    FIELD(shapes),
    FIELD(contacts),
    FIELD(more_manifolds),
    FIELD(joints),
    FIELD(characters),
    FIELD(trees[0].nodes),
    FIELD(trees[1].nodes),
    SET_FIELDS(live_bodies),
    SET_FIELDS(live_shapes),
    SET_FIELDS(live_contacts),
    SET_FIELDS(live_more),
    SET_FIELDS(live_joints),
    SET_FIELDS(live_characters),
    SET_FIELDS(awake),
    SET_FIELDS(put),
    SET_FIELDS(unplaced),
    SET_FIELDS(unpaired),
    SET_FIELDS(active),
};

static AnyArray read_field(const WorldState* state, Field field)
{
    AnyArray array;
    memcpy(&array, (const char*)state + field.offset, sizeof array);
    return array;
}

static void write_field(WorldState* state, Field field, AnyArray array)
{
    memcpy((char*)state + field.offset, &array, sizeof array);
}

/// `to` keeps its own arrays, which have room.
static void copy_state(WorldState* to, const WorldState* from)
{
    WorldState result = *from;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        AnyArray source = read_field(from, fields[i]), target = read_field(to, fields[i]);
        target.count = source.count;
        if (source.count)
            memcpy(target.items, source.items, source.count * fields[i].item_size);
        write_field(&result, fields[i], target);
    }
    *to = result;
}

bool dynamics_save(const World* world, WorldState* saved)
{
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        AnyArray target = read_field(saved, fields[i]);
        size_t count = read_field(&world->state, fields[i]).count;
        if (count > target.capacity &&
            !array_grow((void*)&target.items, &target.capacity, 0, count, fields[i].item_size))
            return false;
        write_field(saved, fields[i], target);
    }
    copy_state(saved, &world->state);
    return true;
}

/// A body never loses a shape, so the same bodies with as many shapes have the same ones.
static bool have_same_things(const WorldState* now, const WorldState* then)
{
    if (now->live_bodies.count != then->live_bodies.count ||
        now->live_shapes.count != then->live_shapes.count ||
        now->live_joints.count != then->live_joints.count)
        return false;
    for (uint32_t i = 0; i < then->live_bodies.count; i++) {
        uint32_t id = then->live_bodies.ids.items[i];
        if (!idset_has(&now->live_bodies, id) ||
            now->bodies.items[id].user != then->bodies.items[id].user)
            return false;
    }
    for (uint32_t i = 0; i < then->live_joints.count; i++) {
        uint32_t id = then->live_joints.ids.items[i];
        if (!idset_has(&now->live_joints, id) ||
            now->joints.items[id].user != then->joints.items[id].user)
            return false;
    }
    return true;
}

bool dynamics_restore(World* world, const WorldState* saved)
{
    if (!have_same_things(&world->state, saved))
        return false;
    copy_state(&world->state, saved); // A world's arrays never shrink.
    return true;
}

void dynamics_free_state(WorldState* saved)
{
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        memory_free(read_field(saved, fields[i]).items);
    *saved = (WorldState){0};
}
