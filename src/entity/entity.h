// The hierarchy of transforms. A model, camera, body or sound source is an entity with a part that
// belongs to its own module.
//
// Nodes lie in one flat array. A world transform is worked out when it is asked for; a change marks
// the subtree stale, stopping where it already is.
#pragma once

#include "base/pool.h"
#include "base/vectors.h"

/// A place in the node array, which an entity keeps for life.
typedef uint32_t EntityIndex;

#define ENTITY_NONE UINT32_MAX

/// Bits that say what happened to an entity.
enum {
    ENTITY_MOVED = 1,   ///< Its own position was set.
    ENTITY_TURNED = 2,  ///< Its own rotation was set.
    ENTITY_CARRIED = 4, ///< It has a new parent, or an ancestor changed.
};

typedef struct {
    const char* name; ///< With its article: "a model".

    /// Frees the part. It must not create or destroy entities.
    void (*destroy)(void* part);

    /// May be NULL. It only takes note: it must not use the hierarchy. ENTITY_CARRIED for an
    /// ancestor comes once, and then not again until the entity's world transform has been asked
    /// for.
    void (*changed)(void* part, unsigned changes);
} EntityClass;

/// Where an entity is in the world.
typedef struct {
    Affine matrix;
    Quat rotation; ///< Its own and its ancestors' together, whatever their scales.
    bool mirrored; ///< Whether their scales turn it inside out.
} Placement;

typedef struct {
    Placement world;
    Vec3 position, scale;
    Quat rotation;
    Vec3 euler; ///< The angles that `rotation` was set from, if `has_euler`.
    bool has_euler;
    bool stale; ///< Whether `world` is out of date. If so, it is for every descendant too.
    EntityIndex parent, first_child, last_child, next_sibling, previous_sibling;
    EntityIndex path; ///< Scratch, for walking down to a stale node.
    const EntityClass* class;
    char* name;
    int64_t user_value;
} Node;

typedef struct {
    Pool pool;   ///< Of the parts.
    Node* nodes; ///< One for each of the pool's slots. Creating an entity may move them.
    size_t capacity;
} Entities;

extern Entities entities;

/// Makes an entity at the origin, with no parent. On failure it logs, and `part` is still the
/// caller's. `part` is not NULL.
Handle entity_create(const EntityClass* class, void* part, const char* function);

/// Destroys an entity and all below it, calling each one's `destroy`.
void entity_destroy(EntityIndex index);

/// Returns a live handle's index; for any other, logs why not and returns ENTITY_NONE.
static inline EntityIndex entity_get(Handle handle, const char* function, int argument)
{
    return pool_get(&entities.pool, handle, function, argument) ? pool_index(&entities.pool, handle)
                                                                : ENTITY_NONE;
}

/// Returns the part of an entity of one class; for any other handle, logs why not and returns NULL.
void* entity_get_part(Handle handle, const EntityClass* class, const char* function, int argument);

/// The same, silently.
void* entity_find_part(Handle handle, const EntityClass* class);

/// The index of a handle that is known to be live.
static inline EntityIndex entity_index(Handle handle)
{
    return pool_index(&entities.pool, handle);
}

/// ENTITY_NONE gives 0.
static inline Handle entity_handle(EntityIndex index)
{
    return index == ENTITY_NONE ? 0 : entities.pool.slots.items[index].handle;
}

/// Steps through `root` and all below it, parents first. Returns ENTITY_NONE after the last. With
/// `descend` false, it passes over what is below `index`.
EntityIndex entity_walk(EntityIndex index, EntityIndex root, bool descend);

/// Call it after writing a node's local transform, with the bits for its class.
void entity_note_change(EntityIndex index, unsigned changes);

/// The slow half of entity_get_world.
void entity_refresh(EntityIndex index);

static inline const Placement* entity_get_world(EntityIndex index)
{
    if (entities.nodes[index].stale)
        entity_refresh(index);
    return &entities.nodes[index].world;
}

/// Puts an entity somewhere in the world without telling its own class, as a simulation does.
void entity_place(EntityIndex index, Vec3 position, Quat rotation);
