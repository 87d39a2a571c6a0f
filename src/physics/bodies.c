// A body's properties, and the ways to set it moving.
#include "physics/physics.h"

// Densities in kg/m^3, from thinner than any gas to thicker than any metal, with room to spare.
#define MIN_DENSITY 1e-6F
#define MAX_DENSITY 1e9F

void natiny_physics_set_type(NatinyBody body, uint32_t type)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    BodyType chosen = type == NATINY_BODY_STATIC      ? BODY_STATIC
                      : type == NATINY_BODY_KINEMATIC ? BODY_KINEMATIC
                                                      : BODY_DYNAMIC;
    if (part && !dynamics_set_type(physics.world, part->body, chosen))
        log_error(__func__, "%s",
                  physics_body(part)->character != DYNAMICS_NONE
                      ? "a character is always kinematic"
                      : "a plane, mesh or height field has no volume and cannot be dynamic; make "
                        "it kinematic, or use a box or a hull");
}

void natiny_physics_set_material(NatinyBody body, float friction, float restitution, float density)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    if (!part || !physics_check_range(friction, 0, 1e6F, "the friction", __func__) ||
        !physics_check_range(restitution, 0, 1, "the restitution", __func__))
        return;
    // Where the density means nothing, 0 is a natural thing to give.
    bool unused = density == 0 && physics_body(part)->type != BODY_DYNAMIC;
    if (!unused && !physics_check_range(density, MIN_DENSITY, MAX_DENSITY, "the density", __func__))
        return;
    physics_body(part)->friction = friction;
    physics_body(part)->restitution = restitution;
    dynamics_set_density(physics.world, part->body, unused ? physics_body(part)->density : density);
}

void natiny_physics_set_mass(NatinyBody body, float mass)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    if (!part)
        return;
    float volume = physics_body(part)->mass / physics_body(part)->density;
    if (volume == 0)
        log_error(__func__, "a plane, mesh or height field has no mass");
    else if (physics_check_range(mass, MIN_DENSITY * volume, MAX_DENSITY * volume, "the mass",
                                 __func__))
        dynamics_set_density(physics.world, part->body, mass / volume);
}

float natiny_physics_get_mass(NatinyBody body)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    return part ? physics_body(part)->mass : 0;
}

void natiny_physics_set_damping(NatinyBody body, float linear, float angular)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    if (!part ||
        !physics_check_range(linear, 0, PHYSICS_MAX_VALUE, "the linear damping", __func__) ||
        !physics_check_range(angular, 0, PHYSICS_MAX_VALUE, "the angular damping", __func__))
        return;
    physics_body(part)->linear_damping = linear;
    physics_body(part)->angular_damping = angular;
}

void natiny_physics_set_gravity_scale(NatinyBody body, float scale)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    if (!part || !physics_check_range(scale, -1e6F, 1e6F, "the scale", __func__))
        return;
    physics_body(part)->gravity_scale = scale;
    dynamics_wake(physics.world, part->body);
}

static unsigned lock_bits(bool x, bool y, bool z)
{
    return (x ? LOCK_X : 0) | (y ? LOCK_Y : 0) | (z ? LOCK_Z : 0);
}

static void lock_rotation(const BodyPart* part, unsigned locks)
{
    if (part)
        dynamics_set_locks(physics.world, part->body, physics_body(part)->move_locks, locks);
}

void natiny_physics_set_fixed_rotation(NatinyBody body, bool enabled)
{
    lock_rotation(physics_get_part(body, __func__, 1), lock_bits(enabled, enabled, enabled));
}

void natiny_physics_set_rotation_locks(NatinyBody body, bool lock_x, bool lock_y, bool lock_z)
{
    lock_rotation(physics_get_part(body, __func__, 1), lock_bits(lock_x, lock_y, lock_z));
}

void natiny_physics_set_position_locks(NatinyBody body, bool lock_x, bool lock_y, bool lock_z)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    if (part)
        dynamics_set_locks(physics.world, part->body, lock_bits(lock_x, lock_y, lock_z),
                           physics_body(part)->turn_locks);
}

void natiny_physics_set_layers(NatinyBody body, uint32_t layers, uint32_t mask)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    if (part)
        dynamics_set_filter(physics.world, part->body, layers, mask);
}

void natiny_physics_set_sensor(NatinyBody body, bool enabled)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    if (part)
        dynamics_set_sensor(physics.world, part->body, enabled);
}

// ---- Velocities

