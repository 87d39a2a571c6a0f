// Brings each active contact's manifolds up to date, in parallel.
#include "dynamics/world.h"

#include <string.h>

enum { CONTACT_GRAIN = 48, FETCH_STEP = 6 };

#define STRIKE_SPEED 0.3F // Metres a second from which closing is a blow and not a load.
#define MAX_SWING 0.5F    // The most metres that turning adds to a margin.
#define REUSE_DRIFT 0.2F  // The part of the slop that flat shapes may shift and keep their points.

Pair narrow_phase_pair(const World* world, const Contact* contact)
{
    const Shape *a = world_shape(world, contact->shapes[0]),
                *b = world_shape(world, contact->shapes[1]);
    Pose relative = pose_relative(shape_pose(a, dynamics_body(world, a->body)),
                                  shape_pose(b, dynamics_body(world, b->body)));
    return (Pair){&a->geometry, &b->geometry, pose_matrix(relative), .slop = b->slop};
}

/// Each old point hands its impulse to the nearest new one, so the load carries over whole even
/// while the points wander.
static void inherit(Manifold* manifold, const Manifold* old)
{
    manifold->friction = vec3_add(manifold->friction, old->friction);
    manifold->twist += old->twist;
    for (int i = 0; i < old->count; i++) {
        int nearest = 0;
        float least = FLT_MAX;
        for (int k = 0; k < manifold->count && manifold->count > 1; k++) {
            float distance = vec3_squared(vec3_sub(manifold->points[k].on_b, old->points[i].on_b));
            nearest = distance < least ? k : nearest;
            least = MIN(distance, least);
        }
        manifold->points[nearest].impulse += old->points[i].impulse;
    }
}

/// `relative` is body B in body A's space.
static Manifold make_manifold(const World* world, Contact* contact, const Patch* patch,
                              Pose relative)
{
    const Shape* shape = world_shape(world, contact->shapes[0]);
    Vec3 center_a = dynamics_body(world, contact->bodies[0])->local_center;
    Vec3 center_b = dynamics_body(world, contact->bodies[1])->local_center;
    Manifold manifold = {shape->is_offset ? quat_rotate(shape->local.rotation, patch->normal)
                                          : patch->normal,
                         patch->count};
    for (int i = 0; i < patch->count; i++) {
        PatchPoint p = patch->points[i];
        Vec3 on_a = shape->is_offset ? pose_point(shape->local, p.point) : p.point;
        Vec3 on_b =
            pose_local_point(relative, vec3_add_scaled(on_a, manifold.normal, p.separation));
        manifold.points[i].on_a = vec3_sub(on_a, center_a);
        manifold.points[i].on_b = vec3_sub(on_b, center_b);
        contact->separation = MIN(contact->separation, p.separation);
    }
    return manifold;
}

static void replace_manifolds(const World* world, Contact* contact, const Patch* patches, int count)
{
    Manifold fresh[MAX_PATCHES];
    contact->separation = FLT_MAX;
    for (int i = 0; i < count; i++)
        fresh[i] = make_manifold(world, contact, &patches[i], contact->relative);
    for (int i = 0; i < contact->manifold_count; i++) {
        const Manifold* old = world_manifold(world, contact, i);
        Manifold* heir = NULL;
        float best = 0.8F; // The cosine beyond which an old normal says nothing of a new one.
        for (int k = 0; k < count; k++) {
            float facing = vec3_dot(fresh[k].normal, old->normal);
            heir = facing > best ? &fresh[k] : heir;
            best = MAX(facing, best);
        }
        if (heir && isfinite(old->twist))
            inherit(heir, old);
    }
    for (int i = 0; i < count; i++)
        *world_manifold(world, contact, i) = fresh[i];
    contact->manifold_count = (uint8_t)count;
}

