// Particle systems behind handles, and the checks on their settings.
#include "kit/particles.h"

#include "assets/texture.h"
#include "base/hooks.h"
#include "base/log.h"
#include "natiny/random.h"

#include <string.h>

enum { USUAL_LIMIT = 1000, MOST_PARTICLES = 1000000, MOST_FRAMES_ALONG = 4096 };

/// No number that a system is given may be larger, so that none that it works out overflows.
static const float largest = 1e9F;

static Pool systems = {.kind = HANDLE_PARTICLES};

static void free_system(ParticleSystem* system)
{
    if (!system)
        return;
    memory_free(system->particles);
    memory_free(system->order);
    memory_free(system);
}

static void shut_down(void)
{
    POOL_EACH (ParticleSystem, system, &systems)
        free_system(system);
    pool_free(&systems);
}

ParticleSystem* particles_get(Handle handle, const char* function)
{
    return pool_get(&systems, handle, function, 1);
}

static bool check_number(float number, float least, const char* name, const char* function)
{
    return (number >= least && number <= largest) ||
           log_error(function, "%s is %g; it must be from %g to %g", name, number, least, largest);
}

static bool check_vector(Vec3 vector, const char* function)
{
    return check_number(vector.x, -largest, "x", function) &&
           check_number(vector.y, -largest, "y", function) &&
           check_number(vector.z, -largest, "z", function);
}

// ---- Settings

#define FIELD(name) #name, offsetof(NatinyParticleSettings, name)

static const struct {
    const char* name;
    size_t offset;
    bool may_be_negative;
} numbers[] = {
    {FIELD(rate)},
    {FIELD(life)},
    {FIELD(life_variation)},
    {FIELD(radius)},
    {FIELD(box_w)},
    {FIELD(box_h)},
    {FIELD(box_d)},
    {FIELD(direction_x), true},
    {FIELD(direction_y), true},
    {FIELD(direction_z), true},
    {FIELD(spread)},
    {FIELD(speed), true},
    {FIELD(speed_variation)},
    {FIELD(gravity_x), true},
    {FIELD(gravity_y), true},
    {FIELD(gravity_z), true},
    {FIELD(drag)},
    {FIELD(turbulence)},
    {FIELD(size)},
    {FIELD(size_variation)},
    {FIELD(rotation), true},
    {FIELD(rotation_variation)},
    {FIELD(spin), true},
    {FIELD(spin_variation)},
    {FIELD(stretch)},
};

static bool check_settings(const NatinyParticleSettings* settings, const char* function)
{
    if (!settings)
        return log_error(function, "the settings are NULL");
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        float number;
        memcpy(&number, (const char*)settings + numbers[i].offset, sizeof number);
        if (!check_number(number, numbers[i].may_be_negative ? -largest : 0, numbers[i].name,
                          function))
            return false;
    }
    if (settings->limit > MOST_PARTICLES)
        return log_error(function, "limit is %u; the most is %d", settings->limit, MOST_PARTICLES);
    if (MAX(settings->columns, settings->rows) > MOST_FRAMES_ALONG)
        return log_error(function, "there can be at most %d columns and rows", MOST_FRAMES_ALONG);
    if (settings->blend > NATINY_BLEND_MULTIPLY)
        return log_error(function, "blend is %u, which is no blend mode", settings->blend);
    return !settings->texture || pool_find(&texture_pool, settings->texture) ||
           log_error(function, "the settings' texture is not a living texture");
}

static bool set_limit(ParticleSystem* system, uint32_t limit, const char* function)
{
    if (limit == system->settings.limit)
        return true;
    Particle* particles = memory_alloc(limit * sizeof *particles);
    SortItem* order = system->flat ? NULL : memory_alloc(2 * sizeof *order * limit);
    if (!particles || (!system->flat && !order)) {
        memory_free(particles);
        memory_free(order);
        return log_error(function, "out of memory");
    }

    uint32_t kept = MIN(system->count, limit);
    if (kept)
        memcpy(particles, system->particles + system->count - kept, kept * sizeof *particles);
    memory_free(system->particles);
    memory_free(system->order);
    system->particles = particles;
    system->order = order;
    system->count = kept;
    return true;
}

static bool configure(ParticleSystem* system, const NatinyParticleSettings* given,
                      const char* function)
{
    if (!check_settings(given, function))
        return false;
    NatinyParticleSettings settings = *given;
    settings.limit = settings.limit ? settings.limit : USUAL_LIMIT;
    settings.life = settings.life > 0 ? settings.life : 1;
    settings.size = settings.size > 0 ? settings.size : system->flat ? 8 : 0.25F;
    settings.columns = MAX(settings.columns, 1);
    settings.rows = MAX(settings.rows, 1);
    if (!set_limit(system, settings.limit, function))
        return false;
    system->settings = settings;
    return true;
}

