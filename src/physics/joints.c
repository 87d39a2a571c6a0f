// Joints' handles and settings.
#include "natiny/joint.h"

#include "physics/physics.h"

typedef struct {
    Handle handle;
    uint32_t index;
} JointHandle;

static Pool joints = {.kind = HANDLE_JOINT};

static Joint* joint_at(uint32_t index)
{
    return &physics.world->state.joints.items[index];
}

static void destroy(JointHandle* joint)
{
    dynamics_remove_joint(physics.world, joint->index);
    pool_remove(&joints, joint->handle);
    memory_free(joint);
}

void physics_release_joints(uint32_t body)
{
    for (const uint32_t* first = &dynamics_body(physics.world, body)->first_joint;
         *first != DYNAMICS_NONE;)
        destroy(pool_find(&joints, joint_at(*first)->user));
}

void physics_release_all_joints(void)
{
    POOL_EACH (JointHandle, joint, &joints)
        memory_free(joint);
    pool_free(&joints);
}

void natiny_joint_destroy(NatinyJoint handle)
{
    JointHandle* joint = pool_get(&joints, handle, __func__, 1);
    if (joint)
        destroy(joint);
}

// ---- Making

static NatinyJoint create(JointKind kind, NatinyBody a, NatinyBody b, Vec3 on_a, Vec3 on_b,
                          Vec3 axis, const char* function)
{
    const BodyPart* first = a ? physics_get_part(a, function, 1) : NULL;
    const BodyPart* second =
        first || !a ? physics_get_part(b, function, kind == JOINT_GRAB ? 1 : 2) : NULL;
    if (!second || !physics_check_point(on_a, "the anchor", function) ||
        !physics_check_point(on_b, "the anchor", function) ||
        !physics_check_vector(axis, "the axis", function))
        return 0;
    if (first == second)
        return log_error(function, "a body cannot be joined to itself");
    axis = vec3_normalize(axis);
    if (vec3_squared(axis) == 0)
        return log_error(function, "the axis has no length");
    if (kind == JOINT_SLIDER)
        on_a = on_b = physics_body(second)->center;

    Handle handle;
    JointHandle* joint = pool_create(&joints, sizeof *joint, &handle);
    if (joint) {
        const uint32_t bodies[2] = {first ? first->body : DYNAMICS_GROUND, second->body};
        *joint = (JointHandle){handle, dynamics_add_joint(physics.world, kind, bodies,
                                                          (Vec3[]){on_a, on_b}, axis, handle)};
        if (joint->index != DYNAMICS_NONE)
            return handle;
    }
    pool_remove(&joints, handle);
    memory_free(joint);
    return log_error(function, "out of memory");
}

static const Vec3 any_axis = {1, 0, 0};

NatinyJoint natiny_joint_ball(NatinyBody a, NatinyBody b, float x, float y, float z, float ax,
                              float ay, float az)
{
    return create(JOINT_BALL, a, b, (Vec3){x, y, z}, (Vec3){x, y, z}, (Vec3){ax, ay, az}, __func__);
}

NatinyJoint natiny_joint_hinge(NatinyBody a, NatinyBody b, float x, float y, float z, float ax,
                               float ay, float az)
{
    return create(JOINT_HINGE, a, b, (Vec3){x, y, z}, (Vec3){x, y, z}, (Vec3){ax, ay, az},
                  __func__);
}

NatinyJoint natiny_joint_slider(NatinyBody a, NatinyBody b, float ax, float ay, float az)
{
    return create(JOINT_SLIDER, a, b, VEC3_NULL, VEC3_NULL, (Vec3){ax, ay, az}, __func__);
}

NatinyJoint natiny_joint_distance(NatinyBody a, NatinyBody b, float ax, float ay, float az,
                                  float bx, float by, float bz)
{
    return create(JOINT_DISTANCE, a, b, (Vec3){ax, ay, az}, (Vec3){bx, by, bz}, any_axis, __func__);
}

NatinyJoint natiny_joint_weld(NatinyBody a, NatinyBody b, float x, float y, float z)
{
    return create(JOINT_WELD, a, b, (Vec3){x, y, z}, (Vec3){x, y, z}, any_axis, __func__);
}

NatinyJoint natiny_joint_grab(NatinyBody body, float x, float y, float z)
{
    return create(JOINT_GRAB, 0, body, (Vec3){x, y, z}, (Vec3){x, y, z}, any_axis, __func__);
}

// ---- Settings

enum {
    KINDS_WITH_LIMITS =
        1 << JOINT_BALL | 1 << JOINT_HINGE | 1 << JOINT_SLIDER | 1 << JOINT_DISTANCE,
    KINDS_WITH_MOTORS = KINDS_WITH_LIMITS | 1 << JOINT_GRAB,
    ALL_KINDS = KINDS_WITH_MOTORS | 1 << JOINT_WELD,
};

