// Functions that record what they were given.
#pragma once

#include <stdbool.h>
#include <stdint.h>

/// A handle.
typedef uint64_t NatinyProbe;

/// Constants that lose the module's name.
#define NATINY_PROBE_FAST 7

/// Constants that lose another prefix, and are in two tables.
/// @strip NATINY_SIDE_
/// @also natiny
#define NATINY_SIDE_LEFT (-1) ///< Negative.
#define NATINY_SIDE_RIGHT 0x10

/// A struct with a field of each type.
typedef struct NatinyReading {
    float x, y; ///< Two on a line.
    int offset;
    uint32_t mask;
    NatinyProbe source;
} NatinyReading;

/// A struct whose table may have no other keys.
/// @settings
typedef struct NatinyTuning {
    float gain, pitch;
} NatinyTuning;

/// Takes settings.
void natiny_probe_tune(const NatinyTuning* tuning);

/// Takes one of each plain type.
void natiny_probe_plain(NatinyProbe probe, float a, double b, int c, uint32_t d, bool e,
                        const char* f);

/// Takes a default of each form.
/// @default a=2.5 b=a c=NATINY_PROBE_FAST d=natiny_probe_get_size(probe) e=true f=NULL
void natiny_probe_defaults(NatinyProbe probe, float a, float b, int c, uint32_t d, bool e,
                           const char* f);

/// Returns its argument. Fails for 0.
uint32_t natiny_probe_get_size(NatinyProbe probe);

/// Returns the first `probe` bytes of "a\0bc", or NULL for 0.
/// @length return=natiny_probe_get_size(probe)
const uint8_t* natiny_probe_get_data(NatinyProbe probe);

/// Takes the kinds that @as chooses.
/// @as character=codepoint file=path angle=degrees api=backend
void natiny_probe_kinds(uint32_t character, const char* file, float angle, int api);

/// Takes bytes.
/// @length data=size
void natiny_probe_bytes(const uint8_t* data, uint32_t size);

/// Takes lists, and a value after them.
/// @length pair=2 values=count
/// @default last=9
void natiny_probe_lists(const NatinyProbe* pair, const int32_t* values, uint32_t count, int last);

/// Takes a struct.
void natiny_probe_set(const NatinyReading* reading);

/// Gives a struct as several results, unless `probe` is 0.
/// @out reading
bool natiny_probe_spread(NatinyProbe probe, NatinyReading* reading);

/// Gives a struct as a table, unless `probe` is 0.
/// @out reading
/// @as reading=table
bool natiny_probe_table(NatinyProbe probe, NatinyReading* reading);

/// Gives half a turn, and `number` doubled.
/// @out angle twice
/// @as angle=degrees
void natiny_probe_outputs(int number, float* angle, int* twice);

/// Returns its argument.
/// @as return=optional
NatinyProbe natiny_probe_optional(NatinyProbe probe);

/// Returns its argument. Fails for 0.
/// @raises
NatinyProbe natiny_probe_create(uint32_t size);

/// Begins a scope.
/// @default slot=0
/// @scope natiny_probe_leave
void natiny_probe_enter(NatinyProbe probe, uint32_t slot);

/// Ends a scope.
void natiny_probe_leave(void);

/// Returns what was recorded, and forgets it.
const char* natiny_take_record(void);

/// Returns the engine's latest error, and forgets it.
const char* natiny_take_error(void);
