// Bodies: their shapes and mass, and the changes that a game makes to them between ticks.
#include "dynamics/world.h"

// ---- Mass

/// Inverts the part of an inertia tensor that belongs to the free axes, and zeroes the rest. In
/// doubles, since the determinant of a small body's is too small for a float.
static Tensor invert_inertia(Tensor t, unsigned locks)
{
    double x = !(locks & LOCK_X), y = !(locks & LOCK_Y), z = !(locks & LOCK_Z);
    double xx = x ? t.xx : 1, yy = y ? t.yy : 1, zz = z ? t.zz : 1;
    double xy = t.xy * x * y, xz = t.xz * x * z, yz = t.yz * y * z;
    double cx = yy * zz - yz * yz, cy = xz * yz - xy * zz, cz = xy * yz - xz * yy;
    double determinant = xx * cx + xy * cy + xz * cz;
    double k = determinant > 0 ? 1 / determinant : 0;
    return (Tensor){(float)(cx * k * x),
                    (float)((xx * zz - xz * xz) * k * y),
                    (float)((xx * yy - xy * xy) * k * z),
                    (float)(cy * k),
                    (float)(cz * k),
                    (float)((xy * xz - xx * yz) * k)};
}

void body_follow_pose(Body* body)
{
    Affine frame = pose_matrix(body->pose);
    body->center = affine_point(&frame, body->local_center);
    if (body->type != BODY_DYNAMIC)
        body->inverse_inertia = (Tensor){0};
    else if (body->turn_locks)
        body->inverse_inertia =
            invert_inertia(tensor_rotate(&body->inertia, &frame), body->turn_locks);
    else
        body->inverse_inertia = tensor_rotate(&body->local_inverse_inertia, &frame);
}

static Vec3 unlocked(Vec3 v, unsigned locks)
{
    return (Vec3){locks & LOCK_X ? 0 : v.x, locks & LOCK_Y ? 0 : v.y, locks & LOCK_Z ? 0 : v.z};
}

static void measure_extent(const World* world, Body* body)
{
    body->reach = body->radius = body->thickness = 0;
    for (uint32_t i = body->first_shape; i != DYNAMICS_NONE; i = world_shape(world, i)->next) {
        const Shape* shape = world_shape(world, i);
        const Geometry* geometry = &shape->geometry;
        Affine frame = pose_matrix(shape->local);
        frame.origin = vec3_sub(frame.origin, body->local_center);
        Bounds core = aabb_grow(geometry_bounds(geometry, &frame), -geometry->radius);
        float reach = vec3_length(vec3_max(vec3_abs(core.low), vec3_abs(core.high)));
        float thickness = geometry_thickness(geometry);
        body->reach = MAX(body->reach, reach);
        body->radius = MAX(body->radius, reach + geometry->radius);
        body->thickness = MAX(body->thickness, thickness);
    }
}

static void update_mass(World* world, Body* body)
{
    Solid whole = {0};
    for (uint32_t i = body->first_shape; i != DYNAMICS_NONE; i = world_shape(world, i)->next) {
        const Shape* shape = world_shape(world, i);
        Solid part = geometry_solid(&shape->geometry);
        if (part.volume <= 0)
            continue;
        // The parallel axis theorem, for two masses about their common centre.
        Affine frame = pose_matrix(shape->local);
        Vec3 apart = vec3_sub(affine_point(&frame, part.center), whole.center);
        float share = part.volume / (whole.volume + part.volume);
        whole.inertia = tensor_add_scaled(whole.inertia, tensor_rotate(&part.inertia, &frame), 1);
        whole.inertia =
            tensor_add_scaled(whole.inertia, tensor_of_point(apart), whole.volume * share);
        whole.center = vec3_add_scaled(whole.center, apart, share);
        whole.volume += part.volume;
    }
    body->mass = whole.volume * body->density;
    body->local_center = whole.center;
    body->inertia = tensor_add_scaled((Tensor){0}, whole.inertia, body->density);
    body->local_inverse_inertia = invert_inertia(body->inertia, 0);
    float inverse = body->type == BODY_DYNAMIC ? 1 / body->mass : 0;
    body->inverse_mass = unlocked((Vec3){inverse, inverse, inverse}, body->move_locks);
    body->falling = 0;
    measure_extent(world, body);
    body_follow_pose(body);
}

void dynamics_set_density(World* world, uint32_t index, float density)
{
    dynamics_body(world, index)->density = density;
    update_mass(world, dynamics_body(world, index));
    dynamics_wake(world, index);
}

