// Why a call failed. A call that fails returns its failure value, which is 0, false or NULL, and
// logs one line. The engine keeps that line until the next failure.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Returns the latest failure as "function: cause", or "" if there has been none.
/// Calls that succeed do not reset it. The next failure overwrites the text.
const char* natiny_get_error(void);

/// Forgets the latest failure.
void natiny_clear_error(void);

#ifdef __cplusplus
}
#endif
