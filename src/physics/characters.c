// The public face of the character controller.
#include "natiny/character.h"

#include "physics/physics.h"

static Character* get_character(NatinyBody handle, const char* function)
{
    const BodyPart* part = physics_get_part(handle, function, 1);
    if (part && physics_body(part)->character != DYNAMICS_NONE)
        return &physics.world->state.characters.items[physics_body(part)->character];
    if (part)
        log_error(function, "argument 1 is a body, but not a character");
    return NULL;
}

NatinyBody natiny_character_create(float radius, float height)
{
    if (!physics_get_world(__func__) || !physics_check_round(radius, height, __func__))
        return 0;
    return physics_adopt(dynamics_add_character(physics.world, radius, height, 0), __func__);
}

void natiny_character_walk(NatinyBody handle, float vx, float vz)
{
    Character* character = get_character(handle, __func__);
    if (character && physics_check_vector((Vec3){vx, 0, vz}, "the velocity", __func__))
        character->walk = vec3_limit((Vec3){vx, 0, vz}, DYNAMICS_MAX_SPEED);
}

void natiny_character_jump(NatinyBody handle, float speed)
{
    const Character* character = get_character(handle, __func__);
    if (character && physics_check_range(speed, 0, DYNAMICS_MAX_SPEED, "the speed", __func__))
        dynamics_jump(physics.world, character->body, speed);
}

NatinyBody natiny_character_get_ground(NatinyBody handle)
{
    const Character* character = get_character(handle, __func__);
    bool stands = character && character->ground != DYNAMICS_NONE;
    return stands ? dynamics_body(physics.world, character->ground)->user : 0;
}

void natiny_character_get_ground_normal(NatinyBody handle, float* x, float* y, float* z)
{
    const Character* character = get_character(handle, __func__);
    bool stands = character && character->ground != DYNAMICS_NONE;
    vec3_store(stands ? character->ground_normal : VEC3_NULL, x, y, z);
}

void natiny_character_set_step_height(NatinyBody handle, float height)
{
    Character* character = get_character(handle, __func__);
    if (character && physics_check_range(height, 0, GEOMETRY_MAX_SIZE, "the height", __func__))
        character->step_height = height;
}

void natiny_character_set_max_slope(NatinyBody handle, float degrees)
{
    Character* character = get_character(handle, __func__);
    if (character && physics_check_range(degrees, 0, 89, "the slope", __func__))
        sine_cosine_degrees(degrees, &(float){0}, &character->steepest);
}

void natiny_character_set_strength(NatinyBody handle, float force)
{
    Character* character = get_character(handle, __func__);
    if (character && physics_check_range(force, 0, PHYSICS_MAX_VALUE, "the force", __func__))
        character->strength = force;
}
