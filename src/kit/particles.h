// A particle system, as its simulation and its drawing share it.
#pragma once

#include "base/pool.h"
#include "base/sort.h"
#include "base/vectors.h"
#include "kit/generator.h"
#include "natiny/particles.h"

enum { PARTICLE_MOST_STOPS = 16 };

typedef struct {
    Vec3 position, velocity;
    float age, life; ///< In seconds.
    float size;
    float rotation, spin; ///< At birth, and a second.
    float phase;          ///< From 0 to 1: where its turbulence starts.
} Particle;

typedef struct {
    NatinyParticleSettings settings; ///< With the defaults filled in.
    bool flat;                       ///< Whether it is 2D.
    Particle* particles;             ///< Oldest first, with room for the limit.
    uint32_t count;
    SortItem* order; ///< In 3D, room to sort them: twice the limit.
    Vec3 position, destination;
    double owed; ///< The part of a birth that the latest update left over.
    Generator generator;
    NatinyColor colors[PARTICLE_MOST_STOPS];
    float sizes[PARTICLE_MOST_STOPS];
    uint32_t color_count, size_count;
} ParticleSystem;

/// Returns the system given as argument 1, or logs why not and returns NULL.
ParticleSystem* particles_get(Handle handle, const char* function);

// particles_motion.c

void particles_burst(ParticleSystem* system, uint32_t count, Vec3 place);
void particles_step(ParticleSystem* system, float dt);
