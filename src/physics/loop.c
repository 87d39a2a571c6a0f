// The world's life, and its ticks within frames (Fiedler, "Fix your timestep!", 2004).
#include "physics/physics.h"

#include "base/hooks.h"
#include "platform/settings.h"

#include <string.h>

#define MAX_FRAME_TIME 0.25F // Seconds. A longer frame is not caught up with.

/// The part of a tick that a frame may be short by and still run it, so that frames of 0.016666 s
/// get one each.
#define TICK_TOLERANCE 1e-3

Physics physics;

World* physics_get_world(const char* function)
{
    if (!physics.world)
        log_error(function, "physics is not running; call natiny_physics_init first");
    else if (physics.changed.count)
        physics_follow_entities();
    return physics.world;
}

/// Events that came after the last ticks, from destroying a body, have not had their turn yet.
static void drop_old_events(World* world)
{
    size_t old = MAX(physics.events_read, physics.events_offered);
    world->events.count -= old;
    if (old)
        memmove(world->events.items, world->events.items + old,
                world->events.count * sizeof(DynamicsEvent));
    physics.events_read = physics.events_offered = 0;
}

/// Between ticks the entities are exactly where their bodies are, for the callback to read and for
/// the bodies below them to follow. The callback may shut physics down, which clears `is_ticking`.
static void run_ticks(uint32_t count, const char* function)
{
    physics_follow_entities();
    drop_old_events(physics.world);
    physics_note_moved(false);
    physics.is_ticking = true;
    for (uint32_t i = 0; i < count; i++) {
        physics_show(1);
        physics_follow_entities();
        dynamics_plan_ticks(physics.world, i == 0 ? count : 1);
        if (physics.on_tick)
            physics.on_tick(physics.world->tick_time, physics.tick_userdata);
        if (!physics.is_ticking)
            return;
        physics_follow_entities();
        if (!dynamics_step(physics.world))
            log_error(function, "out of memory, so a tick was left out");
        physics_note_moved(true);
    }
    physics.is_ticking = false;
    physics.events_offered = physics.world->events.count;
}

static void run_frame(float dt)
{
    if (physics.is_paused || physics.is_ticking)
        return;
    physics.frame_time = CLAMP(dt, 0, MAX_FRAME_TIME);
    physics.spare_time += physics.frame_time;
    uint32_t count = (uint32_t)MAX(physics.spare_time / physics.tick_time + TICK_TOLERANCE, 0);
    physics.spare_time -= count * physics.tick_time;
    run_ticks(count, "natiny_backend_loop");
    if (physics.world)
        physics_show((float)CLAMP(physics.spare_time / physics.tick_time, 0, 1));
}

void natiny_physics_step(uint32_t ticks)
{
    enum { MOST_TICKS = 1000000 };
    if (!physics_get_world(__func__))
        return;
    if (physics.is_ticking) {
        log_error(__func__, "it cannot be called from the tick callback");
        return;
    }
    if (ticks > MOST_TICKS) { // As a negative count would be.
        log_error(__func__, "%u ticks are too many; the most is %d", ticks, MOST_TICKS);
        return;
    }
    run_ticks(ticks, __func__);
    physics.frame_time = 0;
    if (physics.world)
        physics_show(1);
}

int natiny_physics_init(void)
{
    if (physics.world)
        return 1;
    Settings settings;
    settings_read(&settings, &(Error){0}); // natiny_backend_init reports what is wrong with them.
    Jobs* jobs = jobs_create(settings.threads);
    physics = (Physics){dynamics_create(jobs), .tick_time = 1.0 / 60};
    if (!physics.world) {
        jobs_destroy(jobs);
        return log_error(__func__, "out of memory");
    }
    hooks_set(HOOK_PHYSICS,
              (Hooks){.before_frame = run_frame, .shutdown = natiny_physics_shutdown});
    return 1;
}

void natiny_physics_shutdown(void)
{
    if (!physics.world)
        return;
    physics_release_all_joints();
    physics_release_snapshots();
    for (size_t i = 0; i < physics.parts.count; i++)
        if (physics.parts.items[i])
            physics.parts.items[i]->body = DYNAMICS_NONE;
    array_free(&physics.parts);
    idset_free(&physics.changed);
    idset_free(&physics.unshown);
    jobs_destroy(physics.world->jobs);
    dynamics_destroy(physics.world);
    physics = (Physics){0};
    hooks_set(HOOK_PHYSICS, (Hooks){0});
}

void natiny_physics_set_gravity(float x, float y, float z)
{
    if (physics_get_world(__func__) && physics_check_vector((Vec3){x, y, z}, "gravity", __func__))
        dynamics_set_gravity(physics.world, (Vec3){x, y, z});
}

void natiny_physics_set_bounce_threshold(float speed)
{
    if (physics_get_world(__func__) &&
        physics_check_range(speed, 0, DYNAMICS_MAX_SPEED, "the speed", __func__))
        physics.world->state.bounce_threshold = speed;
}

void natiny_physics_set_tick_rate(float rate, uint32_t substeps)
{
    if (!physics_get_world(__func__) ||
        !physics_check_range(rate, 10, 1000, "the rate", __func__) ||
        !physics_check_range((float)substeps, 1, 64, "the number of sub-steps", __func__))
        return;
    physics.tick_time = 1.0 / rate;
    physics.world->tick_time = 1 / rate;
    physics.world->substeps = (int)substeps;
}

void natiny_physics_set_tick_callback(natiny_physics_tick_fn fn, void* userdata)
{
    if (!physics_get_world(__func__))
        return;
    physics.on_tick = fn;
    physics.tick_userdata = userdata;
}

void natiny_physics_set_paused(bool paused)
{
    if (physics_get_world(__func__))
        physics.is_paused = paused;
}

bool natiny_physics_next_event(NatinyPhysicsEvent* event)
{
    static const uint32_t kinds[][2] = {
        [EVENT_BEGIN] = {NATINY_PHYSICS_CONTACT_BEGIN, NATINY_PHYSICS_SENSOR_BEGIN},
        [EVENT_END] = {NATINY_PHYSICS_CONTACT_END, NATINY_PHYSICS_SENSOR_END},
        [EVENT_BREAK] = {NATINY_PHYSICS_JOINT_BREAK}};
    if (!event)
        return log_error(__func__, "the event is NULL");
    *event = (NatinyPhysicsEvent){0};
    const World* world = physics_get_world(__func__);
    if (!world || physics.events_read == world->events.count)
        return false;

    const DynamicsEvent* next = &world->events.items[physics.events_read++];
    *event = (NatinyPhysicsEvent){kinds[next->kind][next->is_sensor], next->users[0],
                                  next->users[1], next->joint, .impulse = next->impulse};
    vec3_store(next->point, &event->x, &event->y, &event->z);
    vec3_store(next->normal, &event->nx, &event->ny, &event->nz);
    return true;
}
