// Record and replay. Whatever a game learns from outside itself passes through here: it is written
// down under NATINY_RECORD, and replaced by what was written under NATINY_REPLAY. A run lasts as
// long as its process, through any number of shutdowns. For the main thread only.
#pragma once

#include "platform/recording.h"

/// Opens the files that the environment names, unless they are open. Every other function here does
/// that too if need be, but leaves a failure for this one to report.
bool journal_start(Error* error);

/// Ends the run and frees everything. The next use starts another.
void journal_stop(void);

bool journal_is_replaying(void);

/// Whether the run is being recorded or replayed.
bool journal_is_active(void);

/// The run's random seed: a replay's, or NATINY_SEED, or 0 under NATINY_FIXED_DT, or else a new
/// one.
uint64_t journal_get_seed(void);

/// Opens a frame. Returns false when a replay has none left.
bool journal_begin_frame(void);

/// Passes on the frame's dt, after its input, and hands all that was recorded so far to the system,
/// so that it outlasts a crash in this frame.
double journal_commit_frame(double dt);

void journal_flush(void);

/// Passes on a value that has no padding. It takes no room in the file if it equals `usual`, which
/// is also what a replay gives when it knows no better. A replayed value may be any bytes at all.
void journal_observe(NoteTopic topic, void* value, const void* usual, size_t size);

/// The same for bytes that are usually none.
void journal_observe_bytes(NoteTopic topic, Buffer* bytes);

/// The same for how many pieces of work have finished, which is usually none. In a replay, wait for
/// all of them first: the result is never more than `count`.
size_t journal_observe_count(NoteTopic topic, size_t count);

/// The same for something that usually succeeds.
bool journal_observe_success(NoteTopic topic, bool succeeded);

// What a run destroys, it must keep first, because a replay needs it from its very start.

/// Records the value that `key` has had until now. No key may be the start of another.
void journal_keep(const Buffer* key, const Buffer* value);

/// Whether this run, recorded or replayed, has come to the journal_keep of a key.
bool journal_has_kept(const Buffer* key);

/// In a replay, finds the value that the recorded run kept for a key, at any time.
bool journal_foresee(const Buffer* key, Note* value);
