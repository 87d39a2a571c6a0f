// The lives of contacts, and the events that tell of them.
#include "dynamics/world.h"

static bool reserve_contact(WorldState* state, bool on_mesh)
{
    size_t count = state->live_contacts.count + 1, more = state->live_more.count + on_mesh;
    return array_cover(&state->contacts, count) && idset_reserve(&state->active, count) &&
           idset_reserve(&state->live_contacts, count) &&
           array_cover(&state->more_manifolds, more) && idset_reserve(&state->live_more, more);
}

/// A is the later kind, or of two of a kind the thicker: a wide floor's own axes are the precise
/// ones.
static bool comes_first(const World* world, const Shape* shape, const Shape* other)
{
    if (shape->geometry.kind != other->geometry.kind)
        return shape->geometry.kind > other->geometry.kind;
    return dynamics_body(world, shape->body)->radius >= dynamics_body(world, other->body)->radius;
}

bool contact_create(World* world, uint32_t shape, uint32_t other)
{
    WorldState* state = &world->state;
    bool in_order = comes_first(world, world_shape(world, shape), world_shape(world, other));
    uint32_t shapes[2] = {in_order ? shape : other, in_order ? other : shape};
    bool on_mesh = world_shape(world, shapes[0])->geometry.kind == GEOMETRY_MESH;
    if (!reserve_contact(state, on_mesh))
        return false;

    uint32_t index = idset_take(&state->live_contacts);
    Contact* contact = world_contact(world, index);
    *contact = (Contact){{shapes[0], shapes[1]},
                         .more = on_mesh ? idset_take(&state->live_more) : DYNAMICS_NONE};
    for (uint32_t side = 0; side < 2; side++) {
        contact->bodies[side] = world_shape(world, shapes[side])->body;
        Body* body = dynamics_body(world, contact->bodies[side]);
        uint32_t link = 2 * index + side, next = body->first_contact;
        contact->previous[side] = DYNAMICS_NONE;
        contact->next[side] = next;
        if (next != DYNAMICS_NONE)
            world_contact(world, next / 2)->previous[next % 2] = link;
        body->first_contact = link;
        body->contact_count++;
    }
    idset_add(&state->active, index);
    return true;
}

void contact_rouse(World* world, uint32_t body, bool wake)
{
    for (uint32_t link = dynamics_body(world, body)->first_contact; link != DYNAMICS_NONE;
         link = world_next_link(world, link)) {
        idset_add(&world->state.active, link / 2);
        const Contact* contact = world_contact(world, link / 2);
        if (wake && contact->manifold_count)
            dynamics_wake(world, contact->bodies[!(link % 2)]);
    }
}

// ---- Events

/// Events are about bodies, so one with several shapes begins and ends only once.
static bool touch_elsewhere(const World* world, const Contact* contact)
{
    const Body *a = dynamics_body(world, contact->bodies[0]),
               *b = dynamics_body(world, contact->bodies[1]);
    if (world_shape(world, a->first_shape)->next == DYNAMICS_NONE &&
        world_shape(world, b->first_shape)->next == DYNAMICS_NONE)
        return false;
    int fewer = b->contact_count < a->contact_count;
    for (uint32_t link = (fewer ? b : a)->first_contact; link != DYNAMICS_NONE;
         link = world_next_link(world, link)) {
        const Contact* other = world_contact(world, link / 2);
        if (other != contact && other->is_touching &&
            other->bodies[!(link % 2)] == contact->bodies[!fewer])
            return true;
    }
    return false;
}

static float sum_impulses(const World* world, Contact* contact)
{
    float sum = 0;
    for (int i = 0; i < contact->manifold_count; i++) {
        const Manifold* manifold = world_manifold(world, contact, i);
        for (int k = 0; k < manifold->count; k++)
            sum += manifold->points[k].total;
    }
    return sum;
}

