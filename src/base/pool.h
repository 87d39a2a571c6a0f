// Handles, and the pools that turn them into objects.
//
// A handle holds a kind, a generation and a slot in 53 bits, so a double holds it exactly. No value
// is ever issued twice, not even after its pool was emptied, so a stale handle never resolves.
#pragma once

#include "base/array.h"

typedef uint64_t Handle;

typedef enum {
    HANDLE_RESOURCE = 1,
    HANDLE_WINDOW,
    HANDLE_IMAGE,
    HANDLE_TEXTURE,
    HANDLE_FONT,
    HANDLE_SHADER,
    HANDLE_MATERIAL,
    HANDLE_SURFACE,
    HANDLE_ENTITY,
    HANDLE_MESH,
    HANDLE_CLIP,
    HANDLE_JOINT,
    HANDLE_SNAPSHOT,
    HANDLE_PREFAB,
    HANDLE_SHEET,
    HANDLE_TILEMAP,
    HANDLE_PARTICLES,
    HANDLE_TWEEN,
    HANDLE_TIMER,
    HANDLE_RANDOM,
    HANDLE_TEXT,
    HANDLE_KIND_END,
} HandleKind;

enum { HANDLE_SLOT_BITS = 24, HANDLE_GENERATION_BITS = 24 };

typedef struct {
    Handle handle; ///< The latest one issued for this slot.
    void* item;    ///< NULL while the slot is free.
    uint32_t next_free;
} PoolSlot;

/// Start one as `{.kind = HANDLE_...}`. It holds pointers; the objects belong to the caller.
typedef struct {
    HandleKind kind;
    ARRAY(PoolSlot) slots;
    size_t live;
    uint32_t first_free;       ///< An index plus one; 0 ends the list.
    uint32_t first_slot;       ///< The slot number in handles to slots.items[0].
    uint32_t unused_slot;      ///< No slot number from here on was issued before the last free.
    uint32_t first_generation; ///< Older generations were issued before the pool was last freed.
} Pool;

/// Returns a new handle to `item`, or 0 if memory ran out.
Handle pool_add(Pool* pool, void* item);

/// Returns a zeroed object for memory_free, and a new handle to it; or NULL and 0.
void* pool_create(Pool* pool, size_t size, Handle* handle);

/// Makes a handle stale. Does nothing if it already is.
void pool_remove(Pool* pool, Handle handle);

/// Makes every handle stale and releases the pool's memory. The pool can be used again.
void pool_free(Pool* pool);

/// Logs why `handle`, given as argument number `argument` of `function`, is not in the pool.
COLD void pool_report(const Pool* pool, Handle handle, const char* function, int argument);

/// The same, for a pool of many things of which only `wanted`, such as "a model", would do.
COLD void pool_report_as(const Pool* pool, const char* wanted, Handle handle, const char* function,
                         int argument);

/// Returns the pool that issues a kind's handles, which is an empty one before the first of them.
const Pool* pool_of_kind(HandleKind kind);

/// Returns a kind's name with its article, such as "a texture".
const char* pool_name_kind(HandleKind kind);

static inline HandleKind handle_get_kind(Handle handle)
{
    return (HandleKind)(handle >> (HANDLE_SLOT_BITS + HANDLE_GENERATION_BITS) & 31);
}

static inline uint32_t pool_index(const Pool* pool, Handle handle)
{
    return ((uint32_t)handle & ((1U << HANDLE_SLOT_BITS) - 1)) - pool->first_slot;
}

/// Returns a handle's object, or NULL, silently.
static inline void* pool_find(const Pool* pool, Handle handle)
{
    uint32_t index = pool_index(pool, handle);
    bool issued = index < pool->slots.count && pool->slots.items[index].handle == handle;
    return issued ? pool->slots.items[index].item : NULL;
}

/// Returns a handle's object, or logs what is wrong with the handle and returns NULL.
static inline void* pool_get(const Pool* pool, Handle handle, const char* function, int argument)
{
    void* item = pool_find(pool, handle);
    if (UNLIKELY(!item))
        pool_report(pool, handle, function, argument);
    return item;
}

/// Returns the next object from slot `*index` on, and steps past it; NULL after the last.
void* pool_next(const Pool* pool, size_t* index);

// NOLINTBEGIN(bugprone-macro-parentheses): a declaration cannot have them.
/// Visits each object. The body may add and remove objects; `break` does not leave the loop early.
#define POOL_EACH(Type, name, pool)                                    \
    for (size_t name##_index = 0; name##_index < (pool)->slots.count;) \
        for (Type* name = pool_next(pool, &name##_index); name; name = NULL)
// NOLINTEND(bugprone-macro-parentheses)
