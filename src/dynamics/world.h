// The inside of a world, and the stages of a tick.
#pragma once

#include "dynamics/collide.h"
#include "dynamics/dynamics.h"

#define CONTACT_MARGIN 0.02F // Metres apart at which even still shapes get contact points.
#define CONTACT_SLOP 0.005F  // Metres of gap or overlap that count as touching.

typedef struct Shape {
    Bounds bounds; ///< All that it should reach in the next tick.
    Bounds roomy;  ///< Its leaf's, which last for several ticks.
    Geometry geometry;
    Pose local;
    bool is_offset; ///< Whether `local` does anything.
    float slop;
    Bounds paired; ///< `roomy` when pairs were last found. Those that overlapped have contacts.
    uint32_t body, next, leaf;
} Shape;

typedef struct {
    Vec3 on_a;     ///< From A's centre, along its axes.
    float impulse; ///< In the latest sub-step.
    Vec3 on_b;
    float total; ///< The impulse over the latest tick.
} ManifoldPoint;

/// The solver reads and writes it four floats at a time.
typedef struct {
    Vec3 normal; ///< Along A's axes.
    int32_t count;
    Vec3 friction; ///< The latest sub-step's impulse, in the world.
    float twist;
    ManifoldPoint points[MANIFOLD_POINTS];
} Manifold;

typedef struct MoreManifolds {
    Manifold items[MAX_PATCHES - 1];
} MoreManifolds;

/// Two shapes whose leaves overlap. A body's list holds links: twice a contact's index, plus 1 if
/// the body is the second.
typedef struct Contact {
    uint32_t shapes[2], bodies[2];
    uint32_t more; ///< The other manifolds, if A is a mesh.
    uint8_t manifold_count;
    bool is_touching; ///< As the events have it.
    bool is_struck;
    bool is_reusable; ///< Whether the manifolds hold for as long as `relative` does.
    Pose relative;
    float separation;
    Manifold first;
    uint32_t next[2], previous[2];
} Contact;

enum {
    TOUCH_GONE = 1,    ///< The leaves have parted.
    TOUCH_NEAR = 2,    ///< Near enough to count as touching.
    TOUCH_DEEP = 4,    ///< Clearly overlapping.
    TOUCH_KNOWN = 8,   ///< It was touching already.
    TOUCH_BOUNCY = 16, ///< Either body has restitution.
    TOUCH_STRUCK = 32, ///< An edge or a face is about to hit.
};

/// What the narrow phase found of one contact, small so that the serial stages stay in the cache.
typedef struct {
    uint32_t contact, bodies[2];
    uint8_t manifold_count, first_count, flags;
} Touch;

typedef ARRAY(char) Bytes;

/// Memory that a tick works in, kept so that the next need not allocate.
typedef struct Scratch {
    ARRAY(Touch) touches;
    ARRAY(struct Neighbours) neighbours;
    ARRAY(uint32_t) marks;   ///< One for each awake body: its colours, group, and then island.
    ARRAY(uint8_t) outcomes; ///< OUTCOME_* bits for each awake body.
    ARRAY(struct Entry) entries, sorted_entries;
    ARRAY(struct Group) groups;
    ARRAY(uint32_t) members;
    ARRAY(struct Batch) batches;
    ARRAY(struct JointRows) joints;
    Bytes motions, drives, blocks;
} Scratch;

enum {
    OUTCOME_OUTGROWN = 1, ///< One of its shapes needs a new leaf.
    OUTCOME_SLEEPY = 2,
    OUTCOME_FAST = 4, ///< It moved far enough to have passed through something.
    OUTCOME_DYNAMIC = 8,
};

/// Makes an array's count at least `size`. The new items are not initialised.
#define array_cover(array, size)         \
    ((size_t)(size) <= (array)->count || \
     (array_reserve(array, (size) - (array)->count) && ((array)->count = (size), true)))

enum { CACHE_LINE = 64 };

