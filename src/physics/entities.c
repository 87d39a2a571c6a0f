// Keeps bodies and their entities in the same place.
//
// What the game does to an entity or its ancestors teleports the body. What the simulation does to
// a body carries the static and kinematic bodies below it, but the dynamic ones stay where they
// are.
#include "physics/physics.h"

static void destroy_part(void* item)
{
    BodyPart* part = item;
    if (part->body != DYNAMICS_NONE) {
        physics_release_joints(part->body);
        dynamics_remove_body(physics.world, part->body);
        idset_remove(&physics.changed, part->body);
        idset_remove(&physics.unshown, part->body);
        physics.parts.items[part->body] = NULL;
        physics.interpolated_count -= part->is_interpolated;
    }
    memory_free(part);
}

static void note_change(void* item, unsigned changes)
{
    BodyPart* part = item;
    if (part->body == DYNAMICS_NONE)
        return;
    const Body* body = physics_body(part);
    bool is_simulated = body->type == BODY_DYNAMIC || body->character != DYNAMICS_NONE;
    if (physics.is_restoring || (physics.is_showing && is_simulated)) {
        idset_add(&physics.unshown, part->body);
    } else {
        part->changes |= changes;
        idset_add(&physics.changed, part->body);
    }
}

const EntityClass physics_body_class = {"a body", destroy_part, note_change};

static bool reserve_part(uint32_t body)
{
    while (physics.parts.count <= body)
        if (!array_push(&physics.parts, NULL))
            return false;
    return idset_reserve(&physics.changed, physics.parts.count) &&
           idset_reserve(&physics.unshown, physics.parts.count);
}

Handle physics_adopt(uint32_t body, const char* function)
{
    BodyPart* part =
        body != DYNAMICS_NONE && reserve_part(body) ? memory_alloc(sizeof *part) : NULL;
    Handle handle = part ? entity_create(&physics_body_class, part, function)
                         : log_error(function, "out of memory");
    if (!part || !handle) {
        memory_free(part);
        if (body != DYNAMICS_NONE)
            dynamics_remove_body(physics.world, body);
        return 0;
    }
    *part = (BodyPart){body, entity_index(handle)};
    physics.parts.items[body] = part;
    physics_body(part)->user = handle;
    return handle;
}

BodyPart* physics_get_part(Handle handle, const char* function, int argument)
{
    BodyPart* part = physics_get_world(function)
                         ? entity_get_part(handle, &physics_body_class, function, argument)
                         : NULL;
    if (part && part->body == DYNAMICS_NONE) {
        log_error(function, "argument %d is a body of a world that was shut down", argument);
        return NULL;
    }
    return part;
}

// ---- From entities to bodies

static void follow(BodyPart* part)
{
    const Placement* placement = entity_get_world(part->entity);
    Body* body = physics_body(part);
    unsigned changes = body->glide.ticks ? ENTITY_CARRIED : part->changes;
    part->changes = 0;

    // An interpolated entity is behind its body, so only what was set is taken from it.
    Pose pose = body->pose;
    if (changes & (ENTITY_MOVED | ENTITY_CARRIED)) {
        if (physics_check_point(placement->matrix.origin, "a body's position",
                                "natiny_entity_set_position"))
            body->previous.position = pose.position = placement->matrix.origin;
        else
            idset_add(&physics.unshown, part->body);
    }
    if (changes & (ENTITY_TURNED | ENTITY_CARRIED) && body->character == DYNAMICS_NONE)
        body->previous.rotation = pose.rotation = placement->rotation;
    dynamics_set_pose(physics.world, part->body, pose);
}

void physics_follow_entities(void)
{
    for (uint32_t i = 0; i < physics.changed.count; i++)
        follow(physics.parts.items[physics.changed.ids.items[i]]);
    physics.changed.count = 0;
}

// ---- From bodies to entities

void physics_note_moved(bool all)
{
    const World* world = physics.world;
    for (size_t i = 0; i < world->moved.count && (all || physics.interpolated_count); i++) {
        const BodyPart* part = physics.parts.items[world->moved.items[i]];
        if (!part || !(all || part->is_interpolated))
            continue;
        // A kinematic body with no velocity is only on its way to where its entity already is.
        const Body* body = physics_body(part);
        if (body->type != BODY_KINEMATIC || body->character != DYNAMICS_NONE ||
            vec3_squared(body->velocity) + vec3_squared(body->spin) > 0)
            idset_add(&physics.unshown, part->body);
    }
}

static bool is_same_rotation(Quat a, Quat b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static Pose blend_poses(Pose from, Pose to, float blend)
{
    Quat rotation = to.rotation;
    if (!is_same_rotation(from.rotation, rotation)) {
        Vec3 turn = quat_to_turn(quat_multiply(rotation, quat_conjugate(from.rotation)));
        rotation = quat_advance(from.rotation, vec3_scale(turn, blend));
    }
    return (Pose){vec3_between(from.position, to.position, blend), rotation};
}

static void show(const BodyPart* part, float blend)
{
    const Body* body = physics_body(part);
    Pose pose = part->is_interpolated && blend < 1 ? blend_poses(body->previous, body->pose, blend)
                                                   : body->pose;
    if (body->character != DYNAMICS_NONE)
        pose.rotation = entity_get_world(part->entity)->rotation;

    Node* node = &entities.nodes[part->entity];
    if (node->parent == ENTITY_NONE && is_same_rotation(node->rotation, pose.rotation)) {
        node->position =
            pose.position; // The angles that the game set then still read back exactly.
        entity_note_change(part->entity, 0);
    } else {
        entity_place(part->entity, pose.position, pose.rotation);
    }
    if (node->parent != ENTITY_NONE)
        entity_get_world(part->entity); // Or it would not hear of an ancestor's next change.
}

void physics_show(float blend)
{
    // Placing a parent lists its dynamic children again, so the order does not matter.
    physics.is_showing = true;
    while (physics.unshown.count)
        show(physics.parts.items[physics.unshown.ids.items[--physics.unshown.count]], blend);
    physics.is_showing = false;
}

void natiny_physics_set_interpolation(NatinyBody body, bool enabled)
{
    BodyPart* part = physics_get_part(body, __func__, 1);
    if (!part || part->is_interpolated == enabled)
        return;
    part->is_interpolated = enabled;
    physics.interpolated_count += enabled ? 1 : -1;
    if (!enabled && !physics_body(part)->glide.ticks) {
        idset_add(&physics.unshown, part->body);
        physics_show(1);
    }
}

void natiny_physics_destroy(NatinyBody body)
{
    const BodyPart* part = physics_get_part(body, __func__, 1);
    if (part)
        entity_destroy(part->entity);
}