static const BodyPart* get_steerable(NatinyBody body, Vec3 velocity, const char* function)
{
    const BodyPart* part = physics_get_part(body, function, 1);
    if (part && physics_body(part)->character != DYNAMICS_NONE) {
        log_error(function, "a character moves by natiny_character_walk and natiny_character_jump");
        return NULL;
    }
    return part && physics_check_vector(velocity, "the velocity", function) ? part : NULL;
}

void natiny_physics_set_velocity(NatinyBody body, float vx, float vy, float vz)
{
    const BodyPart* part = get_steerable(body, (Vec3){vx, vy, vz}, __func__);
    if (part)
        dynamics_set_velocity(physics.world, part->body, (Vec3){vx, vy, vz},
                              physics_body(part)->spin);
}

void natiny_physics_get_velocity(NatinyBody body, float* vx, float* vy, float* vz)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    Vec3 velocity = part ? physics_body(part)->velocity : VEC3_NULL;
    if (part && physics_body(part)->character != DYNAMICS_NONE)
        velocity = physics.world->state.characters.items[physics_body(part)->character].velocity;
    vec3_store(velocity, vx, vy, vz);
}

void natiny_physics_set_angular_velocity(NatinyBody body, float x, float y, float z)
{
    const BodyPart* part = get_steerable(body, (Vec3){x, y, z}, __func__);
    if (part)
        dynamics_set_velocity(physics.world, part->body, physics_body(part)->velocity,
                              vec3_scale((Vec3){x, y, z}, PHYSICS_DEGREE));
}

void natiny_physics_get_angular_velocity(NatinyBody body, float* x, float* y, float* z)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    vec3_store(part ? vec3_scale(physics_body(part)->spin, 1 / PHYSICS_DEGREE) : VEC3_NULL, x, y,
               z);
}

// ---- Impulses and forces

static Vec3 moment_of(const BodyPart* part, Vec3 push, Vec3 point)
{
    return vec3_cross(vec3_sub(point, physics_body(part)->center), push);
}

void natiny_physics_apply_impulse(NatinyBody body, float ix, float iy, float iz)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    if (part && physics_check_vector((Vec3){ix, iy, iz}, "the impulse", __func__))
        dynamics_apply_impulse(physics.world, part->body, (Vec3){ix, iy, iz}, VEC3_NULL);
}

void natiny_physics_apply_impulse_at(NatinyBody body, float ix, float iy, float iz, float x,
                                     float y, float z)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    Vec3 impulse = {ix, iy, iz}, point = {x, y, z};
    if (part && physics_check_vector(impulse, "the impulse", __func__) &&
        physics_check_point(point, "the point", __func__))
        dynamics_apply_impulse(physics.world, part->body, impulse, moment_of(part, impulse, point));
}

/// A force that lasts for a frame goes into one tick, weighted to give the same impulse.
static void apply_force(const BodyPart* part, Vec3 force, Vec3 torque)
{
    bool for_a_tick = physics.is_ticking || physics.is_paused || physics.frame_time == 0;
    float weight = for_a_tick ? 1 : physics.frame_time / physics.world->tick_time;
    dynamics_apply_force(physics.world, part->body, vec3_scale(force, weight),
                         vec3_scale(torque, weight));
}

void natiny_physics_apply_force(NatinyBody body, float fx, float fy, float fz)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    if (part && physics_check_vector((Vec3){fx, fy, fz}, "the force", __func__))
        apply_force(part, (Vec3){fx, fy, fz}, VEC3_NULL);
}

void natiny_physics_apply_force_at(NatinyBody body, float fx, float fy, float fz, float x, float y,
                                   float z)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    Vec3 force = {fx, fy, fz}, point = {x, y, z};
    if (part && physics_check_vector(force, "the force", __func__) &&
        physics_check_point(point, "the point", __func__))
        apply_force(part, force, moment_of(part, force, point));
}

void natiny_physics_apply_torque(NatinyBody body, float x, float y, float z)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    if (part && physics_check_vector((Vec3){x, y, z}, "the torque", __func__))
        apply_force(part, VEC3_NULL, (Vec3){x, y, z});
}

// ---- Sleep

void natiny_physics_set_awake(NatinyBody body, bool awake)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    if (part)
        (awake ? dynamics_wake : dynamics_sleep)(physics.world, part->body);
}

bool natiny_physics_get_awake(NatinyBody body)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    return part && idset_has(&physics.world->state.awake, part->body);
}

void natiny_physics_set_can_sleep(NatinyBody body, bool enabled)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    if (!part)
        return;
    physics_body(part)->is_sleepless = !enabled;
    if (!enabled)
        dynamics_wake(physics.world, part->body);
}
