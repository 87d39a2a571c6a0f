// What the engine's build of HarfBuzz adds to its interface.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/// Counts HarfBuzz's failed allocations. It carries on after most of them as if the font lacked a
/// table, so a change in this number is the only sign that a result is wrong.
unsigned hb_embedded_count_failures(void);

/// Lets go of the tables that HarfBuzz shares between its objects. Objects that use them keep them
/// alive, and they are made again when next needed.
void hb_embedded_release_shared(void);

#ifdef __cplusplus
}
#endif
