// Entities' lifetimes and their links. Nothing here recurses, so a chain may be of any depth.
#include "entity/entity.h"

#include "base/hooks.h"
#include "base/log.h"
#include "natiny/entity.h"
#include "natiny/pivot.h"

#include <string.h>

Entities entities = {.pool.kind = HANDLE_ENTITY};

static Node* node_at(EntityIndex index)
{
    return &entities.nodes[index];
}

EntityIndex entity_walk(EntityIndex index, EntityIndex root, bool descend)
{
    if (descend && node_at(index)->first_child != ENTITY_NONE)
        return node_at(index)->first_child;
    while (index != root && node_at(index)->next_sibling == ENTITY_NONE)
        index = node_at(index)->parent;
    return index == root ? ENTITY_NONE : node_at(index)->next_sibling;
}

// ---- Links

static void detach(EntityIndex index)
{
    Node* node = node_at(index);
    if (node->parent == ENTITY_NONE)
        return;

    Node* parent = node_at(node->parent);
    bool first = node->previous_sibling == ENTITY_NONE;
    bool last = node->next_sibling == ENTITY_NONE;
    *(first ? &parent->first_child : &node_at(node->previous_sibling)->next_sibling) =
        node->next_sibling;
    *(last ? &parent->last_child : &node_at(node->next_sibling)->previous_sibling) =
        node->previous_sibling;
    node->parent = node->previous_sibling = node->next_sibling = ENTITY_NONE;
}

static void attach(EntityIndex index, EntityIndex parent_index)
{
    Node* node = node_at(index);
    Node* parent = node_at(parent_index);
    node->parent = parent_index;
    node->previous_sibling = parent->last_child;
    *(parent->last_child == ENTITY_NONE ? &parent->first_child
                                        : &node_at(parent->last_child)->next_sibling) = index;
    parent->last_child = index;
}

/// Whether `index` is `root` or below it. The way up can be no longer than the subtree is large, so
/// walking both in step keeps a long chain cheap to build from either end.
static bool is_within(EntityIndex index, EntityIndex root)
{
    for (EntityIndex below = root; index != ENTITY_NONE && below != ENTITY_NONE;
         below = entity_walk(below, root, true)) {
        if (index == root)
            return true;
        index = node_at(index)->parent;
    }
    return false;
}

void natiny_entity_set_parent(NatinyEntity child, NatinyEntity parent)
{
    EntityIndex index = entity_get(child, __func__, 1);
    EntityIndex parent_index =
        parent && index != ENTITY_NONE ? entity_get(parent, __func__, 2) : ENTITY_NONE;
    if (index == ENTITY_NONE || (parent && parent_index == ENTITY_NONE) ||
        node_at(index)->parent == parent_index)
        return;
    if (is_within(parent_index, index)) {
        log_error(__func__, "an entity cannot be put below itself or one of its descendants");
        return;
    }

    detach(index);
    if (parent)
        attach(index, parent_index);
    entity_note_change(index, ENTITY_CARRIED);
}

NatinyEntity natiny_entity_get_parent(NatinyEntity node)
{
    EntityIndex index = entity_get(node, __func__, 1);
    return index == ENTITY_NONE ? 0 : entity_handle(node_at(index)->parent);
}

NatinyEntity natiny_entity_get_first_child(NatinyEntity node)
{
    EntityIndex index = entity_get(node, __func__, 1);
    return index == ENTITY_NONE ? 0 : entity_handle(node_at(index)->first_child);
}

NatinyEntity natiny_entity_get_next_sibling(NatinyEntity node)
{
    EntityIndex index = entity_get(node, __func__, 1);
    return index == ENTITY_NONE ? 0 : entity_handle(node_at(index)->next_sibling);
}

// ---- Lifetimes

static void release(EntityIndex index)
{
    PoolSlot slot = entities.pool.slots.items[index];
    memory_free(node_at(index)->name);
    node_at(index)->class->destroy(slot.item);
    pool_remove(&entities.pool, slot.handle);
}

void entity_destroy(EntityIndex index)
{
    // Leaves go first, so that every `destroy` sees a whole hierarchy.
    for (EntityIndex root = index; index != ENTITY_NONE;) {
        while (node_at(index)->first_child != ENTITY_NONE)
            index = node_at(index)->first_child;
        EntityIndex next = index == root ? ENTITY_NONE : node_at(index)->parent;
        detach(index);
        release(index);
        index = next;
    }
}