/// Gives the centre of pressure, or failing that the middle of the points.
static void locate_solid(const World* world, Contact* contact, DynamicsEvent* event)
{
    event->impulse = sum_impulses(world, contact);
    Vec3 point = VEC3_NULL, normal = VEC3_NULL;
    float weights = 0;
    for (int i = 0; i < contact->manifold_count; i++) {
        const Manifold* manifold = world_manifold(world, contact, i);
        for (int k = 0; k < manifold->count; k++) {
            float weight = event->impulse > 0 ? manifold->points[k].total / event->impulse : 1;
            point = vec3_add_scaled(point, manifold->points[k].on_a, weight);
            normal = vec3_add_scaled(normal, manifold->normal, weight);
            weights += weight;
        }
    }
    const Body* a = dynamics_body(world, contact->bodies[0]);
    event->point = pose_point(a->pose, vec3_add_scaled(a->local_center, point, 1 / weights));
    event->normal = quat_rotate(a->pose.rotation, vec3_normalize(normal));
}

static void locate_overlap(const World* world, const Contact* contact, DynamicsEvent* event)
{
    Pair pair = narrow_phase_pair(world, contact);
    Pose frame = shape_pose(world_shape(world, contact->shapes[0]),
                            dynamics_body(world, contact->bodies[0]));
    Gap gap;
    collide_overlap(&pair, &gap);
    event->point = gap.separation < FLT_MAX ? pose_point(frame, gap.point)
                                            : dynamics_body(world, contact->bodies[1])->center;
    event->normal = quat_rotate(frame.rotation, gap.normal);
}

static void set_touching(World* world, Contact* contact, bool is_touching)
{
    contact->is_touching = is_touching;
    if (touch_elsewhere(world, contact))
        return;
    const Body *a = dynamics_body(world, contact->bodies[0]),
               *b = dynamics_body(world, contact->bodies[1]);
    bool swapped = b->is_sensor;
    DynamicsEvent event = {is_touching ? EVENT_BEGIN : EVENT_END,
                           a->is_sensor || b->is_sensor,
                           {(swapped ? b : a)->user, (swapped ? a : b)->user}};
    if (is_touching && event.is_sensor)
        locate_overlap(world, contact, &event);
    else if (is_touching)
        locate_solid(world, contact, &event);
    event.normal = swapped ? vec3_opposite(event.normal) : event.normal;
    (void)array_push(&world->events, event); // The tick has made room.
}

void contact_destroy(World* world, uint32_t index)
{
    WorldState* state = &world->state;
    Contact* contact = world_contact(world, index);
    if (contact->is_touching)
        set_touching(world, contact, false);
    for (int side = 0; side < 2; side++) {
        Body* body = dynamics_body(world, contact->bodies[side]);
        uint32_t next = contact->next[side], previous = contact->previous[side];
        if (next != DYNAMICS_NONE)
            world_contact(world, next / 2)->previous[next % 2] = previous;
        *(previous == DYNAMICS_NONE ? &body->first_contact
                                    : &world_contact(world, previous / 2)->next[previous % 2]) =
            next;
        body->contact_count--;
    }
    if (contact->more != DYNAMICS_NONE)
        idset_remove(&state->live_more, contact->more);
    idset_remove(&state->active, index);
    idset_remove(&state->live_contacts, index);
}

void contact_conclude(World* world)
{
    WorldState* state = &world->state;
    const Touch* touches = world->scratch->touches.items;
    size_t count = world->scratch->touches.count;

    // Beginnings go first, so that a body which rolls from one shape to the next never leaves.
    for (int ending = 0; ending < 2; ending++) {
        for (const Touch* touch = touches; touch < touches + count; touch++) {
            bool known = touch->flags & TOUCH_KNOWN, near = touch->flags & TOUCH_NEAR;
            if (known != ending || (known && near) || (!known && !near && !touch->manifold_count))
                continue;
            Contact* contact = world_contact(world, touch->contact);
            bool touching = near || sum_impulses(world, contact) > 0;
            if (touching != known)
                set_touching(world, contact, touching);
        }
    }
    for (const Touch* touch = touches; touch < touches + count; touch++) {
        if (touch->flags & TOUCH_GONE)
            contact_destroy(world, touch->contact);
        else if (!idset_has(&state->awake, touch->bodies[0]) &&
                 !idset_has(&state->awake, touch->bodies[1]))
            idset_remove(&state->active, touch->contact);
    }
}
