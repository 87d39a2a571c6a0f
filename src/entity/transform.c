// Entities' transforms, in their parent's space and in the world.
#include "entity/entity.h"

#include "base/log.h"
#include "natiny/entity.h"

#include <string.h>

// ---- Keeping world transforms up to date

static void tell_class(EntityIndex index, unsigned changes)
{
    const EntityClass* class = entities.nodes[index].class;
    if (class->changed && changes)
        class->changed(entities.pool.slots.items[index].item, changes);
}

void entity_note_change(EntityIndex index, unsigned changes)
{
    Node* root = &entities.nodes[index];
    tell_class(index, changes);
    EntityIndex below = root->stale ? ENTITY_NONE : root->first_child;
    root->stale = true;

    while (below != ENTITY_NONE) {
        bool fresh = !entities.nodes[below].stale;
        entities.nodes[below].stale = true;
        if (fresh)
            tell_class(below, ENTITY_CARRIED);
        below = entity_walk(below, index, fresh);
    }
}

static void compute_world(Node* node)
{
    Affine local = affine_compose(node->position, node->rotation, node->scale);
    bool mirrored = node->scale.x * node->scale.y * node->scale.z < 0;
    if (node->parent == ENTITY_NONE) {
        node->world = (Placement){local, node->rotation, mirrored};
    } else {
        const Placement* above = &entities.nodes[node->parent].world;
        node->world.matrix = affine_multiply(&above->matrix, &local);
        node->world.rotation = quat_normalize(quat_multiply(above->rotation, node->rotation));
        node->world.mirrored = above->mirrored != mirrored;
    }
    node->stale = false;
}

void entity_refresh(EntityIndex index)
{
    // Climb to the highest stale ancestor, leaving a trail, and follow it back down.
    Node* nodes = entities.nodes;
    EntityIndex step = index;
    for (; nodes[step].parent != ENTITY_NONE && nodes[nodes[step].parent].stale;
         step = nodes[step].parent)
        nodes[nodes[step].parent].path = step;
    for (; step != index; step = nodes[step].path)
        compute_world(&nodes[step]);
    compute_world(&nodes[index]);
}

// ---- Between spaces

/// An entity and the space that a call speaks of.
typedef struct {
    EntityIndex index;
    Node* node;             ///< NULL if the call was refused.
    const Placement* above; ///< From the node's own space to the call's; NULL if they are the same.
} Subject;

static Subject find_subject(NatinyEntity handle, uint32_t space, const char* function)
{
    EntityIndex index = entity_get(handle, function, 1);
    if (index == ENTITY_NONE)
        return (Subject){0};
    if (UNLIKELY(space != NATINY_SPACE_LOCAL && space != NATINY_SPACE_WORLD)) {
        log_error(function, "%u is not a NATINY_SPACE_* constant", space);
        return (Subject){0};
    }
    Node* node = &entities.nodes[index];
    bool differs = space == NATINY_SPACE_WORLD && node->parent != ENTITY_NONE;
    return (Subject){index, node, differs ? entity_get_world(node->parent) : NULL};
}

static bool check_finite(Vec3 v, const char* function)
{
    return vec3_is_finite(v) || log_error(function, "an argument is NaN or infinite");
}

static bool invert_above(const Subject* subject, Affine* inverse, const char* function)
{
    return affine_invert(&subject->above->matrix, inverse) ||
           log_error(function, "an ancestor's scale is 0, so no local position reaches that place");
}

static void set_position(const Subject* subject, Vec3 local, const char* function)
{
    if (!check_finite(local, function))
        return;
    subject->node->position = local;
    entity_note_change(subject->index, ENTITY_MOVED);
}

static Quat get_rotation(const Subject* subject)
{
    return subject->above ? entity_get_world(subject->index)->rotation : subject->node->rotation;
}

static inline void write_rotation(const Subject* subject, Quat rotation)
{
    if (subject->above)
        rotation =
            quat_normalize(quat_multiply(quat_conjugate(subject->above->rotation), rotation));
    subject->node->rotation = rotation;
    subject->node->has_euler = false;
}

static inline void set_rotation(const Subject* subject, Quat rotation)
{
    write_rotation(subject, rotation);
    entity_note_change(subject->index, ENTITY_TURNED);
}

void entity_place(EntityIndex index, Vec3 position, Quat rotation)
{
    Node* node = &entities.nodes[index];
    Subject subject = {index, node,
                       node->parent == ENTITY_NONE ? NULL : entity_get_world(node->parent)};
    Affine inverse;
    if (!subject.above)
        node->position = position;
    else if (affine_invert(&subject.above->matrix, &inverse))
        node->position = affine_point(&inverse, position);
    write_rotation(&subject, rotation);
    entity_note_change(index, 0);
}

// ---- Positions and scales

void natiny_entity_set_position(NatinyEntity node, uint32_t space, float x, float y, float z)
{
    Subject subject = find_subject(node, space, __func__);
    Affine inverse;
    if (subject.node && !subject.above)
        set_position(&subject, (Vec3){x, y, z}, __func__);
    else if (subject.node && invert_above(&subject, &inverse, __func__))
        set_position(&subject, affine_point(&inverse, (Vec3){x, y, z}), __func__);
}

void natiny_entity_get_position(NatinyEntity node, uint32_t space, float* x, float* y, float* z)
{
    Subject subject = find_subject(node, space, __func__);
    Vec3 position = subject.node ? subject.node->position : (Vec3){0, 0, 0};
    vec3_store(subject.above ? entity_get_world(subject.index)->matrix.origin : position, x, y, z);
}

