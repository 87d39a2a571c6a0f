// Sound. Sources play clips and a listener hears them; both are entities. All that a frame's
// callback changes is heard together, when it returns, and no change clicks.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How a source's gain falls with its distance d, which is first kept between min and max.
#define NATINY_AUDIO_ATTENUATION_NONE 0        ///< 1
#define NATINY_AUDIO_ATTENUATION_INVERSE 1     ///< min / (min + rolloff * (d - min))
#define NATINY_AUDIO_ATTENUATION_LINEAR 2      ///< 1 - rolloff * (d - min) / (max - min), down to 0
#define NATINY_AUDIO_ATTENUATION_EXPONENTIAL 3 ///< (d / min) ^ -rolloff

/// Groups of sources, each with a volume. Any number below the count is one; three have names.
#define NATINY_AUDIO_GROUP_EFFECTS 0 ///< Where every source starts.
#define NATINY_AUDIO_GROUP_MUSIC 1
#define NATINY_AUDIO_GROUP_SPEECH 2
#define NATINY_AUDIO_MAX_GROUPS 32

/// How many sources there can be. All of them can play at once.
#define NATINY_AUDIO_MAX_SOURCES 1024

/// Opens the default output, after `natiny_backend_init`. With no device it returns 0, and all else
/// works silently. A headless program opens none, and gets 1. So does a second call.
/// @as return=boolean
int natiny_audio_init(void);

/// Closes the output and resets its settings. Sources and listeners become plain entities, whose
/// handles stay alive. Clips are kept.
void natiny_audio_shutdown(void);

/// Sets the gain of the whole mix, 1 at first. The result is clipped to -1 and 1.
void natiny_audio_set_master_volume(float volume);

/// Sets the gain of one group's sources, 1 at first.
void natiny_audio_set_group_volume(uint32_t group, float volume);

/// Chooses how spatial sources are heard: through a measured head, for headphones, as at first; or
/// as plain stereo, for speakers.
void natiny_audio_set_hrtf(bool enabled);

/// Shapes the room that `natiny_audio_source_set_reverb` sends to. Its sound falls by 60 dB in
/// `decay` seconds, from 0.1 to 30 and 1.5 at first. `damping`, from 0 to 1, dulls it as it fades.
/// @default damping=0.5
void natiny_audio_set_reverb(float decay, float damping);

/// Sets the speed of sound for the Doppler effect, in units a second; 343 at first.
void natiny_audio_set_speed_of_sound(float speed);

/// Plays a clip once, not spatially, on a source that destroys itself when it ends or is stopped.
/// If there are too many sources it replaces the oldest of that kind. Returns 0 on failure.
/// @default volume=1 pitch=1 pan=0
NatinyAudioSource natiny_audio_play(NatinyClip clip, float volume, float pitch, float pan);

/// Like `natiny_audio_play`, at a place in the world.
/// @default volume=1 pitch=1
NatinyAudioSource natiny_audio_play_at(NatinyClip clip, float x, float y, float z, float volume,
                                       float pitch);

/// Makes a listener, which faces its own -Z, and makes it the active one. Returns 0 on failure.
/// @raises
NatinyAudioListener natiny_audio_create_listener(void);

/// Destroys a listener and everything below it. No other takes its place.
void natiny_audio_listener_destroy(NatinyAudioListener listener);

/// Makes a listener the active one, or stops it being that. With none, spatial sources are silent.
/// @manual listener: NatinyAudioListener, active: boolean
void natiny_audio_listener_set_active(NatinyAudioListener listener, bool active);

/// Makes a source: stopped, spatial and not looping, at volume and pitch 1, with inverse
/// attenuation from 1 to 100. C may give 0 for no clip. Returns 0 on failure.
/// @manual clip: NatinyClip -> NatinyAudioSource
/// @raises
NatinyAudioSource natiny_audio_create_source(NatinyClip clip);

