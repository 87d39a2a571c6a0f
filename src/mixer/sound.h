// The samples that voices play: decoded whole, or kept as a file for streams to decode.
#pragma once

#include "mixer/decoder.h"

/// The first member of anything that the mixing thread reads, for mixer_retire.
typedef struct Shared {
    void (*free)(struct Shared* shared);
    struct Shared* next;
    uint64_t scene; ///< The first scene that does not use it.
} Shared;

/// It never changes once made.
typedef struct {
    Shared shared;
    SoundFormat format;
    float* samples; ///< format_width for each frame; NULL if it is streamed.
    uint8_t* file;
    size_t file_size;
} Sound;

/// The most that is decoded whole: 93 minutes at 48 kHz.
enum { SOUND_MOST_FRAMES = 1 << 28 };

/// Each of these returns NULL on failure, and keeps nothing of the caller's.
Sound* sound_decode(const uint8_t* bytes, size_t size, Error* error);
Sound* sound_keep_file(const uint8_t* bytes, size_t size, Error* error);
Sound* sound_from_samples(const float* samples, SoundFormat format, Error* error);

void sound_free(Sound* sound);
