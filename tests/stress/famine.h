// Has the engine's allocator fail, in rounds. In round 2N the allocation after N others fails, and
// in round 2N + 1 so does every later one.
#pragma once

#include "base/base.h"

void famine_begin(size_t round);

/// Ends it, and tells whether any allocation failed.
bool famine_end(void);

/// Returns the round to try next. Unless $STRESS_EVERY is set, ever more of the late ones are left
/// out, since most of those fall in a compiler or a parser whose own tests try each.
size_t famine_next(size_t round);