/// Destroys a source and everything below it. Its clip is kept.
void natiny_audio_source_destroy(NatinyAudioSource source);

/// Stops a source, forgets its loop points, and gives it another clip. C may give 0 for none.
/// @manual source: NatinyAudioSource, clip: NatinyClip
void natiny_audio_source_set_clip(NatinyAudioSource source, NatinyClip clip);

/// Returns a source's clip, or 0 if it has none.
NatinyClip natiny_audio_source_get_clip(NatinyAudioSource source);

/// Starts a source, or resumes it. One that is playing carries on, and one with no clip stays
/// stopped.
void natiny_audio_source_play(NatinyAudioSource source);

/// Halts a source where it is.
void natiny_audio_source_pause(NatinyAudioSource source);

/// Halts a source, and takes it back to the start.
void natiny_audio_source_stop(NatinyAudioSource source);

/// Whether a source is playing: not paused, stopped or at its end.
bool natiny_audio_source_get_playing(NatinyAudioSource source);

/// Takes a source to a time in its clip, or to the nearer end.
void natiny_audio_source_seek(NatinyAudioSource source, float seconds);

/// Returns the time in its clip that a source has reached, in seconds.
double natiny_audio_source_get_time(NatinyAudioSource source);

/// Sets whether a source repeats.
void natiny_audio_source_set_loop(NatinyAudioSource source, bool loop);

/// Has a looping source repeat only the part between two times, in seconds, after it has played
/// what comes before. Each goes to the nearest sample. An end of 0 is the clip's end.
/// @default end_time=0
void natiny_audio_source_set_loop_points(NatinyAudioSource source, double start_time,
                                         double end_time);

/// Sets a source's gain, from 0 up, and ends any fade.
void natiny_audio_source_set_volume(NatinyAudioSource source, float volume);

/// Returns a source's gain, as far as any `natiny_audio_source_fade` has taken it.
float natiny_audio_source_get_volume(NatinyAudioSource source);

/// Moves a source's gain to `volume` in a straight line.
void natiny_audio_source_fade(NatinyAudioSource source, float volume, float seconds);

/// Fades a playing source to silence and then stops it. Its volume is kept for the next time, and
/// `natiny_audio_source_play` calls the fade off.
void natiny_audio_source_fade_out(NatinyAudioSource source, float seconds);

/// Puts a source in a group, whose volume multiplies its own.
void natiny_audio_source_set_group(NatinyAudioSource source, uint32_t group);

/// Sets a source's speed, and with it the pitch, from 0.05 to 16.
void natiny_audio_source_set_pitch(NatinyAudioSource source, float pitch);

/// Sets whether a source is heard from its place, in mono. If not, it needs no listener.
void natiny_audio_source_set_spatial(NatinyAudioSource source, bool spatial);

/// Moves a source that is not spatial from the left, -1, to the right, 1, by turning the other side
/// down.
void natiny_audio_source_set_pan(NatinyAudioSource source, float pan);

/// Sets how a spatial source's gain falls with distance. `min_distance` is at least 0.0001,
/// `max_distance` at least that, and `rolloff` at least 0.
/// @default min_distance=1 max_distance=100 rolloff=1
void natiny_audio_source_set_attenuation(NatinyAudioSource source, uint32_t model,
                                         float min_distance, float max_distance, float rolloff);

/// Sets how far motion bends a spatial source's pitch: 1 as in nature, and 0, as at first, not at
/// all. Speeds come from how it and the listener move between frames.
void natiny_audio_source_set_doppler(NatinyAudioSource source, float amount);

/// Muffles a source above `cutoff`, from 20 to 20000 Hz. 0 takes the filter away.
void natiny_audio_source_set_low_pass(NatinyAudioSource source, float cutoff);

/// Sends a share of a source's sound, from 0 to 1, to the room as well.
void natiny_audio_source_set_reverb(NatinyAudioSource source, float amount);

#ifdef __cplusplus
}
#endif
