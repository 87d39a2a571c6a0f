// Open addressing with linear probing, kept at most half full.
#include "gltf/table.h"

#include <string.h>

static GltfSlot* find_slot(GltfTask* task, const GltfTable* table, GltfKey key)
{
    uint64_t hash = hash_bytes(&key, sizeof key);
    size_t first = (size_t)(hash ^ hash >> 32);
    for (size_t probes = 0;; probes++) {
        GltfSlot* slot = &table->slots[(first + probes) & (table->capacity - 1)];
        if (!slot->value || memcmp(&slot->key, &key, sizeof key) == 0) {
            task_spend(task, probes, 1); // Keys that all collide run out of allowance.
            return slot;
        }
    }
}

static bool grow(GltfTask* task, GltfTable* table)
{
    GltfTable grown = {NULL, table->count, MAX(table->capacity * 2, 64)};
    if (!task_spend(task, grown.capacity - table->capacity, sizeof(GltfSlot)))
        return false;
    grown.slots = memory_zeroed(grown.capacity, sizeof(GltfSlot));
    if (!grown.slots)
        return task_out_of_memory(task);

    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].value)
            *find_slot(task, &grown, table->slots[i].key) = table->slots[i];
    table_free(table);
    *table = grown;
    return true;
}

uint32_t table_find_or_add(GltfTask* task, GltfTable* table, GltfKey key, uint32_t fresh)
{
    if (table->count * 2 >= table->capacity && !grow(task, table))
        return GLTF_NONE;
    GltfSlot* slot = find_slot(task, table, key);
    if (!slot->value) {
        *slot = (GltfSlot){key, fresh + 1};
        table->count++;
    }
    return task->failed ? GLTF_NONE : slot->value - 1;
}

void table_free(GltfTable* table)
{
    memory_free(table->slots);
    *table = (GltfTable){0};
}