void natiny_entity_move(NatinyEntity node, uint32_t space, float dx, float dy, float dz)
{
    Subject subject = find_subject(node, space, __func__);
    Affine inverse;
    if (!subject.node || (subject.above && !invert_above(&subject, &inverse, __func__)))
        return;

    Vec3 step = {dx, dy, dz};
    if (space == NATINY_SPACE_LOCAL)
        step = quat_rotate(subject.node->rotation, step);
    else if (subject.above)
        step = affine_direction(&inverse, step);
    set_position(&subject, vec3_add(subject.node->position, step), __func__);
}

void natiny_entity_set_scale(NatinyEntity node, float sx, float sy, float sz)
{
    EntityIndex index = entity_get(node, __func__, 1);
    if (index == ENTITY_NONE || !check_finite((Vec3){sx, sy, sz}, __func__))
        return;
    entities.nodes[index].scale = (Vec3){sx, sy, sz};
    entity_note_change(index, 0);
}

void natiny_entity_get_scale(NatinyEntity node, float* sx, float* sy, float* sz)
{
    EntityIndex index = entity_get(node, __func__, 1);
    vec3_store(index == ENTITY_NONE ? (Vec3){1, 1, 1} : entities.nodes[index].scale, sx, sy, sz);
}

// ---- Rotations

void natiny_entity_set_rotation(NatinyEntity node, uint32_t space, float rx, float ry, float rz)
{
    Subject subject = find_subject(node, space, __func__);
    Vec3 euler = {rx, ry, rz};
    if (!subject.node || !check_finite(euler, __func__))
        return;
    set_rotation(&subject, quat_from_euler(euler));
    subject.node->euler = euler;
    subject.node->has_euler = !subject.above;
}

void natiny_entity_get_rotation(NatinyEntity node, uint32_t space, float* rx, float* ry, float* rz)
{
    Subject subject = find_subject(node, space, __func__);
    Vec3 euler = {0, 0, 0};
    if (subject.node)
        euler = subject.node->has_euler && !subject.above ? subject.node->euler
                                                          : quat_to_euler(get_rotation(&subject));
    vec3_store(euler, rx, ry, rz);
}

void natiny_entity_rotate(NatinyEntity node, uint32_t space, float drx, float dry, float drz)
{
    Subject subject = find_subject(node, space, __func__);
    if (!subject.node || !check_finite((Vec3){drx, dry, drz}, __func__))
        return;
    Quat turn = quat_from_euler((Vec3){drx, dry, drz});
    Quat before = get_rotation(&subject);
    set_rotation(&subject,
                 quat_normalize(space == NATINY_SPACE_LOCAL ? quat_multiply(before, turn)
                                                            : quat_multiply(turn, before)));
}

void natiny_entity_look_at(NatinyEntity node, float tx, float ty, float tz, float upx, float upy,
                           float upz)
{
    Subject subject = find_subject(node, NATINY_SPACE_WORLD, __func__);
    if (!subject.node)
        return;
    Vec3 forward = vec3_sub((Vec3){tx, ty, tz}, entity_get_world(subject.index)->matrix.origin);
    Vec3 up = {upx, upy, upz};
    if (check_finite(forward, __func__) && check_finite(up, __func__) &&
        vec3_length(vec3_normalize(forward)) > 0)
        set_rotation(&subject, quat_look(forward, up));
}

void natiny_entity_set_quaternion(NatinyEntity node, uint32_t space, float x, float y, float z,
                                  float w)
{
    Subject subject = find_subject(node, space, __func__);
    float squared = x * x + y * y + z * z + w * w;
    if (subject.node && isfinite(squared) && squared > 0)
        set_rotation(&subject, quat_normalize((Quat){x, y, z, w}));
    else if (subject.node)
        log_error(__func__, "the quaternion is zero, NaN or infinite");
}

void natiny_entity_get_quaternion(NatinyEntity node, uint32_t space, float* x, float* y, float* z,
                                  float* w)
{
    Subject subject = find_subject(node, space, __func__);
    Quat q = subject.node ? get_rotation(&subject) : QUAT_IDENTITY;
    vec3_store((Vec3){q.x, q.y, q.z}, x, y, z);
    if (w)
        *w = q.w;
}

static Vec3 get_axis(NatinyEntity node, Vec3 axis, const char* function)
{
    EntityIndex index = entity_get(node, function, 1);
    return index == ENTITY_NONE ? axis : quat_rotate(entity_get_world(index)->rotation, axis);
}

void natiny_entity_get_right(NatinyEntity node, float* x, float* y, float* z)
{
    vec3_store(get_axis(node, (Vec3){1, 0, 0}, __func__), x, y, z);
}

void natiny_entity_get_up(NatinyEntity node, float* x, float* y, float* z)
{
    vec3_store(get_axis(node, (Vec3){0, 1, 0}, __func__), x, y, z);
}

void natiny_entity_get_forward(NatinyEntity node, float* x, float* y, float* z)
{
    vec3_store(get_axis(node, (Vec3){0, 0, -1}, __func__), x, y, z);
}

void natiny_entity_get_matrix(NatinyEntity node, uint32_t space, float* values16)
{
    Subject subject = find_subject(node, space, __func__);
    Affine matrix = AFFINE_IDENTITY;
    if (subject.above)
        matrix = entity_get_world(subject.index)->matrix;
    else if (subject.node)
        matrix =
            affine_compose(subject.node->position, subject.node->rotation, subject.node->scale);
    if (values16)
        memcpy(values16, mat4_from_affine(&matrix).m, sizeof(Mat4));
}
