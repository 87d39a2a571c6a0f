// Short ways to build, run and inspect a world in a test.
#pragma once

#include "dynamics/dynamics.h"
#include "support/test.h"

#define GRAVITY 9.81F

#define assert_near(actual, expected, tolerance)                                         \
    do {                                                                                 \
        double got = (actual), wanted = (expected), within = (tolerance);                \
        if (!(fabs(got - wanted) <= within))                                             \
            fail_msg("%s: expected %g within %g, got %g", #actual, wanted, within, got); \
    } while (0)

/// The solid forms, for tests that take each in turn.
enum { FORM_SPHERE, FORM_CAPSULE, FORM_CYLINDER, FORM_HULL, FORM_BOX, FORM_COUNT };

/// Each reaches `size / 2` from its origin along every axis, but for the capsule, which is thinner.
Geometry scene_form(int form, float size);

/// A flat square at height 0, of `cells` by `cells`.
Geometry scene_sheet(float size, uint32_t cells);

/// Angles are in degrees.
Pose scene_pose(Vec3 position, Vec3 euler);

uint32_t scene_add(World* world, BodyType type, Geometry geometry, Vec3 position);
uint32_t scene_add_turned(World* world, BodyType type, Geometry geometry, Vec3 position,
                          Vec3 euler);
uint32_t scene_box(World* world, BodyType type, Vec3 size, Vec3 position);

/// A static box whose top is at height 0.
uint32_t scene_floor(World* world);

uint32_t scene_join(World* world, JointKind kind, uint32_t a, uint32_t b, Vec3 anchor, Vec3 axis);
void scene_push(World* world, uint32_t body, Vec3 velocity);
void scene_run(World* world, int ticks);
Vec3 scene_position(const World* world, uint32_t body);
bool scene_is_awake(const World* world, uint32_t body);

/// Of every body's pose and velocities, bit for bit.
uint64_t scene_hash(const World* world);

/// A heap of every form, with joints, a character and a moving platform, over uneven ground.
void scene_jumble(World* world, int count);

float random_between(uint64_t* seed, float low, float high);
Vec3 random_vector(uint64_t* seed, float limit);
