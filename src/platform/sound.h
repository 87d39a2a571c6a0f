// The system's default sound output, at 48 kHz in stereo floats. It follows the default as that
// changes, and comes back by itself after it was lost. For the main thread.
#pragma once

#include "base/error.h"

enum { SOUND_RATE = 48000 };

/// Writes `frames` pairs of samples. It runs on the device's thread.
typedef void (*SoundFill)(float* samples, size_t frames, void* userdata);

/// With a NULL `fill`, the device plays what sound_push gives it.
bool sound_open(SoundFill fill, void* userdata, Error* error);

/// When it returns, `fill` is not running. Does nothing if nothing is open.
void sound_close(void);

/// Call it every frame, to notice a lost device and to look for a new one. `fill` stops being
/// called, and starts again, only within this call.
void sound_update(void);

/// Whether there is a device at the moment.
bool sound_is_live(void);

/// If not, as in a browser, `fill` runs on the main thread: in sound_update, in the reading of a
/// file, and while the game waits.
bool sound_has_thread(void);

/// Queues frames, unless there is no device or it is far behind.
void sound_push(const float* samples, size_t frames);
