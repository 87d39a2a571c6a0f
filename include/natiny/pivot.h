// Pivots: entities that are only a place, for grouping others or giving them a point to turn about.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Makes a pivot at the origin. Returns 0 on failure. Lua can give it a parent as well.
/// @manual parent?: NatinyEntity -> NatinyPivot
/// @raises
NatinyPivot natiny_pivot_create(void);

/// Destroys a pivot and everything below it.
void natiny_pivot_destroy(NatinyPivot pivot);

#ifdef __cplusplus
}
#endif
