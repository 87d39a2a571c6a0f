// Characters: upright capsules that move by casting and sliding (Fauerby, "Improved collision
// detection and response", 2003) after the solver has moved everything else.
#include "dynamics/world.h"

enum { MAX_SLIDES = 5, MAX_PUSH_OUTS = 4 };

#define SKIN 0.01F   // Metres of air that a character keeps round itself.
#define WEIGHT 80.0F // Kilograms that it presses on dynamic ground with.
#define TERMINAL_SPEED 55.0F
#define LEDGE_PROBE 0.02F // Metres inside an edge at which the ground's slope is measured.

static const Vec3 up = {0, 1, 0}, down = {0, -1, 0};

/// One character during one tick.
typedef struct {
    World* world;
    Character* character;
    Geometry capsule;
    uint32_t mask, ignored;
    Vec3 position;
} Walker;

uint32_t dynamics_add_character(World* world, float radius, float height, uint64_t user)
{
    WorldState* state = &world->state;
    size_t count = state->live_characters.count + 1;
    if (!array_cover(&state->characters, count) || !idset_reserve(&state->live_characters, count))
        return DYNAMICS_NONE;
    uint32_t body = dynamics_add_body(world, geometry_capsule(radius, height), user);
    if (body == DYNAMICS_NONE)
        return DYNAMICS_NONE;
    dynamics_set_type(world, body, BODY_KINEMATIC);
    uint32_t index = dynamics_body(world, body)->character = idset_take(&state->live_characters);
    state->characters.items[index] = (Character){.step_height = 0.35F,
                                                 .steepest = 0.6427876F, // 50 degrees.
                                                 .strength = 1000,
                                                 .body = body,
                                                 .ground = DYNAMICS_NONE};
    return body;
}

void dynamics_jump(World* world, uint32_t body, float speed)
{
    Character* character = &world->state.characters.items[dynamics_body(world, body)->character];
    character->rise = speed + (character->ground == DYNAMICS_NONE ? 0 : MAX(character->drift.y, 0));
    character->ground = DYNAMICS_NONE;
}

void character_release(World* world, uint32_t body, bool is_going)
{
    WorldState* state = &world->state;
    for (uint32_t i = 0; i < state->live_characters.count; i++) {
        Character* character = &state->characters.items[state->live_characters.ids.items[i]];
        if (character->ground == body || character->body == body) {
            character->ground = DYNAMICS_NONE;
            character->rise = 0;
            character->drift = VEC3_NULL;
        }
    }
    if (is_going && dynamics_body(world, body)->character != DYNAMICS_NONE)
        idset_remove(&state->live_characters, dynamics_body(world, body)->character);
}

// ---- Feeling the way

static Probe make_probe(const Walker* walker, float skin)
{
    Probe probe = {walker->capsule,
                   {walker->position, QUAT_IDENTITY},
                   walker->mask,
                   walker->character->body,
                   walker->ignored};
    probe.geometry.radius += skin;
    return probe;
}

/// Goes along `way` until it meets something. It rests on the whole skin but moves with half of it,
/// so that it does not graze the floor.
static bool go(Walker* walker, Vec3 way, float skin, Hit* hit)
{
    Probe probe = make_probe(walker, skin);
    Vec3 direction = vec3_normalize(way);
    bool met = vec3_squared(direction) > 0 &&
               dynamics_cast(walker->world, &probe, direction, vec3_length(way), hit);
    walker->position = met ? vec3_add_scaled(walker->position, direction, hit->distance)
                           : vec3_add(walker->position, way);
    return met;
}

static bool is_level(const Walker* walker, Vec3 normal)
{
    return normal.y >= walker->character->steepest - 1e-4F && normal.y > 0.01F;
}

/// The capsule's round end meets the edge of a step at a steep angle, so what counts is the slope
/// of the surface just inside it. That replaces the hit's normal.
static bool can_stand(const Walker* walker, Hit* hit)
{
    if (is_level(walker, hit->normal) || hit->normal.y < 0.05F)
        return is_level(walker, hit->normal);
    Probe probe = make_probe(walker, 0);
    probe.geometry = geometry_sphere(0);
    Vec3 inward = vec3_normalize((Vec3){-hit->normal.x, 0, -hit->normal.z});
    probe.pose.position =
        vec3_add_scaled(vec3_add_scaled(hit->point, inward, LEDGE_PROBE), up, 2 * LEDGE_PROBE);
    Hit top;
    if (!dynamics_cast(walker->world, &probe, down, 4 * LEDGE_PROBE, &top) ||
        !is_level(walker, top.normal))
        return false;
    hit->normal = top.normal;
    return true;
}

