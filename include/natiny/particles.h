// Particles, in 2D and 3D: sparks, smoke, rain, flames. A system gives birth to them at its place,
// after which they move on their own. Lengths are drawing units in 2D and world units in 3D.
#pragma once

#include "color.h"
#include "material.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Particles that look and move alike, and the place that they come from.
typedef uint64_t NatinyParticles;

/// How particles are born, move and look. Every field may be left as zero. Each particle takes its
/// own value from within a `_variation` on either side. A 2D system ignores z.
/// @settings
typedef struct NatinyParticleSettings {
    uint32_t limit; ///< The most alive at once, up to 1,000,000; 0 means 1,000.
    float rate;     ///< Births a second.
    float life;     ///< In seconds; 0 means 1.
    float life_variation;
    float radius;                                ///< Of the disc or ball in which they are born.
    float box_w, box_h, box_d;                   ///< The sides of a box in which they are born.
    float direction_x, direction_y, direction_z; ///< Where they head; zero means every way.
    float spread;                                ///< The most degrees off that direction.
    float speed, speed_variation;
    float gravity_x, gravity_y, gravity_z; ///< An acceleration.
    float drag;                            ///< Speed falls to about a third in 1 / `drag` seconds.
    float turbulence;                      ///< The size of an acceleration that wanders.
    float size;                            ///< The width; 0 means 8 in 2D and 0.25 in 3D.
    float size_variation;
    float rotation, rotation_variation; ///< In degrees, clockwise.
    float spin, spin_variation;         ///< In degrees a second.
    float stretch;          ///< If over 0, they point along their way and trail this many seconds.
    NatinyTexture texture;  ///< It stays yours; 0 is a soft round dot.
    uint32_t columns, rows; ///< The texture is a grid of frames, played once over a life.
    uint32_t blend;         ///< A `NATINY_BLEND_*`.
} NatinyParticleSettings;

/// Makes a system for 2D, at (0, 0).
/// @raises
NatinyParticles natiny_particles_create_2d(const NatinyParticleSettings* settings);

/// Makes a system for 3D, at the origin. Its particles face the camera.
/// @raises
NatinyParticles natiny_particles_create_3d(const NatinyParticleSettings* settings);

/// Frees a system and its particles.
void natiny_particles_destroy(NatinyParticles particles);

/// Replaces all of a system's settings, and keeps its living particles as far as the limit allows.
/// Returns false, and changes nothing, if a setting cannot be used.
bool natiny_particles_configure(NatinyParticles particles, const NatinyParticleSettings* settings);

/// Sets from 1 to 16 colours that each particle goes through, evenly spaced over its life. It
/// starts as white that fades out. In 3D, channels over 1 reach a float surface. Lua also takes the
/// texts of `natiny_color_parse`.
/// @manual particles: NatinyParticles, colors: (NatinyColor|number[]|string)[]
void natiny_particles_set_colors(NatinyParticles particles, const NatinyColor* colors,
                                 uint32_t count);

/// Sets from 1 to 16 factors that each particle's size goes through, evenly spaced over its life.
/// @length factors=count
void natiny_particles_set_sizes(NatinyParticles particles, const float* factors, uint32_t count);

/// Sets the births a second; 0 stops them.
void natiny_particles_set_rate(NatinyParticles particles, float rate);

/// Sets where new particles head; zero means every way.
/// @default z=0
void natiny_particles_set_direction(NatinyParticles particles, float x, float y, float z);

/// Puts a system somewhere else. The living particles stay where they are.
/// @default z=0
void natiny_particles_set_position(NatinyParticles particles, float x, float y, float z);

/// Has a system travel to a place during its next update, so that its trail has no gaps.
/// @default z=0
void natiny_particles_move_to(NatinyParticles particles, float x, float y, float z);

/// Gives birth to some particles at once, at any place. Those over the limit are left out.
/// @default z=0
void natiny_particles_burst(NatinyParticles particles, uint32_t count, float x, float y, float z);

/// Moves a system on by `dt` seconds. Nothing moves or is born between updates.
void natiny_particles_update(NatinyParticles particles, float dt);

/// Removes the living particles.
void natiny_particles_clear(NatinyParticles particles);

/// Returns how many particles are alive.
uint32_t natiny_particles_get_count(NatinyParticles particles);

/// Seeds a system's own random numbers, which are otherwise those of an unseeded stream.
void natiny_particles_set_seed(NatinyParticles particles, int64_t seed);

/// Draws a system's particles in one draw call, tinted by the draw colour. Those of a 3D system
/// need a bound camera; they are hidden by what is nearer and hide nothing, so draw them last. A
/// bound material replaces the system's own look and blending.
void natiny_render_particles(NatinyParticles particles);

#ifdef __cplusplus
}
#endif
