// The part of a spawned prefab's root that plays its animations.
#pragma once

#include "kit/prefab/prefab.h"

enum { MOST_TRACKS = 4 }; ///< Animations that can be fading into each other at once.

typedef struct {
    uint32_t animation;
    float time, weight;
    bool loops, ended;
} Track;

typedef struct Animator {
    struct Animator *next, *previous;
    Handle prefab; ///< It may have been destroyed.
    Track tracks[MOST_TRACKS];
    uint32_t track_count;
    bool has_current; ///< Whether the last track is fading in, or has. The others are fading out.
    float fade_left;  ///< In seconds.
    float speed;
    Handle nodes[]; ///< For each of the prefab's, its entity or 0. The game may have destroyed any.
} Animator;

/// Sets what the tracks animate to the weighted mean of their values and, for the weight that they
/// leave, of the file's own.
void animator_pose(const Animator* animator, const Prefab* prefab);
