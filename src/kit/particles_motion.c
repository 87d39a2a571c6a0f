// How particles are born and move. Gravity and drag are solved exactly, and births fall between
// frames, so an effect looks the same at any frame rate.
#include "kit/particles.h"

/// What some seconds of drag make of a velocity and of a steady acceleration.
typedef struct {
    float seconds;
    float kept;     ///< The part of the velocity that is left.
    float coasted;  ///< Distance for each unit of velocity, and velocity for each of acceleration.
    float gathered; ///< Distance for each unit of acceleration.
} Span;

static Span measure_span(float drag, float seconds)
{
    double decay = (double)drag * seconds;
    if (decay < 1e-5)
        return (Span){seconds, (float)(1 - decay), seconds, seconds * seconds / 2};
    double coasted = -expm1(-decay) / drag;
    return (Span){seconds, (float)exp(-decay), (float)coasted, (float)((seconds - coasted) / drag)};
}

/// A wave from -1 to 1 with a period of 1, made of parabolas. `turns` is not negative.
static float wave(float turns)
{
    float x = 2 * (turns - (float)(int64_t)turns) - 1;
    return 4 * x * (1 - fabsf(x));
}

static void advance(const ParticleSystem* system, Particle* particle, Span span)
{
    const NatinyParticleSettings* settings = &system->settings;
    Vec3 push = {settings->gravity_x, settings->gravity_y, settings->gravity_z};
    if (settings->turbulence > 0) {
        float time = particle->age + span.seconds / 2, phase = particle->phase;
        Vec3 gust = {wave(0.9F * time + phase), wave(0.7F * time + 17 * phase),
                     wave(1.1F * time + 43 * phase)}; // Out of step, so that paths do not close.
        push = vec3_add_scaled(push, gust, settings->turbulence);
    }
    Vec3 coasting = vec3_add_scaled(particle->position, particle->velocity, span.coasted);
    particle->position = vec3_add_scaled(coasting, push, span.gathered);
    particle->velocity =
        vec3_add_scaled(vec3_scale(particle->velocity, span.kept), push, span.coasted);
    particle->age += span.seconds;
}

// ---- Births

static float vary(ParticleSystem* system, float middle, float variation)
{
    return middle + variation * generator_signed(&system->generator);
}

static Vec3 pick_in_box(ParticleSystem* system, float x, float y, float z)
{
    x = vary(system, 0, x); // Apart, since C leaves open the order within an initialiser.
    y = vary(system, 0, y);
    return (Vec3){x, y, system->flat ? 0 : vary(system, 0, z)};
}

static Vec3 pick_in_ball(ParticleSystem* system)
{
    Vec3 point;
    do
        point = pick_in_box(system, 1, 1, 1);
    while (vec3_dot(point, point) > 1);
    return point;
}

/// Evenly over an arc in 2D, and over a cap of the sphere in 3D.
static Vec3 pick_heading(ParticleSystem* system)
{
    const NatinyParticleSettings* settings = &system->settings;
    Vec3 axis = vec3_normalize((Vec3){settings->direction_x, settings->direction_y,
                                      system->flat ? 0 : settings->direction_z});
    bool aimed = vec3_dot(axis, axis) > 0;
    float spread = aimed ? MIN(settings->spread, 180) : 180, sine, cosine;
    axis = aimed ? axis : (Vec3){1, 0, 0};
    if (system->flat) {
        sine_cosine_degrees(vary(system, 0, spread), &sine, &cosine);
        return (Vec3){axis.x * cosine - axis.y * sine, axis.x * sine + axis.y * cosine, 0};
    }

    sine_cosine_degrees(spread, &sine, &cosine);
    float along = vary(system, (1 + cosine) / 2, (1 - cosine) / 2);
    sine_cosine_degrees(vary(system, 0, 180), &sine, &cosine);
    Vec3 other = fabsf(axis.x) < 0.5F ? (Vec3){1, 0, 0} : (Vec3){0, 1, 0};
    Vec3 side = vec3_normalize(vec3_cross(axis, other));
    Vec3 outward = vec3_add_scaled(vec3_scale(side, cosine), vec3_cross(axis, side), sine);
    return vec3_add_scaled(vec3_scale(axis, along), outward, sqrtf(MAX(1 - along * along, 0)));
}

/// Adds a particle that was born `age` seconds ago, unless it has died since. There must be room.
static void give_birth(ParticleSystem* system, Vec3 place, float age)
{
    const NatinyParticleSettings* settings = &system->settings;
    Particle particle = {.life = vary(system, settings->life, settings->life_variation)};
    if (age >= particle.life)
        return;

    Vec3 in_box =
        pick_in_box(system, settings->box_w / 2, settings->box_h / 2, settings->box_d / 2);
    particle.position =
        vec3_add_scaled(vec3_add(place, in_box), pick_in_ball(system), settings->radius);
    float speed = vary(system, settings->speed, settings->speed_variation);
    particle.velocity = vec3_scale(pick_heading(system), speed);
    particle.size = fabsf(vary(system, settings->size, settings->size_variation));
    particle.rotation = vary(system, settings->rotation, settings->rotation_variation);
    particle.spin = vary(system, settings->spin, settings->spin_variation);
    particle.phase = vary(system, 0.5F, 0.5F);
    advance(system, &particle, measure_span(settings->drag, age));
    system->particles[system->count++] = particle;
}

void particles_burst(ParticleSystem* system, uint32_t count, Vec3 place)
{
    for (uint32_t left = MIN(count, system->settings.limit - system->count); left > 0; left--)
        give_birth(system, place, 0);
}

static void give_due_births(ParticleSystem* system, float dt)
{
    const NatinyParticleSettings* settings = &system->settings;
    double total = system->owed + (double)settings->rate * dt, due = floor(total);
    system->owed = total - due;

    // In a long update, as for warming an effect up, only the latest births can still be alive.
    double recent = ceil(((double)settings->life + settings->life_variation) * settings->rate);
    due = MIN(due, recent);
    uint32_t births = (uint32_t)MIN(due, settings->limit - system->count);
    Vec3 back = vec3_sub(system->position, system->destination);
    for (uint32_t i = births; i > 0; i--) {
        float age = (float)((system->owed + (i - 1) * due / births) / settings->rate);
        age = MIN(age, dt);
        give_birth(system, vec3_add_scaled(system->destination, back, age / dt), age);
    }
}

void particles_step(ParticleSystem* system, float dt)
{
    Span span = measure_span(system->settings.drag, dt);
    Particle* kept = system->particles;
    for (Particle* each = kept; each < system->particles + system->count; each++) {
        if (each->age + dt >= each->life)
            continue;
        *kept = *each;
        advance(system, kept++, span);
    }
    system->count = (uint32_t)(kept - system->particles);

    give_due_births(system, dt);
    system->position = system->destination;
}
