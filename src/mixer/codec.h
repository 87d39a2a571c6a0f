// What the decoder needs of each kind of file.
#pragma once

#include "mixer/decoder.h"

typedef struct {
    const char* name;
    bool vorbis_order; ///< Whether its speakers are in Vorbis's order and not WAV's.

    /// Returns the codec's own state, or NULL. `error` ends the sentence "the WAV file ...".
    void* (*open)(const uint8_t* bytes, size_t size, SoundFormat* format, Error* error);

    /// Writes up to `count` interleaved frames and returns how many: 0 at the end, or on damage.
    size_t (*read)(void* state, size_t count, float* frames);

    bool (*seek)(void* state, int64_t frame);
    void (*close)(void* state);

    /// NULL, or tells whether a read or a seek failed for want of memory, and then sets `error` as
    /// `open` would.
    bool (*lacked_memory)(const void* state, Error* error);
} Codec;

extern const Codec codec_vorbis, codec_wav, codec_flac, codec_mp3;
