// Issues and retires handles, and explains the bad ones.
#include "base/pool.h"

#include "base/log.h"

#include <inttypes.h>

enum {
    KIND_SHIFT = HANDLE_SLOT_BITS + HANDLE_GENERATION_BITS,
    SLOT_COUNT = 1 << HANDLE_SLOT_BITS,
    LAST_GENERATION = (1 << HANDLE_GENERATION_BITS) - 1,
};

_Static_assert(HANDLE_KIND_END <= 1 << (53 - KIND_SHIFT), "a handle must fit in a double");

static const char* const kind_names[HANDLE_KIND_END] = {
    [HANDLE_RESOURCE] = "a resource",
    [HANDLE_WINDOW] = "a window",
    [HANDLE_IMAGE] = "an image",
    [HANDLE_TEXTURE] = "a texture",
    [HANDLE_FONT] = "a font",
    [HANDLE_SHADER] = "a shader",
    [HANDLE_MATERIAL] = "a material",
    [HANDLE_SURFACE] = "a surface",
    [HANDLE_ENTITY] = "an entity",
    [HANDLE_MESH] = "a mesh",
    [HANDLE_CLIP] = "a clip",
    [HANDLE_JOINT] = "a joint",
    [HANDLE_SNAPSHOT] = "a snapshot",
    [HANDLE_PREFAB] = "a prefab",
    [HANDLE_SHEET] = "a sprite sheet",
    [HANDLE_TILEMAP] = "a tile map",
    [HANDLE_PARTICLES] = "a particle system",
    [HANDLE_TWEEN] = "a tween",
    [HANDLE_TIMER] = "a timer",
    [HANDLE_RANDOM] = "a random stream",
    [HANDLE_TEXT] = "a text",
};

static const Pool* pools[HANDLE_KIND_END];

const Pool* pool_of_kind(HandleKind kind)
{
    static const Pool empty;
    return pools[kind] ? pools[kind] : &empty;
}

const char* pool_name_kind(HandleKind kind)
{
    return kind_names[kind];
}

static uint32_t generation_of(Handle handle)
{
    return (uint32_t)(handle >> HANDLE_SLOT_BITS) & LAST_GENERATION;
}

Handle pool_add(Pool* pool, void* item)
{
    PoolSlot* slot;
    if (pool->first_free) {
        slot = &pool->slots.items[pool->first_free - 1];
        pool->first_free = slot->next_free;
        slot->handle += (Handle)1 << HANDLE_SLOT_BITS;
    } else {
        Handle number = pool->first_slot + pool->slots.count;
        if (number == SLOT_COUNT || !array_reserve(&pool->slots, 1))
            return 0;
        pools[pool->kind] = pool;
        slot = &pool->slots.items[pool->slots.count++];
        slot->handle = (Handle)pool->kind << KIND_SHIFT |
                       (Handle)pool->first_generation << HANDLE_SLOT_BITS | number;
    }
    slot->item = item;
    pool->live++;
    return slot->handle;
}

void* pool_create(Pool* pool, size_t size, Handle* handle)
{
    void* item = memory_zeroed(1, size);
    *handle = item ? pool_add(pool, item) : 0;
    if (*handle)
        return item;
    memory_free(item);
    return NULL;
}

void pool_remove(Pool* pool, Handle handle)
{
    if (!pool_find(pool, handle))
        return;

    uint32_t index = pool_index(pool, handle);
    PoolSlot* slot = &pool->slots.items[index];
    slot->item = NULL;
    pool->live--;
    if (generation_of(handle) < LAST_GENERATION) { // A worn-out slot is never used again.
        slot->next_free = pool->first_free;
        pool->first_free = index + 1;
    }
}

void pool_free(Pool* pool)
{
    for (size_t i = 0; i < pool->slots.count; i++) {
        uint32_t unused = generation_of(pool->slots.items[i].handle) + 1;
        pool->first_generation = MAX(pool->first_generation, unused);
    }
    pool->unused_slot = MAX(pool->unused_slot, pool->first_slot + (uint32_t)pool->slots.count);
    if (pool->first_generation > LAST_GENERATION / 2) { // Few are left: move to fresh slots.
        pool->first_slot = pool->unused_slot;
        pool->first_generation = 0;
    }
    if (pools[pool->kind] == pool)
        pools[pool->kind] = NULL;
    array_free(&pool->slots);
    pool->live = 0;
    pool->first_free = 0;
}

void pool_report(const Pool* pool, Handle handle, const char* function, int argument)
{
    pool_report_as(pool, kind_names[pool->kind], handle, function, argument);
}

void pool_report_as(const Pool* pool, const char* wanted, Handle handle, const char* function,
                    int argument)
{
    Handle kind = handle >> KIND_SHIFT;
    if (kind == pool->kind)
        log_error(function, "argument %d is %s that was destroyed", argument, kind_names[kind]);
    else if (kind > 0 && kind < HANDLE_KIND_END)
        log_error(function, "argument %d is %s, not %s", argument, kind_names[kind], wanted);
    else
        log_error(function, "argument %d is %" PRIu64 ", not %s", argument, handle, wanted);
}

void* pool_next(const Pool* pool, size_t* index)
{
    while (*index < pool->slots.count) {
        void* item = pool->slots.items[(*index)++].item;
        if (item)
            return item;
    }
    return NULL;
}