/// At most how far any point of B is from where it was, as A sees it.
static float drift_between(Pose now, Pose then, const Body* b)
{
    Quat turn = quat_multiply(now.rotation, quat_conjugate(then.rotation));
    float extent =
        b->radius + fabsf(b->local_center.x) + fabsf(b->local_center.y) + fabsf(b->local_center.z);
    return vec3_length(vec3_sub(now.position, then.position)) +
           2 * vec3_length((Vec3){turn.x, turn.y, turn.z}) * extent;
}

static bool is_flat(const Shape* shape)
{
    return shape->geometry.kind >= GEOMETRY_HULL;
}

static void update_solid(const World* world, Contact* contact)
{
    const Shape *shape_a = world_shape(world, contact->shapes[0]),
                *shape_b = world_shape(world, contact->shapes[1]);
    const Body *a = dynamics_body(world, contact->bodies[0]),
               *b = dynamics_body(world, contact->bodies[1]);

    // A dynamic body's turning is allowed for by the margin alone, as it may be a spinning ball.
    Vec3 spin_a = vec3_add(a->spin, a->glide.spin), spin_b = vec3_add(b->spin, b->glide.spin);
    Vec3 velocity = vec3_sub(vec3_add(b->velocity, b->glide.velocity),
                             vec3_add(a->velocity, a->glide.velocity));
    if (a->type == BODY_KINEMATIC)
        velocity = vec3_sub(velocity, vec3_cross(spin_a, vec3_sub(b->center, a->center)));
    float swing = vec3_length(spin_b) * b->reach +
                  (a->type == BODY_DYNAMIC ? vec3_length(spin_a) * a->reach : 0);

    // The solver's last pass looks one sub-step past the end of the tick.
    float ahead = world->tick_time * (1 + 1 / (float)world->substeps);
    float approach = vec3_length(velocity) * ahead + MIN(swing * ahead, MAX_SWING);

    // The solver measures separations afresh, so points that have hardly moved are still good.
    Pose relative = pose_relative(a->pose, b->pose);
    bool slow = approach < shape_b->slop;
    if (contact->is_reusable && slow &&
        drift_between(relative, contact->relative, b) < REUSE_DRIFT * shape_b->slop)
        return;
    contact->relative = relative;

    Pair pair = shape_a->is_offset || shape_b->is_offset
                    ? narrow_phase_pair(world, contact)
                    : (Pair){&shape_a->geometry, &shape_b->geometry, pose_matrix(relative),
                             .slop = shape_b->slop};
    pair.travel = quat_unrotate(shape_pose(shape_a, a).rotation, vec3_scale(velocity, ahead));
    pair.margin = CONTACT_MARGIN + approach;
    Patch patches[MAX_PATCHES];
    int count = collide(&pair, patches);
    replace_manifolds(world, contact, patches, count);
    bool sunk = contact->separation < -CONTACT_MARGIN;
    contact->is_struck = count && patches->count > 1 &&
                         (sunk || -vec3_dot(pair.travel, patches->normal) >
                                      MAX(contact->separation, STRIKE_SPEED * ahead));
    contact->is_reusable = slow && is_flat(shape_b) && !contact->is_struck;
}

static unsigned update(const World* world, Contact* contact)
{
    const Shape *shape_a = world_shape(world, contact->shapes[0]),
                *shape_b = world_shape(world, contact->shapes[1]);
    if (!aabb_overlap(&shape_a->bounds, &shape_b->bounds)) {
        contact->manifold_count = 0;
        contact->is_reusable = false;
        return aabb_overlap(&shape_a->roomy, &shape_b->roomy) ? 0 : TOUCH_GONE;
    }

    // It takes a little more to part than to meet, so that a body on the brink reports only once.
    const Body *a = dynamics_body(world, contact->bodies[0]),
               *b = dynamics_body(world, contact->bodies[1]);
    if (a->is_sensor || b->is_sensor) {
        Pair pair = narrow_phase_pair(world, contact);
        pair.margin = contact->is_touching ? CONTACT_SLOP / 5 : 0;
        return collide_overlap(&pair, &(Gap){0}) ? TOUCH_NEAR : 0;
    }
    update_solid(world, contact);
    return (contact->separation < (contact->is_touching ? 2 : 0.2F) * CONTACT_SLOP ? TOUCH_NEAR
                                                                                   : 0) |
           (contact->separation < -CONTACT_SLOP ? TOUCH_DEEP : 0) |
           (contact->is_struck ? TOUCH_STRUCK : 0) |
           (a->restitution > 0 || b->restitution > 0 ? TOUCH_BOUNCY : 0);
}

