// A world of rigid bodies. Units are metres, kilograms, seconds and radians.
//
// Bodies and joints are named by indices. Their structs may be read, and the fields marked as
// settings written; the rest changes through these functions. Arguments are taken to be finite and
// in range. The same calls give the same bits whatever the machine and the number of threads.
#pragma once

#include "base/jobs.h"
#include "dynamics/geometry.h"
#include "dynamics/idset.h"

#define DYNAMICS_MAX_SPEED 1000.0F

/// A static body with no shapes that every world has, for joints to hold on to.
enum { DYNAMICS_GROUND = 0 };

typedef enum { BODY_DYNAMIC, BODY_STATIC, BODY_KINEMATIC } BodyType;

/// Bits for the world's axes.
enum { LOCK_X = 1, LOCK_Y = 2, LOCK_Z = 4 };

/// A kinematic body's way from where the last tick left it to where it was put.
typedef struct {
    Pose target;
    Vec3 velocity, spin;
    uint32_t ticks; ///< How many are left.
} Glide;

typedef struct {
    // The solver reads these four floats at a time.
    Vec3 center;   ///< Of mass, in the world.
    float falling; ///< How much of gravity acts on it.
    Vec3 inverse_mass;
    float friction; ///< A setting. Two bodies use the geometric mean of theirs.
    Tensor inverse_inertia;
    float restitution; ///< A setting. Two bodies use the greater.
    Pose pose;

    // The narrow phase reads these too.
    Vec3 velocity, spin;
    float reach; ///< How far from the centre turning can move its surface towards something.
    BodyType type;
    bool is_sensor;
    bool is_sleepless;
    uint8_t move_locks, turn_locks;
    Glide glide;
    Vec3 local_center;
    float radius, thickness; ///< Of balls about the centre that hold it, and that fit within it.

    Vec3 force, torque;                                   ///< For the next tick.
    float gravity_scale, linear_damping, angular_damping; ///< Settings.
    Pose previous;                                        ///< Before its latest tick.
    Tensor inertia, local_inverse_inertia;
    float mass, density;
    float still_time;
    uint32_t layers, mask;
    uint32_t first_shape, first_contact, first_joint, contact_count;
    uint32_t next_asleep; ///< The bodies of a sleeping island form a ring.
    uint32_t character;
    uint64_t born, disturbed; ///< The ticks at which it got its type, and was last put somewhere.
    uint64_t user;            ///< A setting. It is never the same for two bodies.
} Body;

typedef enum {
    JOINT_BALL,
    JOINT_HINGE,
    JOINT_SLIDER,
    JOINT_DISTANCE,
    JOINT_WELD,
    JOINT_GRAB,
} JointKind;

/// The limits, motor and spring act on a joint's coordinate: the angle about its axis, the way
/// along it, or the distance. A ball's or weld's spring and a ball's motor act about all axes.
typedef struct {
    float lower, upper; ///< No limit if `lower` is greater.
    float cone;         ///< How far a ball's axes may part. No limit from pi on.
    float motor_speed, motor_strength;
    float stiffness, damping, rest;
    float break_force, break_torque;
} JointSettings;

enum { JOINT_HELD_ROWS = 6, JOINT_LOOSE_ROWS = 9 };

typedef struct {
    JointKind kind;
    uint32_t bodies[2];
    uint32_t next[2]; ///< In each body's list.
    Pose frames[2];   ///< In each body's space. X is the axis.
    JointSettings settings;
    float held[JOINT_HELD_ROWS], loose[JOINT_LOOSE_ROWS]; ///< The latest sub-step's impulses.
    Vec3 force, torque;                                   ///< On the second body, in its last tick.
    bool is_broken;
    uint64_t user;
} Joint;

/// An upright capsule that is moved by casts. Up is +Y.
typedef struct {
    Vec3 walk;                             ///< A setting: the velocity that it tries for.
    float step_height, steepest, strength; ///< Settings. `steepest` is a slope's cosine.
    float rise;                            ///< The vertical speed in the air.
    Vec3 drift;                            ///< The velocity of the ground that it last stood on.
    Vec3 velocity;                         ///< How it really moved.
    uint32_t body, ground;                 ///< `ground` is DYNAMICS_NONE in the air.
    Vec3 ground_normal;
    Vec3 foothold, anchor; ///< Where it touches, and where it is, in the ground's space.
} Character;

typedef enum { EVENT_BEGIN, EVENT_END, EVENT_BREAK } EventKind;

typedef struct {
    EventKind kind;
    bool is_sensor;     ///< Then the sensor is the first.
    uint64_t users[2];  ///< Of the bodies.
    uint64_t joint;     ///< Its user.
    Vec3 point, normal; ///< For a beginning. The normal is from the first body to the second.
    float impulse;
} DynamicsEvent;

/// All that a tick depends on and changes.
typedef struct {
    Vec3 gravity;
    float bounce_threshold; ///< A setting. Slower impacts do not bounce, so things come to rest.
    uint64_t tick;
    ARRAY(Body) bodies;
    ARRAY(struct Shape) shapes;
    ARRAY(struct Contact) contacts;
    ARRAY(struct MoreManifolds) more_manifolds;
    ARRAY(Joint) joints;
    ARRAY(Character) characters;
    IdSet live_bodies, live_shapes, live_contacts, live_more, live_joints, live_characters;
    IdSet awake;    ///< Dynamic bodies that are, and kinematic ones that move.
    IdSet put;      ///< Kinematic bodies that were put somewhere since the last tick.
    IdSet unplaced; ///< Shapes that outgrew their leaves.
    IdSet unpaired; ///< Shapes with new leaves, which may have new neighbours.
    IdSet active;   ///< The contacts that the next tick looks at.
    Tree trees[2];  ///< Of the shapes of static bodies, and of the rest.
} WorldState;