static void keep_deepest(void* context, const Hit* hit)
{
    Hit* deepest = context;
    *deepest = hit->distance < deepest->distance ? *hit : *deepest;
}

static void push_out(Walker* walker)
{
    for (int i = 0; i < MAX_PUSH_OUTS; i++) {
        Probe probe = make_probe(walker, 0.9F * SKIN);
        Hit deepest = {.distance = -1e-4F};
        dynamics_overlap(walker->world, &probe, keep_deepest, &deepest);
        if (deepest.body == DYNAMICS_GROUND)
            return;
        bool level = is_level(walker, deepest.normal); // Straight up, or it would creep downhill.
        walker->position = vec3_add_scaled(walker->position, level ? up : deepest.normal,
                                           -deepest.distance / (level ? deepest.normal.y : 1));
    }
}

/// Brings a dynamic body up to the walking speed, as far as the character's strength allows.
static void shove(const Walker* walker, const Hit* hit)
{
    const Body* body = dynamics_body(walker->world, hit->body);
    Vec3 direction = vec3_normalize((Vec3){-hit->normal.x, 0, -hit->normal.z});
    Vec3 arm = vec3_cross(vec3_sub(hit->point, body->center), direction);
    float response = vec3_dot(vec3_times(body->inverse_mass, direction), direction) +
                     vec3_dot(tensor_apply(&body->inverse_inertia, arm), arm);
    float lag = vec3_dot(vec3_sub(walker->character->walk, body->velocity), direction) -
                vec3_dot(body->spin, arm);
    if (response <= 0 || lag <= 0)
        return;
    float impulse = MIN(lag / response, walker->character->strength * walker->world->tick_time);
    dynamics_apply_impulse(walker->world, hit->body, vec3_scale(direction, impulse),
                           vec3_scale(arm, impulse));
}

/// Walks up what is level enough, and along what is not as if it were upright. Says whether it met
/// such a wall, and gives the first.
static bool walk(Walker* walker, Vec3 way, Hit* wall)
{
    Vec3 wanted = way;
    bool blocked = false;
    for (int i = 0; i < MAX_SLIDES; i++) {
        Hit hit;
        if (!go(walker, way, SKIN / 2, &hit))
            break;
        way = vec3_scale(way, 1 - hit.distance / vec3_length(way));
        if (is_level(walker, hit.normal)) {
            way.y = 1e-3F * vec3_length(way) -
                    (way.x * hit.normal.x + way.z * hit.normal.z) / hit.normal.y;
            continue;
        }
        *wall = blocked ? *wall : hit;
        blocked = true;
        Vec3 out = vec3_normalize((Vec3){hit.normal.x, 0, hit.normal.z});
        way.y = hit.normal.y < 0 ? 0 : way.y;
        way = vec3_add_scaled(vec3_flatten(way, out), out, 1e-3F * vec3_length(way));
        if (way.x * wanted.x + way.z * wanted.z <= 0) // A corner would send it back.
            break;
    }
    return blocked;
}

static float progress(Vec3 from, Vec3 to, Vec3 way)
{
    return vec3_dot(vec3_sub(to, from), vec3_normalize(way));
}

/// Tries the same walk from a step higher, and takes it if that gets farther and ends on ground.
static bool climb(Walker* walker, Vec3 start, Vec3 way, float floor)
{
    Walker climber = *walker;
    climber.position = start;
    Hit hit;
    float height = walker->character->step_height;
    go(&climber, (Vec3){0, height, 0}, SKIN / 2, &hit);
    float lifted = climber.position.y - start.y;
    walk(&climber, way, &hit);
    if (progress(walker->position, climber.position, way) < 0.1F * vec3_length(way) ||
        !go(&climber, (Vec3){0, -lifted - SKIN, 0}, SKIN, &hit) || !can_stand(&climber, &hit) ||
        hit.point.y - floor > height + 1e-3F)
        return false;
    *walker = climber;
    return true;
}

static void stand(Walker* walker, const Hit* hit)
{
    Character* character = walker->character;
    character->ground = hit->body;
    character->ground_normal = hit->normal;
    character->foothold =
        pose_local_point(dynamics_body(walker->world, hit->body)->pose, hit->point);
    character->rise = 0;
}

// ---- A tick

