// The lives of joints.
#include "dynamics/world.h"

#define GRAB_FREQUENCY 30.0F // Radians a second: quick, but soft enough not to jam things together.
#define GRAB_STRENGTH 300.0F // Metres a second squared.

static Joint* joint_at(const World* world, uint32_t joint)
{
    return &world->state.joints.items[joint];
}

/// The place in a joint of the next one in a body's list.
static uint32_t* next_of(const World* world, uint32_t joint, uint32_t body)
{
    return &joint_at(world, joint)->next[joint_at(world, joint)->bodies[1] == body];
}

bool joint_connects(const World* world, uint32_t body, uint32_t other)
{
    for (uint32_t i = dynamics_body(world, body)->first_joint; i != DYNAMICS_NONE;
         i = *next_of(world, i, body)) {
        const Joint* joint = joint_at(world, i);
        if (!joint->is_broken && joint->kind != JOINT_DISTANCE &&
            (joint->bodies[0] == other || joint->bodies[1] == other))
            return true;
    }
    return false;
}

Joint* dynamics_edit_joint(World* world, uint32_t index)
{
    Joint* joint = joint_at(world, index);
    for (int side = 0; side < 2 && !joint->is_broken; side++)
        dynamics_wake(world, joint->bodies[side]);
    return joint;
}

void joint_rouse(World* world, uint32_t body)
{
    for (uint32_t i = dynamics_body(world, body)->first_joint; i != DYNAMICS_NONE;
         i = *next_of(world, i, body))
        dynamics_edit_joint(world, i);
}

void joint_spread_waking(World* world)
{
    const WorldState* state = &world->state;
    for (uint32_t i = 0; i < state->live_joints.count; i++) {
        const Joint* joint = joint_at(world, state->live_joints.ids.items[i]);
        bool first = idset_has(&state->awake, joint->bodies[0]);
        if (!joint->is_broken && first != idset_has(&state->awake, joint->bodies[1]))
            dynamics_wake(world, joint->bodies[first]);
    }
}

/// Jointed bodies do not collide, so making or losing a joint changes who may.
static void refilter(World* world, const Joint* joint)
{
    dynamics_wake(world, joint->bodies[0]);
    dynamics_wake(world, joint->bodies[1]);
    if (joint->bodies[0] != DYNAMICS_GROUND && joint->bodies[1] != DYNAMICS_GROUND)
        broad_phase_refilter(
            world, joint->bodies[dynamics_body(world, joint->bodies[1])->type == BODY_DYNAMIC]);
}

static JointSettings default_settings(const World* world, JointKind kind, uint32_t body)
{
    JointSettings settings = {
        .lower = 1, .cone = DYNAMICS_PI, .break_force = INFINITY, .break_torque = INFINITY};
    if (kind == JOINT_GRAB) {
        float mass = dynamics_body(world, body)->mass;
        settings.stiffness = mass * GRAB_FREQUENCY * GRAB_FREQUENCY;
        settings.damping = 2 * mass * GRAB_FREQUENCY;
        settings.motor_strength = mass * GRAB_STRENGTH;
    }
    return settings;
}

uint32_t dynamics_add_joint(World* world, JointKind kind, const uint32_t bodies[2],
                            const Vec3 anchors[2], Vec3 axis, uint64_t user)
{
    WorldState* state = &world->state;
    size_t count = state->live_joints.count + 1;
    if (!array_cover(&state->joints, count) || !idset_reserve(&state->live_joints, count))
        return DYNAMICS_NONE;

    uint32_t index = idset_take(&state->live_joints);
    Joint* joint = joint_at(world, index);
    *joint = (Joint){kind,
                     {bodies[0], bodies[1]},
                     .settings = default_settings(world, kind, bodies[1]),
                     .user = user};
    joint->settings.rest = vec3_length(vec3_sub(anchors[1], anchors[0]));
    Vec3 across = vec3_perpendicular(axis);
    Quat rotation = quat_from_axes(axis, across, vec3_cross(axis, across));
    for (int side = 0; side < 2; side++) {
        Body* body = dynamics_body(world, bodies[side]);
        joint->frames[side] = pose_relative(body->pose, (Pose){anchors[side], rotation});
        joint->next[side] = body->first_joint;
        body->first_joint = index;
    }
    refilter(world, joint);
    return index;
}

void dynamics_remove_joint(World* world, uint32_t index)
{
    const Joint* joint = joint_at(world, index);
    for (int side = 0; side < 2; side++) {
        uint32_t* link = &dynamics_body(world, joint->bodies[side])->first_joint;
        while (*link != index)
            link = next_of(world, *link, joint->bodies[side]);
        *link = joint->next[side];
    }
    idset_remove(&world->state.live_joints, index);
    refilter(world, joint);
}

void joint_break_overloaded(World* world)
{
    const WorldState* state = &world->state;
    for (uint32_t i = 0; i < state->live_joints.count; i++) {
        Joint* joint = joint_at(world, state->live_joints.ids.items[i]);
        if (joint->is_broken || !(vec3_length(joint->force) > joint->settings.break_force ||
                                  vec3_length(joint->torque) > joint->settings.break_torque))
            continue;
        const Body *a = dynamics_body(world, joint->bodies[0]),
                   *b = dynamics_body(world, joint->bodies[1]);
        DynamicsEvent event = {EVENT_BREAK,
                               .users = {a->user, b->user},
                               .joint = joint->user,
                               .point = pose_point(b->pose, joint->frames[1].position),
                               .normal = vec3_normalize(joint->force),
                               .impulse = vec3_length(joint->force) * world->tick_time};
        (void)array_push(&world->events, event); // The tick has made room.
        joint->is_broken = true;
        joint->force = joint->torque = VEC3_NULL;
        refilter(world, joint);
    }
}