typedef struct {
    WorldState state;
    float tick_time; ///< A setting.
    int substeps;    ///< A setting.
    bool is_wide;    ///< Whether to use AVX2. It may be turned off.
    Jobs* jobs;
    ARRAY(DynamicsEvent) events; ///< They pile up until the caller takes them out.
    ARRAY(uint32_t) moved;       ///< The bodies that the latest tick moved.
    struct Scratch* scratch;
} World;

/// Starts at 60 ticks a second with 4 sub-steps. Returns NULL if memory ran out.
World* dynamics_create(Jobs* jobs);

void dynamics_destroy(World* world);

/// Runs one tick. False, with nothing moved, if memory ran out.
bool dynamics_step(World* world);

/// Has the kinematic bodies that were put somewhere get there over this many ticks, and not in one.
void dynamics_plan_ticks(World* world, uint32_t ticks);

void dynamics_set_gravity(World* world, Vec3 gravity);

// ---- Bodies

static inline Body* dynamics_body(const World* world, uint32_t body)
{
    return &world->state.bodies.items[body];
}

/// Makes a body at the origin, which is static if the geometry is a mesh and otherwise dynamic. It
/// takes the geometry over even when memory runs out, and it returns DYNAMICS_NONE.
uint32_t dynamics_add_body(World* world, Geometry geometry, uint64_t user);

/// Takes a convex geometry over, even on failure.
bool dynamics_add_shape(World* world, uint32_t body, Geometry geometry, Pose local);

/// Its joints go with it.
void dynamics_remove_body(World* world, uint32_t body);

/// False for a body with a mesh that is to be dynamic, and for a character.
bool dynamics_set_type(World* world, uint32_t body, BodyType type);

/// Teleports. A kinematic body also pushes what is on the way, unless it is far.
void dynamics_set_pose(World* world, uint32_t body, Pose pose);

void dynamics_set_velocity(World* world, uint32_t body, Vec3 velocity, Vec3 spin);

/// `angular` is about the centre of mass, and so is `torque`.
void dynamics_apply_impulse(World* world, uint32_t body, Vec3 linear, Vec3 angular);
void dynamics_apply_force(World* world, uint32_t body, Vec3 force, Vec3 torque);

void dynamics_set_density(World* world, uint32_t body, float density);
void dynamics_set_locks(World* world, uint32_t body, unsigned move_locks, unsigned turn_locks);

/// Two bodies meet if each has a layer in the other's mask.
void dynamics_set_filter(World* world, uint32_t body, uint32_t layers, uint32_t mask);

void dynamics_set_sensor(World* world, uint32_t body, bool is_sensor);
void dynamics_wake(World* world, uint32_t body);
void dynamics_sleep(World* world, uint32_t body);

// ---- Joints

/// The anchors and the unit axis are in the world. Only a distance joint's anchors may differ. A
/// grab's first body is DYNAMICS_GROUND. Returns DYNAMICS_NONE if memory ran out.
uint32_t dynamics_add_joint(World* world, JointKind kind, const uint32_t bodies[2],
                            const Vec3 anchors[2], Vec3 axis, uint64_t user);

void dynamics_remove_joint(World* world, uint32_t joint);

/// Wakes a joint's bodies and returns it, for a change to its settings or to a grab's first frame.
Joint* dynamics_edit_joint(World* world, uint32_t joint);

float dynamics_get_joint_coordinate(const World* world, uint32_t joint);

// ---- Characters

/// Returns its kinematic body, or DYNAMICS_NONE if memory ran out.
uint32_t dynamics_add_character(World* world, float radius, float height, uint64_t user);

void dynamics_jump(World* world, uint32_t body, float speed);

// ---- Queries, which pass over sensors

typedef struct {
    Geometry geometry; ///< Convex; for a cast, a sphere or a capsule. A ray has no radius.
    Pose pose;
    uint32_t mask;
    uint32_t self;    ///< A body whose own filter applies, or DYNAMICS_GROUND.
    uint32_t ignored; ///< A body to pass over, or DYNAMICS_GROUND.
} Probe;

typedef struct {
    uint32_t body;
    Vec3 point, normal; ///< On the body.
    float distance;     ///< Along a cast. For an overlap, the negative depth.
} Hit;

/// `direction` is a unit vector. See collide_cast for what it passes through.
bool dynamics_cast(World* world, const Probe* probe, Vec3 direction, float distance, Hit* hit);

/// Visits each shape that overlaps, so perhaps a body more than once.
void dynamics_overlap(World* world, const Probe* probe,
                      void (*visit)(void* context, const Hit* hit), void* context);

// ---- Saved states

/// Copies into a state that is zeroed or was saved to before. False if memory ran out, which leaves
/// it as it was.
bool dynamics_save(const World* world, WorldState* saved);

/// False, with nothing changed, unless the world has the same bodies, shapes and joints as it had.
bool dynamics_restore(World* world, const WorldState* saved);

void dynamics_free_state(WorldState* saved);

// ---- Debug drawing

typedef enum {
    LINE_STATIC,
    LINE_KINEMATIC,
    LINE_AWAKE,
    LINE_ASLEEP,
    LINE_SENSOR,
    LINE_CONTACT,
    LINE_JOINT,
} LineKind;

typedef void (*LineVisitor)(void* context, Vec3 from, Vec3 to, LineKind kind);

void dynamics_outline(const World* world, LineVisitor visit, void* context);
