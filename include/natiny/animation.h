// Animations of the entities that `natiny_prefab_spawn` returns. They advance before each frame's
// callback, so a game sees this frame's pose and can change it further. Times are in seconds.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Plays an animation, taking over from the current one during `fade` seconds. NULL plays the
/// first. If it is playing already, it only takes the new `loop`. Returns false if there is none of
/// that name.
/// @default name=NULL fade=0 loop=true
bool natiny_animation_play(NatinyEntity root, const char* name, float fade, bool loop);

/// Goes back to the pose that the file has with no animation, during `fade` seconds.
/// @default fade=0
void natiny_animation_stop(NatinyEntity root, float fade);

/// Tells whether an animation is playing. One that does not loop ends, and holds its last pose.
bool natiny_animation_get_playing(NatinyEntity root);

/// Returns the name of the animation that was played last, or "" after a stop.
const char* natiny_animation_get_current(NatinyEntity root);

/// Sets how fast time passes for an entity's animations: 0 pauses them, and less plays them
/// backwards. It starts at 1, and does not affect fades.
void natiny_animation_set_speed(NatinyEntity root, float speed);

/// Returns how fast time passes for an entity's animations.
float natiny_animation_get_speed(NatinyEntity root);

/// Goes to a time in the current animation, and takes its pose at once.
void natiny_animation_seek(NatinyEntity root, float time);

/// Returns the time in the current animation.
float natiny_animation_get_time(NatinyEntity root);

/// Returns the length of an animation, or of the current one for NULL; 0 if there is none.
/// @default name=NULL
float natiny_animation_get_duration(NatinyEntity root, const char* name);

/// Returns how many animations an entity has.
uint32_t natiny_animation_get_count(NatinyEntity root);

/// Returns the name of an animation, counted from 0, or "". One that has none in its file is called
/// by its number.
const char* natiny_animation_get_name(NatinyEntity root, uint32_t index);

#ifdef __cplusplus
}
#endif