static Handle create(const NatinyParticleSettings* settings, bool flat, const char* function)
{
    ParticleSystem* system = memory_alloc(sizeof *system);
    if (!system)
        return log_error(function, "out of memory");
    *system = (ParticleSystem){.flat = flat,
                               .generator = generator_from_seed(NATINY_RANDOM_UNSEEDED),
                               .colors = {{1, 1, 1, 1}, {1, 1, 1, 0}},
                               .sizes = {1},
                               .color_count = 2,
                               .size_count = 1};

    hooks_set(HOOK_PARTICLES, (Hooks){.shutdown = shut_down});
    Handle handle = 0;
    if (configure(system, settings, function)) {
        handle = pool_add(&systems, system);
        if (!handle)
            log_error(function, "out of memory");
    }
    if (!handle)
        free_system(system);
    return handle;
}

NatinyParticles natiny_particles_create_2d(const NatinyParticleSettings* settings)
{
    return create(settings, true, __func__);
}

NatinyParticles natiny_particles_create_3d(const NatinyParticleSettings* settings)
{
    return create(settings, false, __func__);
}

void natiny_particles_destroy(NatinyParticles handle)
{
    free_system(particles_get(handle, __func__));
    pool_remove(&systems, handle);
}

bool natiny_particles_configure(NatinyParticles handle, const NatinyParticleSettings* settings)
{
    ParticleSystem* system = particles_get(handle, __func__);
    return system && configure(system, settings, __func__);
}

static bool check_stops(const void* stops, uint32_t count, const char* function)
{
    return (stops && count >= 1 && count <= PARTICLE_MOST_STOPS) ||
           log_error(function, "the list must have from 1 to %d entries", PARTICLE_MOST_STOPS);
}

void natiny_particles_set_colors(NatinyParticles handle, const NatinyColor* colors, uint32_t count)
{
    ParticleSystem* system = particles_get(handle, __func__);
    if (!system || !check_stops(colors, count, __func__))
        return;
    for (const NatinyColor* color = colors; color < colors + count; color++) {
        const float channels[] = {color->r, color->g, color->b, color->a};
        for (size_t i = 0; i < COUNT_OF(channels); i++)
            if (!check_number(channels[i], 0, "a channel", __func__))
                return;
    }
    memcpy(system->colors, colors, count * sizeof *colors);
    system->color_count = count;
}

void natiny_particles_set_sizes(NatinyParticles handle, const float* factors, uint32_t count)
{
    ParticleSystem* system = particles_get(handle, __func__);
    if (!system || !check_stops(factors, count, __func__))
        return;
    for (uint32_t i = 0; i < count; i++)
        if (!check_number(factors[i], 0, "a factor", __func__))
            return;
    memcpy(system->sizes, factors, count * sizeof *factors);
    system->size_count = count;
}

void natiny_particles_set_rate(NatinyParticles handle, float rate)
{
    ParticleSystem* system = particles_get(handle, __func__);
    if (system && check_number(rate, 0, "the rate", __func__))
        system->settings.rate = rate;
}

void natiny_particles_set_direction(NatinyParticles handle, float x, float y, float z)
{
    ParticleSystem* system = particles_get(handle, __func__);
    if (!system || !check_vector((Vec3){x, y, z}, __func__))
        return;
    system->settings.direction_x = x;
    system->settings.direction_y = y;
    system->settings.direction_z = z;
}

void natiny_particles_set_seed(NatinyParticles handle, int64_t seed)
{
    ParticleSystem* system = particles_get(handle, __func__);
    if (system)
        system->generator = generator_from_seed(seed);
}

// ---- Running

void natiny_particles_set_position(NatinyParticles handle, float x, float y, float z)
{
    ParticleSystem* system = particles_get(handle, __func__);
    if (system && check_vector((Vec3){x, y, z}, __func__))
        system->position = system->destination = (Vec3){x, y, z};
}

void natiny_particles_move_to(NatinyParticles handle, float x, float y, float z)
{
    ParticleSystem* system = particles_get(handle, __func__);
    if (system && check_vector((Vec3){x, y, z}, __func__))
        system->destination = (Vec3){x, y, z};
}

void natiny_particles_burst(NatinyParticles handle, uint32_t count, float x, float y, float z)
{
    ParticleSystem* system = particles_get(handle, __func__);
    if (system && check_vector((Vec3){x, y, z}, __func__))
        particles_burst(system, count, (Vec3){x, y, z});
}

void natiny_particles_update(NatinyParticles handle, float dt)
{
    ParticleSystem* system = particles_get(handle, __func__);
    if (system && check_number(dt, 0, "dt", __func__) && dt > 0)
        particles_step(system, dt);
}

void natiny_particles_clear(NatinyParticles handle)
{
    ParticleSystem* system = particles_get(handle, __func__);
    if (system)
        system->count = 0;
}

uint32_t natiny_particles_get_count(NatinyParticles handle)
{
    const ParticleSystem* system = particles_get(handle, __func__);
    return system ? system->count : 0;
}
