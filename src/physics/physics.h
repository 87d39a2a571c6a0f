// Ties the one world of the public API to entities.
#pragma once

#include "base/log.h"
#include "dynamics/dynamics.h"
#include "entity/entity.h"
#include "natiny/physics.h"

#define PHYSICS_DEGREE (DYNAMICS_PI / 180)

/// The largest force, speed or like value that an argument may have. Its square fits in a float.
#define PHYSICS_MAX_VALUE 1e15F

/// A body's part of its entity.
typedef struct {
    uint32_t body; ///< DYNAMICS_NONE once the world is gone.
    EntityIndex entity;
    unsigned changes; ///< The ENTITY_* bits that the body has yet to follow.
    bool is_interpolated;
    uint64_t last_query; ///< So that a query lists it once.
} BodyPart;

typedef struct {
    World* world;           ///< NULL while physics is not running.
    ARRAY(BodyPart*) parts; ///< By body; NULL where there is none.
    IdSet changed;          ///< Bodies that have to follow their entities.
    IdSet unshown;          ///< Bodies that their entities have to follow.
    bool is_showing, is_restoring;
    size_t interpolated_count;

    double tick_time, spare_time; ///< `spare_time` has passed, but is less than a tick.
    float frame_time;
    bool is_paused, is_ticking;
    natiny_physics_tick_fn on_tick;
    void* tick_userdata;
    size_t events_read, events_offered;
    uint64_t query_count;
} Physics;

extern Physics physics;
extern const EntityClass physics_body_class;

/// Returns the world with every entity's changes in it, or logs that there is none.
World* physics_get_world(const char* function);

/// The same for a body.
BodyPart* physics_get_part(Handle handle, const char* function, int argument);

static inline Body* physics_body(const BodyPart* part)
{
    return dynamics_body(physics.world, part->body);
}

/// Each logs what is wrong and returns false.
bool physics_check_range(float value, float low, float high, const char* name,
                         const char* function);
bool physics_check_vector(Vec3 v, const char* name, const char* function);
bool physics_check_point(Vec3 point, const char* name, const char* function);
bool physics_check_size(float size, const char* name, const char* function);
bool physics_check_box(Vec3 size, const char* function);
bool physics_check_round(float radius, float height, const char* function);

/// A capsule's height may be as low as 0.
bool physics_check_capsule(float radius, float height, const char* function);

/// Makes an entity for a body that was just added with no user, or logs that it is DYNAMICS_NONE.
/// On failure the body goes.
Handle physics_adopt(uint32_t body, const char* function);

/// Moves bodies to where the game has put their entities.
void physics_follow_entities(void);

/// Has the next showing include the bodies that the last tick moved, or only the interpolated ones.
void physics_note_moved(bool all);

/// Moves entities to their bodies; the interpolated ones, this far from one tick to the next.
void physics_show(float blend);

/// Destroys a body's joints, with their handles.
void physics_release_joints(uint32_t body);

void physics_release_all_joints(void);
void physics_release_snapshots(void);

/// Visits the lines of natiny_physics_get_lines.
void physics_outline(void (*visit)(void* context, const NatinyPhysicsLine* line), void* context,
                     const char* function);
