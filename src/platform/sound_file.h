// The WAV file that NATINY_AUDIO_OUT names: 48 kHz 16-bit stereo, written as the game runs. It is
// whole after each call, so that a game may end in any way, and holds six hours at most. A failure
// is logged once and ends the recording.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// Starts the recording, unless `path` is NULL or that was tried since the last close.
void sound_file_open(const char* path);

bool sound_file_is_open(void);

/// Appends pairs of samples from -1 to 1.
void sound_file_append(const float* samples, size_t frames);

/// Appends `dt` seconds of silence, until the game's first samples arrive.
void sound_file_end_frame(double dt);

void sound_file_close(void);