static void shut_down(void)
{
    for (EntityIndex index = 0; index < entities.pool.slots.count; index++)
        if (entities.pool.slots.items[index].item)
            entity_destroy(index);
    pool_free(&entities.pool);
    memory_free(entities.nodes);
    entities.nodes = NULL;
    entities.capacity = 0;
}

Handle entity_create(const EntityClass* class, void* part, const char* function)
{
    hooks_set(HOOK_ENTITIES, (Hooks){.shutdown = shut_down});
    size_t count = entities.pool.slots.count;
    bool room = count < entities.capacity ||
                array_grow((void*)&entities.nodes, &entities.capacity, count, 1, sizeof(Node));
    Handle handle = room ? pool_add(&entities.pool, part) : 0;
    if (!handle)
        return log_error(function, "out of memory");

    *node_at(entity_index(handle)) = (Node){
        .world = {AFFINE_IDENTITY, QUAT_IDENTITY},
        .scale = {1, 1, 1},
        .rotation = QUAT_IDENTITY,
        .has_euler = true,
        .parent = ENTITY_NONE,
        .first_child = ENTITY_NONE,
        .last_child = ENTITY_NONE,
        .next_sibling = ENTITY_NONE,
        .previous_sibling = ENTITY_NONE,
        .class = class,
    };
    return handle;
}

void* entity_find_part(Handle handle, const EntityClass* class)
{
    void* part = pool_find(&entities.pool, handle);
    return part && node_at(entity_index(handle))->class == class ? part : NULL;
}

void* entity_get_part(Handle handle, const EntityClass* class, const char* function, int argument)
{
    void* part = entity_find_part(handle, class);
    if (LIKELY(part))
        return part;
    if (pool_find(&entities.pool, handle))
        log_error(function, "argument %d is %s, not %s", argument,
                  node_at(entity_index(handle))->class->name, class->name);
    else
        pool_report_as(&entities.pool, class->name, handle, function, argument);
    return NULL;
}

void natiny_entity_destroy(NatinyEntity node)
{
    EntityIndex index = entity_get(node, __func__, 1);
    if (index != ENTITY_NONE)
        entity_destroy(index);
}

bool natiny_entity_get_alive(NatinyEntity node)
{
    return pool_find(&entities.pool, node) != NULL;
}

// ---- Pivots, which have no part

static void destroy_nothing(void* part)
{
    (void)part;
}

static const EntityClass pivot_class = {"a pivot", destroy_nothing};

NatinyPivot natiny_pivot_create(void)
{
    return entity_create(&pivot_class, &entities, __func__);
}

void natiny_pivot_destroy(NatinyPivot pivot)
{
    if (entity_get_part(pivot, &pivot_class, __func__, 1))
        entity_destroy(entity_index(pivot));
}

// ---- Names and values

void natiny_entity_set_name(NatinyEntity node, const char* name)
{
    EntityIndex index = entity_get(node, __func__, 1);
    if (index == ENTITY_NONE)
        return;
    char* copy = name ? memory_copy(name, strlen(name)) : NULL;
    if (!copy) {
        log_error(__func__, name ? "out of memory" : "the name is NULL");
        return;
    }
    memory_free(node_at(index)->name);
    node_at(index)->name = copy;
}

const char* natiny_entity_get_name(NatinyEntity node)
{
    EntityIndex index = entity_get(node, __func__, 1);
    return index != ENTITY_NONE && node_at(index)->name ? node_at(index)->name : "";
}

NatinyEntity natiny_entity_find(NatinyEntity root, const char* name)
{
    EntityIndex first = entity_get(root, __func__, 1);
    if (!name)
        return log_error(__func__, "the name is NULL");
    for (EntityIndex index = first; index != ENTITY_NONE; index = entity_walk(index, first, true))
        if (node_at(index)->name && strcmp(node_at(index)->name, name) == 0)
            return entity_handle(index);
    return 0;
}

void natiny_entity_set_user_value(NatinyEntity node, int64_t value)
{
    EntityIndex index = entity_get(node, __func__, 1);
    if (index != ENTITY_NONE)
        node_at(index)->user_value = value;
}

int64_t natiny_entity_get_user_value(NatinyEntity node)
{
    EntityIndex index = entity_get(node, __func__, 1);
    return index == ENTITY_NONE ? 0 : node_at(index)->user_value;
}
