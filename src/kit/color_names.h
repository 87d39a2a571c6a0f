// Looks up the colours that CSS names.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { COLOR_NAME_SIZE = sizeof "lightgoldenrodyellow" }; ///< Holds the longest.

/// Gives 0xRRGGBB for a name in lower case, or returns false.
bool color_find_name(const char* name, uint32_t* rgb);
