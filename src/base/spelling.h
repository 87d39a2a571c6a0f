// How alike two names are, for messages that suggest the right one.
#pragma once

#include "base/base.h"

enum { SPELLING_LONGEST = 48 }; ///< The bytes of a name that count.

/// Counts the bytes to add, drop, replace or swap to make one name of the other, ignoring case.
uint32_t spelling_distance(const char* a, const char* b);
