// Streams of random numbers. Each is separate from the others, gives the same numbers for the same
// seed on every platform, and can be saved. They need no backend, and are not fit for secrets.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A stream of random numbers.
typedef uint64_t NatinyRandom;

/// In place of a seed: one that differs from run to run, but not in a replay of the run.
#define NATINY_RANDOM_UNSEEDED (-9223372036854775807)

/// Makes a stream. Seeds that are close together give unrelated numbers.
/// @default seed=NATINY_RANDOM_UNSEEDED
/// @raises
NatinyRandom natiny_random_create(int64_t seed);

/// Frees a stream.
void natiny_random_destroy(NatinyRandom stream);

/// Starts a stream again, as if it had just been made with `seed`.
/// @default seed=NATINY_RANDOM_UNSEEDED
void natiny_random_set_seed(NatinyRandom stream, int64_t seed);

/// Returns a number from `low` up to, but never equal to, `high`.
/// @default low=0 high=1
double natiny_random_number(NatinyRandom stream, double low, double high);

/// Returns a whole number from `low` to `high`, both included and all equally likely.
int64_t natiny_random_integer(NatinyRandom stream, int64_t low, int64_t high);

/// Returns true with a probability from 0 to 1.
/// @default probability=0.5
bool natiny_random_chance(NatinyRandom stream, double probability);

/// Returns a number from a bell curve: about two in three are within `deviation` of `mean`.
/// @default mean=0 deviation=1
double natiny_random_normal(NatinyRandom stream, double mean, double deviation);

/// Picks a place in a list, each as often as its share of the weights. None may be negative, and
/// one must be over 0. Places count from 0 and a failure is -1; in Lua, from 1 and nil.
/// @manual stream: NatinyRandom, weights: number[] -> index: integer?
int natiny_random_pick(NatinyRandom stream, const float* weights, uint32_t count);

/// Puts a list of `count` items of `size` bytes in a random order.
/// @manual stream: NatinyRandom, list: any[]
void natiny_random_shuffle(NatinyRandom stream, void* items, uint32_t count, uint32_t size);

/// Returns where a stream has got to, as a short text for a save. The text lasts until this is next
/// called for the stream, or the stream is destroyed. A failure gives "".
const char* natiny_random_get_state(NatinyRandom stream);

/// Has a stream go on from a state of any stream. Returns false, and leaves it as it was, for a
/// text that did not come from `natiny_random_get_state`.
/// @as state=path
bool natiny_random_set_state(NatinyRandom stream, const char* state);

#ifdef __cplusplus
}
#endif