// ---- Lifetimes

uint32_t body_create(World* world, uint64_t user)
{
    WorldState* state = &world->state;
    size_t count = state->live_bodies.count + 1;
    if (!array_cover(&state->bodies, count) || !idset_reserve(&state->awake, count) ||
        !idset_reserve(&state->put, count) || !idset_reserve(&state->live_bodies, count))
        return DYNAMICS_NONE;

    uint32_t index = idset_take(&state->live_bodies);
    *dynamics_body(world, index) = (Body){
        .friction = 0.6F,
        .pose = POSE_IDENTITY,
        .type = BODY_STATIC,
        .gravity_scale = 1,
        .previous = POSE_IDENTITY,
        .density = 1000,
        .layers = 1,
        .mask = UINT32_MAX,
        .first_shape = DYNAMICS_NONE,
        .first_contact = DYNAMICS_NONE,
        .first_joint = DYNAMICS_NONE,
        .next_asleep = index,
        .character = DYNAMICS_NONE,
        .born = state->tick,
        .user = user,
    };
    return index;
}

static bool reserve_shape(WorldState* state)
{
    size_t count = state->live_shapes.count + 1;
    return array_cover(&state->shapes, count) && idset_reserve(&state->unplaced, count) &&
           idset_reserve(&state->unpaired, count) && tree_reserve(&state->trees[0], count) &&
           tree_reserve(&state->trees[1], count) && idset_reserve(&state->live_shapes, count);
}

bool dynamics_add_shape(World* world, uint32_t index, Geometry geometry, Pose local)
{
    if (!reserve_shape(&world->state)) {
        geometry_free(&geometry);
        return false;
    }
    Body* body = dynamics_body(world, index);
    uint32_t shape = idset_take(&world->state.live_shapes);
    float slop = geometry.kind == GEOMETRY_MESH ? CONTACT_SLOP : geometry_thickness(&geometry) / 4;
    *world_shape(world, shape) = (Shape){
        .roomy = AABB_EMPTY,
        .geometry = geometry,
        .local = local,
        .is_offset = vec3_squared(local.position) > 0 || local.rotation.w != 1,
        .slop = MIN(slop, CONTACT_SLOP),
        .paired = AABB_EMPTY,
        .body = index,
        .next = body->first_shape,
        .leaf = DYNAMICS_NONE,
    };
    body->first_shape = shape;
    update_mass(world, body);

    // Contact points are measured from the centre of mass, which has moved.
    for (uint32_t link = body->first_contact; link != DYNAMICS_NONE;
         link = world_next_link(world, link))
        world_contact(world, link / 2)->is_reusable = false;
    body_teleport(world, index, body->pose);
    return true;
}

uint32_t dynamics_add_body(World* world, Geometry geometry, uint64_t user)
{
    uint32_t index = reserve_shape(&world->state) ? body_create(world, user) : DYNAMICS_NONE;
    if (index == DYNAMICS_NONE) {
        geometry_free(&geometry);
        return DYNAMICS_NONE;
    }
    dynamics_body(world, index)->type = geometry.kind == GEOMETRY_MESH ? BODY_STATIC : BODY_DYNAMIC;
    dynamics_add_shape(world, index, geometry, POSE_IDENTITY);
    return index;
}

void dynamics_remove_body(World* world, uint32_t index)
{
    WorldState* state = &world->state;
    Body* body = dynamics_body(world, index);
    while (body->first_joint != DYNAMICS_NONE)
        dynamics_remove_joint(world, body->first_joint);
    dynamics_wake(world, index);
    contact_rouse(world, index, true);
    while (body->first_contact != DYNAMICS_NONE)
        contact_destroy(world, body->first_contact / 2);
    character_release(world, index, true);

    broad_phase_withdraw(world, body);
    for (uint32_t i = body->first_shape; i != DYNAMICS_NONE; i = world_shape(world, i)->next) {
        geometry_free(&world_shape(world, i)->geometry);
        idset_remove(&state->live_shapes, i);
    }
    idset_remove(&state->awake, index);
    idset_remove(&state->put, index);
    idset_remove(&state->live_bodies, index);
}

// ---- Changes

