// One voice's window on a sound that is not decoded whole: a small cache of pages, which one thread
// fills ahead of where another plays. Neither ever waits for the other.
//
// The voice reads by frame number, just as from a decoded sound, so the two play alike.
#pragma once

#include "mixer/sound.h"

/// The most frames that a voice reads behind its position.
enum { STREAM_HISTORY = 512 };

typedef struct Stream Stream;

/// The frames from `start` up to `end` repeat. An `end` of 0 means that nothing does.
typedef struct {
    int64_t start, end;
} Loop;

/// `sound` must outlast it. Returns NULL on failure.
Stream* stream_create(const Sound* sound, Error* error);

/// The way to free a stream, at once or through mixer_retire.
Shared* stream_as_shared(Stream* stream);

/// Whether a page could not be decoded, and was played as silence. For any thread.
bool stream_is_damaged(const Stream* stream);

// ---- For the thread that fills

/// Decodes the page that is needed soonest. False if none is lacking.
bool stream_fill(Stream* stream);

// ---- For the thread that plays

/// Says where the voice is, and where it will go.
void stream_aim(Stream* stream, int64_t frame, Loop loop);

/// Returns the samples from `frame` on, and lowers `*count` to the number of frames there; they
/// stay until stream_release. If they are not ready it returns NULL, or with `decode` decodes them,
/// which is allowed only when no other thread is filling.
const float* stream_hold(Stream* stream, int64_t frame, int64_t* count, bool decode);

void stream_release(Stream* stream);