/// A large world does not fit in the cache. So the memory for each contact is asked for in three
/// steps, each when the one before has told where it is, FETCH_STEP contacts apart.
static void fetch_ahead(const World* world, const uint32_t* ids, uint32_t count)
{
    if (count <= 3 * FETCH_STEP)
        return;
    fetch(world_contact(world, ids[3 * FETCH_STEP]), offsetof(Contact, relative));

    const Contact* contact = world_contact(world, ids[2 * FETCH_STEP]);
    for (int side = 0; side < 2; side++)
        fetch(world_shape(world, contact->shapes[side]), offsetof(Shape, geometry));

    contact = world_contact(world, ids[FETCH_STEP]);
    if (!aabb_overlap(&world_shape(world, contact->shapes[0])->bounds,
                      &world_shape(world, contact->shapes[1])->bounds))
        return;
    fetch(contact, offsetof(Contact, next));
    for (int side = 0; side < 2; side++) {
        fetch(world_shape(world, contact->shapes[side]), offsetof(Shape, paired));
        fetch(dynamics_body(world, contact->bodies[side]), offsetof(Body, force));
    }
}

static void update_job(void* context, uint32_t first, uint32_t end)
{
    const World* world = context;
    uint32_t done = (uint32_t)world->scratch->touches.count;
    const uint32_t* ids = world->state.active.ids.items;
    for (uint32_t i = done + first; i < done + end; i++) {
        fetch_ahead(world, ids + i, done + end - i);
        Contact* contact = world_contact(world, ids[i]);
        unsigned flags = update(world, contact) | (contact->is_touching ? TOUCH_KNOWN : 0);
        world->scratch->touches.items[i] =
            (Touch){ids[i],
                    {contact->bodies[0], contact->bodies[1]},
                    contact->manifold_count,
                    (uint8_t)(contact->manifold_count ? contact->first.count : 0),
                    (uint8_t)flags};
    }
}

/// A sleeper wakes for anything awake that is about to touch it, and for a static or kinematic body
/// that was put into it.
static void wake_touched(World* world, const Touch* touch)
{
    bool awake[2] = {idset_has(&world->state.awake, touch->bodies[0]),
                     idset_has(&world->state.awake, touch->bodies[1])};
    for (int side = 0; side < 2 && !(awake[0] && awake[1]); side++) {
        const Body* body = dynamics_body(world, touch->bodies[side]);
        bool intrudes = touch->flags & TOUCH_DEEP && body->type != BODY_DYNAMIC &&
                        body->disturbed == world->state.tick;
        if (!awake[!side] && (awake[side] || intrudes))
            dynamics_wake(world, touch->bodies[!side]);
    }
}

void narrow_phase_run(World* world)
{
    WorldState* state = &world->state;
    Scratch* scratch = world->scratch;
    if (state->active.count > state->contacts.count / 8) // Memory is faster in order.
        idset_sort(&state->active);
    scratch->touches.count = 0;
    for (uint32_t awake = UINT32_MAX; awake != state->awake.count;) {
        awake = state->awake.count;
        joint_spread_waking(world);
        uint32_t done = (uint32_t)scratch->touches.count, end = state->active.count;
        jobs_run(world->jobs, end - done, CONTACT_GRAIN, update_job, world);
        scratch->touches.count = end;
        for (uint32_t i = done; i < end; i++)
            if (scratch->touches.items[i].manifold_count)
                wake_touched(world, &scratch->touches.items[i]);
    }
}
