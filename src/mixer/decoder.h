// Reads Ogg Vorbis, WAV, FLAC and MP3 from memory, as mono or stereo floats.
#pragma once

#include "base/error.h"

enum {
    DECODER_MOST_CHANNELS = 255,
    DECODER_HIGHEST_RATE = 1536000,
};

typedef struct {
    uint32_t rate;
    uint32_t channels; ///< As in the file.
    int64_t frames;
} SoundFormat;

/// How many channels are kept of a sound. More than two are mixed down to stereo.
static inline uint32_t format_width(const SoundFormat* format)
{
    return MIN(format->channels, 2);
}

/// Refuses a format that is empty or beyond the limits.
bool format_check(const SoundFormat* format, Error* error);

typedef struct Decoder Decoder;

/// Tells the kind of file from its first bytes, which must outlast the decoder. NULL on failure.
Decoder* decoder_open(const uint8_t* bytes, size_t size, SoundFormat* format, Error* error);

/// Writes `count` frames from frame `first` on, interleaved. It fails if any of them is damaged or
/// missing. Reading on from the last call is the quick case.
bool decoder_read(Decoder* decoder, int64_t first, size_t count, float* samples, Error* error);

void decoder_close(Decoder* decoder);

/// Takes frames of `channels` samples in WAV's order of speakers to format_width samples each.
void decoder_mix_down(const float* frames, size_t count, uint32_t channels, float* samples);