/// Starts to bring memory into the cache.
static inline void fetch(const void* start, size_t size)
{
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char*)start + offset);
    __builtin_prefetch((const char*)start + size - 1);
    __asm__ volatile(""); // Or GCC drops a function that only fetches, as having no effect.
}

static inline Shape* world_shape(const World* world, uint32_t shape)
{
    return &world->state.shapes.items[shape];
}

static inline Contact* world_contact(const World* world, uint32_t contact)
{
    return &world->state.contacts.items[contact];
}

static inline Manifold* world_manifold(const World* world, Contact* contact, int index)
{
    return index ? &world->state.more_manifolds.items[contact->more].items[index - 1]
                 : &contact->first;
}

static inline uint32_t world_next_link(const World* world, uint32_t link)
{
    return world_contact(world, link / 2)->next[link % 2];
}

static inline Pose shape_pose(const Shape* shape, const Body* body)
{
    return shape->is_offset ? pose_multiply(body->pose, shape->local) : body->pose;
}

static inline bool bodies_may_meet(const Body* a, const Body* b)
{
    return (a->layers & b->mask) && (b->layers & a->mask);
}

// ---- body.c

/// Adds a static body with no shapes, or returns DYNAMICS_NONE.
uint32_t body_create(World* world, uint64_t user);

/// Works out what follows from the pose: the centre and the inertia in the world.
void body_follow_pose(Body* body);

/// Puts a body somewhere and rouses what that may concern, but does not make it glide.
void body_teleport(World* world, uint32_t body, Pose pose);

// ---- broad_phase.c

/// Recomputes the bounds of a body's shapes, and says if any needs a new leaf. Safe in a job.
bool broad_phase_measure(const World* world, const Body* body);

/// Notes those of a measured body's shapes that need new leaves.
void broad_phase_note(World* world, const Body* body);

void broad_phase_update(World* world, uint32_t body);

/// Takes a body's shapes out of their tree, before it changes its type or goes.
void broad_phase_withdraw(World* world, const Body* body);

/// Drops the contacts that a body may no longer have, and looks again for those that it may.
void broad_phase_refilter(World* world, uint32_t body);

/// Brings the trees up to date.
void broad_phase_place(World* world);

bool broad_phase_find_pairs(World* world);

// ---- contact.c

bool contact_create(World* world, uint32_t shape, uint32_t other);

/// Reports its end if it was touching.
void contact_destroy(World* world, uint32_t contact);

/// Has the next tick look at all of a body's contacts, and with `wake` wakes what it touches.
void contact_rouse(World* world, uint32_t body, bool wake);

/// After solving: reports what began and ended, and drops the contacts that are over.
void contact_conclude(World* world);

// ---- narrow_phase.c

/// Fills the touches, waking whatever an awake body meets.
void narrow_phase_run(World* world);

/// Shape B as shape A sees it, at rest.
Pair narrow_phase_pair(const World* world, const Contact* contact);

// ---- island.c

static inline uint32_t island_find_root(uint32_t* parents, uint32_t slot)
{
    for (; parents[slot] != slot; slot = parents[slot])
        parents[slot] = parents[parents[slot]];
    return slot;
}

/// Puts to sleep each group of touching or jointed bodies that are all sleepy.
void island_settle(World* world);

// ---- solver.c

/// Moves the awake bodies, and fills the outcomes. False if memory ran out.
bool solver_run(World* world);

// ---- joint.c

bool joint_connects(const World* world, uint32_t body, uint32_t other);

/// Wakes what is jointed to a body.
void joint_rouse(World* world, uint32_t body);

/// Wakes what is jointed to any awake body.
void joint_spread_waking(World* world);

void joint_break_overloaded(World* world);

// ---- character.c

void character_move_all(World* world);

/// Has every character that stands on a body let go of it, and so does the body if it is one.
void character_release(World* world, uint32_t body, bool is_going);
