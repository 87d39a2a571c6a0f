// Clips: sounds for audio sources to play. Any number of sources may share one. Files are Ogg
// Vorbis, WAV, FLAC or MP3, at any rate; more than two channels are mixed down to stereo.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Decodes a whole file. Returns 0 if it is empty, cut short, damaged or of another kind.
/// @raises
NatinyClip natiny_clip_load(NatinyResource ogg);

/// Makes a clip that keeps a copy of the file and decodes it while it plays, which suits music. It
/// sounds the same as one from `natiny_clip_load`. Returns 0 on failure.
/// @raises
NatinyClip natiny_clip_load_streamed(NatinyResource resource);

/// Makes a clip from a copy of `sample_count` samples from -1 to 1, with the channels interleaved.
/// Returns 0 on failure.
/// @length samples=sample_count
/// @default channels=1 sample_rate=48000
/// @raises
NatinyClip natiny_clip_from_samples(const float* samples, uint32_t sample_count, uint32_t channels,
                                    uint32_t sample_rate);

/// Gives a clip the sound of another file. Its sources carry on from the same time in that, and a
/// streamed clip stays streamed. Returns 0 and keeps the old sound on failure.
/// @raises
int natiny_clip_reload(NatinyClip clip, NatinyResource ogg);

/// Frees a clip. Its sources stop, and are left with no clip.
void natiny_clip_destroy(NatinyClip clip);

/// Returns a clip's length in seconds at pitch 1, or 0 for a dead handle.
float natiny_clip_get_duration(NatinyClip clip);

/// Returns how many channels a clip's file has, or 0 for a dead handle.
uint32_t natiny_clip_get_channels(NatinyClip clip);

/// Returns a clip's sample rate in Hz, or 0 for a dead handle.
uint32_t natiny_clip_get_sample_rate(NatinyClip clip);

#ifdef __cplusplus
}
#endif