/// Returns a joint of one of the `kinds`, with its bodies woken. Any other lacks the `feature`.
static Joint* edit(NatinyJoint handle, unsigned kinds, const char* feature, const char* function)
{
    static const char* const names[] = {"ball", "hinge", "slider", "distance", "weld", "grab"};
    const JointHandle* joint = pool_get(&joints, handle, function, 1);
    if (!joint)
        return NULL;
    JointKind kind = joint_at(joint->index)->kind;
    if (kinds >> kind & 1)
        return dynamics_edit_joint(physics.world, joint->index);
    log_error(function, "a %s joint has no %s", names[kind], feature);
    return NULL;
}

/// The solver's units for one of the API's.
static float unit_of(const Joint* joint)
{
    return joint->kind == JOINT_SLIDER || joint->kind == JOINT_DISTANCE || joint->kind == JOINT_GRAB
               ? 1
               : PHYSICS_DEGREE;
}

static bool check_position(const Joint* joint, float value, float least, const char* name,
                           const char* function)
{
    float most = unit_of(joint) == 1 ? GEOMETRY_MAX_SIZE : 180;
    float low = joint->kind == JOINT_DISTANCE ? 0 : -most;
    return physics_check_range(value, MAX(low, least), most, name, function);
}

static bool check_amount(float value, const char* name, const char* function)
{
    return physics_check_range(value, 0, PHYSICS_MAX_VALUE, name, function);
}

void natiny_joint_set_target(NatinyJoint handle, float x, float y, float z)
{
    Joint* joint = edit(handle, 1 << JOINT_GRAB, "target", __func__);
    if (joint && physics_check_point((Vec3){x, y, z}, "the target", __func__))
        joint->frames[0].position = (Vec3){x, y, z};
}

void natiny_joint_set_limits(NatinyJoint handle, float lower, float upper)
{
    Joint* joint = edit(handle, KINDS_WITH_LIMITS, "limits", __func__);
    if (!joint || !check_position(joint, lower, -FLT_MAX, "the lower limit", __func__) ||
        !check_position(joint, upper, lower, "the upper limit", __func__))
        return;
    joint->settings.lower = lower * unit_of(joint);
    joint->settings.upper = upper * unit_of(joint);
}

void natiny_joint_clear_limits(NatinyJoint handle)
{
    Joint* joint = edit(handle, KINDS_WITH_LIMITS, "limits", __func__);
    if (!joint)
        return;
    joint->settings.lower = 1;
    joint->settings.upper = 0;
    joint->settings.cone = DYNAMICS_PI;
}

void natiny_joint_set_cone(NatinyJoint handle, float degrees)
{
    Joint* joint = edit(handle, 1 << JOINT_BALL, "cone", __func__);
    if (joint && physics_check_range(degrees, 0, 180, "the angle", __func__))
        joint->settings.cone = degrees * PHYSICS_DEGREE;
}

void natiny_joint_set_motor(NatinyJoint handle, float speed, float strength)
{
    Joint* joint = edit(handle, KINDS_WITH_MOTORS, "motor", __func__);
    if (!joint || !physics_check_range(speed, -1e6F, 1e6F, "the speed", __func__) ||
        !check_amount(strength, "the strength", __func__))
        return;
    joint->settings.motor_speed = speed * unit_of(joint);
    joint->settings.motor_strength = strength;
}

void natiny_joint_set_spring(NatinyJoint handle, float stiffness, float damping, float rest)
{
    Joint* joint = edit(handle, ALL_KINDS, "spring", __func__);
    if (!joint || !check_amount(stiffness, "the stiffness", __func__) ||
        !check_amount(damping, "the damping", __func__) ||
        !check_position(joint, rest, -FLT_MAX, "the position of rest", __func__))
        return;
    joint->settings.stiffness = stiffness;
    joint->settings.damping = damping;
    if (stiffness > 0) // A distance that loses its spring is a rod of the length that it had.
        joint->settings.rest = rest * unit_of(joint);
}

void natiny_joint_set_breaking(NatinyJoint handle, float force, float torque)
{
    Joint* joint = edit(handle, ALL_KINDS, "strength", __func__);
    if (!joint || !check_amount(force, "the force", __func__) ||
        !check_amount(torque, "the torque", __func__))
        return;
    joint->settings.break_force = force > 0 ? force : INFINITY;
    joint->settings.break_torque = torque > 0 ? torque : INFINITY;
}

// ---- Reading

bool natiny_joint_get_broken(NatinyJoint handle)
{
    const JointHandle* joint = pool_get(&joints, handle, __func__, 1);
    return joint && joint_at(joint->index)->is_broken;
}

float natiny_joint_get_position(NatinyJoint handle)
{
    const JointHandle* joint = pool_get(&joints, handle, __func__, 1);
    return joint ? dynamics_get_joint_coordinate(physics_get_world(__func__), joint->index) /
                       unit_of(joint_at(joint->index))
                 : 0;
}

void natiny_joint_get_load(NatinyJoint handle, float* force, float* torque)
{
    const JointHandle* joint = pool_get(&joints, handle, __func__, 1);
    if (force)
        *force = joint ? vec3_length(joint_at(joint->index)->force) : 0;
    if (torque)
        *torque = joint ? vec3_length(joint_at(joint->index)->torque) : 0;
}