bool dynamics_set_type(World* world, uint32_t index, BodyType type)
{
    Body* body = dynamics_body(world, index);
    if (body->type == type)
        return true;
    for (uint32_t i = body->first_shape; i != DYNAMICS_NONE; i = world_shape(world, i)->next)
        if (type == BODY_DYNAMIC && world_shape(world, i)->geometry.kind == GEOMETRY_MESH)
            return false;
    if (body->character != DYNAMICS_NONE)
        return false;

    dynamics_wake(world, index);
    idset_remove(&world->state.awake, index);
    idset_remove(&world->state.put, index);
    broad_phase_withdraw(world, body);
    body->type = type;
    body->born = world->state.tick;
    body->glide = (Glide){0};
    body->velocity = body->spin = body->force = body->torque = VEC3_NULL;
    update_mass(world, body);
    body_teleport(world, index, body->pose);
    broad_phase_refilter(world, index);
    return true;
}

void body_teleport(World* world, uint32_t index, Pose pose)
{
    Body* body = dynamics_body(world, index);
    body->pose = pose;
    body->disturbed = world->state.tick;
    body_follow_pose(body);
    broad_phase_update(world, index);
    dynamics_wake(world, index);
    contact_rouse(world, index, true);
    joint_rouse(world, index);
}

void dynamics_set_pose(World* world, uint32_t index, Pose pose)
{
    WorldState* state = &world->state;
    Body* body = dynamics_body(world, index);
    bool glides = body->type == BODY_KINEMATIC && body->character == DYNAMICS_NONE &&
                  body->born != state->tick;
    if (glides && !idset_has(&state->put, index)) {
        idset_add(&state->put, index);
        body->glide = (Glide){.target = body->pose}; // Until it is planned, this is where it began.
    }
    if (body->character != DYNAMICS_NONE &&
        vec3_squared(vec3_sub(pose.position, body->pose.position)) > 0)
        character_release(world, index, false);
    body_teleport(world, index, pose);
}

void dynamics_set_velocity(World* world, uint32_t index, Vec3 velocity, Vec3 spin)
{
    Body* body = dynamics_body(world, index);
    if (body->type == BODY_STATIC || body->character != DYNAMICS_NONE)
        return;
    body->velocity = vec3_limit(unlocked(velocity, body->move_locks), DYNAMICS_MAX_SPEED);
    body->spin = vec3_limit(unlocked(spin, body->turn_locks), DYNAMICS_PI / world->tick_time);
    broad_phase_update(world, index);
    dynamics_wake(world, index);
}

/// Keeps a sum finite, and so small that its square is too.
static Vec3 add_bounded(Vec3 a, Vec3 b)
{
    const Vec3 most = {1e18F, 1e18F, 1e18F};
    return vec3_max(vec3_min(vec3_add(a, b), most), vec3_opposite(most));
}

void dynamics_apply_impulse(World* world, uint32_t index, Vec3 linear, Vec3 angular)
{
    const Body* body = dynamics_body(world, index);
    if (body->type == BODY_DYNAMIC)
        dynamics_set_velocity(
            world, index, add_bounded(body->velocity, vec3_times(body->inverse_mass, linear)),
            add_bounded(body->spin, tensor_apply(&body->inverse_inertia, angular)));
}

void dynamics_apply_force(World* world, uint32_t index, Vec3 force, Vec3 torque)
{
    Body* body = dynamics_body(world, index);
    if (body->type != BODY_DYNAMIC)
        return;
    body->force = add_bounded(body->force, force);
    body->torque = add_bounded(body->torque, torque);
    dynamics_wake(world, index);
}

void dynamics_set_locks(World* world, uint32_t index, unsigned move_locks, unsigned turn_locks)
{
    Body* body = dynamics_body(world, index);
    body->move_locks = (uint8_t)move_locks;
    body->turn_locks = (uint8_t)turn_locks;
    update_mass(world, body);
    dynamics_set_velocity(world, index, body->velocity, body->spin);
}

void dynamics_set_filter(World* world, uint32_t index, uint32_t layers, uint32_t mask)
{
    Body* body = dynamics_body(world, index);
    body->layers = layers;
    body->mask = mask;
    broad_phase_refilter(world, index);
}

void dynamics_set_sensor(World* world, uint32_t index, bool is_sensor)
{
    Body* body = dynamics_body(world, index);
    if (body->is_sensor == is_sensor)
        return;
    contact_rouse(world, index, true);
    while (body->first_contact != DYNAMICS_NONE)
        contact_destroy(world, body->first_contact / 2);
    body->is_sensor = is_sensor;
    broad_phase_refilter(world, index);
}
