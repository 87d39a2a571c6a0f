// Writes a WAV file of 48 kHz 16-bit stereo as it is made. An error names the path.
#pragma once

#include "base/error.h"

typedef struct SoundFile SoundFile;

/// Returns NULL on failure.
SoundFile* sound_file_create(const char* path, Error* error);

/// Appends pairs of samples from -1 to 1. The file is whole after each call, so that a game may end
/// in any way. It holds six hours at most.
bool sound_file_append(SoundFile* file, const float* samples, size_t frames, Error* error);

void sound_file_close(SoundFile* file);
