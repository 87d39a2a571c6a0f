// The physics workloads through the public API, so with the entities following their bodies.
#include "scene.h"

#include <natiny.h>

static NatinyBody* bodies;
static bool sleep_allowed;

static void engine_start(int count, bool may_sleep)
{
    bodies = calloc((size_t)count, sizeof *bodies);
    sleep_allowed = may_sleep;
    if (!bodies || !natiny_physics_init())
        exit(1);
    NatinyBody ground = natiny_physics_cube(GROUND_SIZE, 2, GROUND_SIZE);
    natiny_physics_set_type(ground, NATINY_BODY_STATIC);
    natiny_entity_set_position(ground, NATINY_SPACE_WORLD, 0, -1, 0);
}

static void engine_add(int index, bool is_ball, float x, float y, float z)
{
    bodies[index] = is_ball ? natiny_physics_sphere(0.5F) : natiny_physics_cube(1, 1, 1);
    natiny_entity_set_position(bodies[index], NATINY_SPACE_WORLD, x, y, z);
    natiny_physics_set_can_sleep(bodies[index], sleep_allowed);
}

static void engine_tick(void)
{
    natiny_physics_step(1);
}

static float engine_get_height(int index)
{
    float y;
    natiny_entity_get_position(bodies[index], NATINY_SPACE_WORLD, NULL, &y, NULL);
    return y;
}