/// Rises or falls by `height`, sliding off what is too steep.
static void fall(Walker* walker, float height)
{
    Vec3 way = {0, height, 0};
    float before = walker->position.y;
    for (int i = 0; i < MAX_SLIDES; i++) {
        Hit hit;
        if (!go(walker, way, height < 0 && i == 0 ? SKIN : SKIN / 2, &hit))
            return;
        if (height < 0 && can_stand(walker, &hit)) {
            stand(walker, &hit);
            return;
        }
        if (height > 0 && hit.normal.y < -0.5F)
            break;
        way = vec3_flatten(vec3_scale(way, 1 - hit.distance / vec3_length(way)), hit.normal);
        way = vec3_add_scaled(way, hit.normal, 1e-3F * vec3_length(way));
    }
    walker->character->rise = MIN(walker->position.y - before, 0) / walker->world->tick_time;
}

static void move_on_ground(Walker* walker, Vec3 way)
{
    World* world = walker->world;
    Character* character = walker->character;
    const Body* ground = dynamics_body(world, character->ground);
    Vec3 foothold = pose_point(ground->pose, character->foothold);
    if (idset_has(&world->state.awake, character->ground) || vec3_squared(way) > 0) {
        Vec3 weight = vec3_scale(world->state.gravity, MIN(WEIGHT, 10 * ground->mass));
        dynamics_apply_force(world, character->ground, weight,
                             vec3_cross(vec3_sub(foothold, ground->center), weight));
    }

    Vec3 start = walker->position;
    Hit hit;
    if (walk(walker, way, &hit) && !climb(walker, start, way, foothold.y))
        shove(walker, &hit);

    // It keeps to the ground down slopes and stairs, and leaves it at anything higher.
    Walker dropper = *walker;
    float reach = MAX(character->step_height, 2 * vec3_length(way)) + SKIN;
    if (go(&dropper, (Vec3){0, -reach, 0}, SKIN, &hit) && can_stand(&dropper, &hit)) {
        walker->position = dropper.position;
        stand(walker, &hit);
        return;
    }

    // At the foot of a steep slope the capsule rests on the slope, with the floor just below.
    Probe probe = make_probe(walker, 0);
    probe.geometry = geometry_sphere(0);
    float legs = walker->capsule.half.y + walker->capsule.radius + 3 * SKIN;
    if (dynamics_cast(world, &probe, down, legs, &hit) && is_level(walker, hit.normal))
        stand(walker, &hit);
    else
        character->ground = DYNAMICS_NONE;
}

static void ride(Walker* walker)
{
    Character* character = walker->character;
    const Body* ground = dynamics_body(walker->world, character->ground);
    Vec3 moved = vec3_sub(pose_local_point(ground->pose, walker->position), character->anchor);
    Vec3 way = vec3_opposite(quat_rotate(ground->pose.rotation, moved));
    character->drift = vec3_limit(vec3_scale(way, 1 / walker->world->tick_time), TERMINAL_SPEED);
    walker->ignored = character->ground;
    Hit hit;
    go(walker, (Vec3){0, way.y, 0}, SKIN / 2, &hit);
    walk(walker, (Vec3){way.x, 0, way.z}, &hit);
    walker->ignored = DYNAMICS_GROUND;
}

static void move(World* world, Character* character)
{
    Body* body = dynamics_body(world, character->body);
    Walker walker = {world, character, world_shape(world, body->first_shape)->geometry, body->mask,
                     .position = body->pose.position};
    float dt = world->tick_time;
    if (character->ground != DYNAMICS_NONE)
        ride(&walker);
    push_out(&walker);
    if (character->ground != DYNAMICS_NONE) {
        move_on_ground(&walker, vec3_scale(character->walk, dt));
    } else {
        Vec3 velocity =
            vec3_add(character->walk, (Vec3){character->drift.x, 0, character->drift.z});
        Hit wall;
        if (walk(&walker, vec3_scale(velocity, dt), &wall))
            shove(&walker, &wall);
        float before = character->rise;
        character->rise =
            MAX(before + world->state.gravity.y * body->gravity_scale * dt, -TERMINAL_SPEED);
        character->rise = MIN(character->rise, DYNAMICS_MAX_SPEED);
        fall(&walker, (before + character->rise) / 2 * dt);
    }
    push_out(&walker);

    if (character->ground != DYNAMICS_NONE)
        character->anchor =
            pose_local_point(dynamics_body(world, character->ground)->pose, walker.position);
    Vec3 way = vec3_sub(walker.position, body->pose.position);
    character->velocity = vec3_scale(way, 1 / dt);
    body->previous = body->pose;
    if (vec3_squared(way) > 0)
        body_teleport(world, character->body, (Pose){walker.position, body->pose.rotation});
    world->moved.items[world->moved.count++] = character->body;
}

void character_move_all(World* world)
{
    WorldState* state = &world->state;
    for (uint32_t i = 0; i < state->live_characters.count; i++)
        move(world, &state->characters.items[state->live_characters.ids.items[i]]);
}
