// Saved states of the world, for rollback.
#include "physics/physics.h"

typedef struct {
    Handle handle;
    WorldState state;
} Snapshot;

static Pool snapshots = {.kind = HANDLE_SNAPSHOT};

static void destroy(Snapshot* snapshot)
{
    pool_remove(&snapshots, snapshot->handle);
    dynamics_free_state(&snapshot->state);
    memory_free(snapshot);
}

void physics_release_snapshots(void)
{
    POOL_EACH (Snapshot, snapshot, &snapshots)
        destroy(snapshot);
    pool_free(&snapshots);
}

NatinySnapshot natiny_physics_save_snapshot(NatinySnapshot handle)
{
    if (!physics_get_world(__func__))
        return 0;
    Snapshot* snapshot =
        handle ? pool_get(&snapshots, handle, __func__, 1) : memory_zeroed(1, sizeof *snapshot);
    if (!snapshot)
        return handle ? 0 : log_error(__func__, "out of memory");
    if (!handle)
        snapshot->handle = pool_add(&snapshots, snapshot);
    if (snapshot->handle && dynamics_save(physics.world, &snapshot->state))
        return snapshot->handle;
    if (!handle)
        destroy(snapshot);
    return log_error(__func__, "out of memory");
}

bool natiny_physics_restore_snapshot(NatinySnapshot handle)
{
    World* world = physics_get_world(__func__);
    const Snapshot* snapshot = world ? pool_get(&snapshots, handle, __func__, 1) : NULL;
    if (!snapshot)
        return false;
    if (!dynamics_restore(world, &snapshot->state))
        return log_error(
            __func__,
            "the world does not have the bodies, shapes and joints that it had when it was saved");

    world->events.count = physics.events_read = physics.events_offered = 0;
    world->moved.count = 0;
    for (uint32_t body = 0; body < physics.parts.count; body++)
        if (physics.parts.items[body])
            idset_add(&physics.unshown, body);
    physics.is_restoring = true;
    physics_show(1);
    physics.is_restoring = false;
    return true;
}

void natiny_physics_destroy_snapshot(NatinySnapshot handle)
{
    Snapshot* snapshot = pool_get(&snapshots, handle, __func__, 1);
    if (snapshot)
        destroy(snapshot);
}
