// A hash table from three integers to one. A zeroed GltfTable is empty.
#pragma once

#include "gltf/task.h"

typedef struct {
    uint32_t parts[3];
} GltfKey;

typedef struct {
    GltfKey key;
    uint32_t value; ///< Plus one, so that 0 is an empty slot.
} GltfSlot;

typedef struct {
    GltfSlot* slots;
    size_t count, capacity;
} GltfTable;

/// Returns the key's value, which is `fresh` if the key is new; after any failure, GLTF_NONE.
uint32_t table_find_or_add(GltfTask* task, GltfTable* table, GltfKey key, uint32_t fresh);

void table_free(GltfTable* table);
