// Finds the shapes that may touch. Each has a leaf with room to move, and only one that gets a new
// leaf looks for neighbours, so bodies that stay put cost nothing.
//
// There is no table of pairs: two shapes have a contact exactly if their leaves overlapped at the
// last search.
#include "dynamics/world.h"

enum { NEIGHBOURS_AT_ONCE = 15, SEARCH_GRAIN = 16 };

#define ROOM 0.08F     // Metres round a moving shape's leaf.
#define LOOK_AHEAD 5   // How many ticks of travel a leaf allows for,
#define MAX_LOOK 1.0F  // up to this many metres.
#define MAX_SWING 1.0F // The most metres that turning adds to bounds.

/// New neighbours of one shape. If there are more than fit, the search is repeated serially.
typedef struct Neighbours {
    uint32_t count;
    uint32_t shapes[NEIGHBOURS_AT_ONCE];
} Neighbours;

static Tree* tree_of(World* world, const Body* body)
{
    return &world->state.trees[body->type != BODY_STATIC];
}

static Vec3 travel_of(const World* world, const Body* body)
{
    return vec3_scale(vec3_add(body->velocity, body->glide.velocity), world->tick_time);
}

/// A leaf that is far too large, from when the body was fast, is replaced too.
static bool is_outgrown(const Shape* shape)
{
    return !aabb_contains(&shape->roomy, &shape->bounds) ||
           aabb_area(shape->roomy) > 4 * aabb_area(aabb_grow(shape->bounds, MAX_LOOK / 2));
}

bool broad_phase_measure(const World* world, const Body* body)
{
    Vec3 travel = travel_of(world, body);
    float swing =
        vec3_length(vec3_add(body->spin, body->glide.spin)) * body->reach * world->tick_time;
    bool outgrown = false;
    for (uint32_t i = body->first_shape; i != DYNAMICS_NONE; i = world_shape(world, i)->next) {
        Shape* shape = world_shape(world, i);
        Affine frame = pose_matrix(shape_pose(shape, body));
        shape->bounds = aabb_grow(aabb_sweep(geometry_bounds(&shape->geometry, &frame), travel),
                                  CONTACT_MARGIN / 2 + MIN(swing, MAX_SWING));
        outgrown |= is_outgrown(shape);
    }
    return outgrown;
}

void broad_phase_note(World* world, const Body* body)
{
    for (uint32_t i = body->first_shape; i != DYNAMICS_NONE; i = world_shape(world, i)->next)
        if (is_outgrown(world_shape(world, i)))
            idset_add(&world->state.unplaced, i);
}

void broad_phase_update(World* world, uint32_t body)
{
    if (broad_phase_measure(world, dynamics_body(world, body)))
        broad_phase_note(world, dynamics_body(world, body));
}

void broad_phase_withdraw(World* world, const Body* body)
{
    for (uint32_t i = body->first_shape; i != DYNAMICS_NONE; i = world_shape(world, i)->next) {
        Shape* shape = world_shape(world, i);
        if (shape->leaf != DYNAMICS_NONE)
            tree_remove(tree_of(world, body), shape->leaf);
        shape->leaf = DYNAMICS_NONE;
        shape->roomy = AABB_EMPTY;
        idset_remove(&world->state.unplaced, i);
        idset_remove(&world->state.unpaired, i);
    }
}

void broad_phase_place(World* world)
{
    WorldState* state = &world->state;
    for (uint32_t i = 0; i < state->unplaced.count; i++) {
        uint32_t index = state->unplaced.ids.items[i];
        Shape* shape = world_shape(world, index);
        const Body* body = dynamics_body(world, shape->body);
        Vec3 ahead = vec3_limit(vec3_scale(travel_of(world, body), LOOK_AHEAD), MAX_LOOK);
        shape->roomy =
            aabb_sweep(aabb_grow(shape->bounds, body->type == BODY_STATIC ? 0 : ROOM), ahead);
        if (shape->leaf != DYNAMICS_NONE)
            tree_remove(tree_of(world, body), shape->leaf);
        shape->leaf = tree_insert(tree_of(world, body), shape->roomy, index);
        idset_add(&state->unpaired, index);
    }
    state->unplaced.count = 0;
}

// ---- Pairs

static bool may_collide(const World* world, const Shape* first, const Shape* second)
{
    const Body *a = dynamics_body(world, first->body), *b = dynamics_body(world, second->body);
    if (a == b || !bodies_may_meet(a, b) ||
        (first->geometry.kind == GEOMETRY_MESH && second->geometry.kind == GEOMETRY_MESH))
        return false;
    if (a->is_sensor || b->is_sensor)
        return a->is_sensor != b->is_sensor && (a->type != BODY_STATIC || b->type != BODY_STATIC);
    return (a->type == BODY_DYNAMIC || b->type == BODY_DYNAMIC) &&
           !joint_connects(world, first->body, second->body);
}

void broad_phase_refilter(World* world, uint32_t index)
{
    Body* body = dynamics_body(world, index);
    dynamics_wake(world, index);
    contact_rouse(world, index, true);
    body->disturbed = world->state.tick;
    for (uint32_t link = body->first_contact, next; link != DYNAMICS_NONE; link = next) {
        next = world_next_link(world, link);
        const uint32_t* shapes = world_contact(world, link / 2)->shapes;
        if (!may_collide(world, world_shape(world, shapes[0]), world_shape(world, shapes[1])))
            contact_destroy(world, link / 2);
    }
    for (uint32_t i = body->first_shape; i != DYNAMICS_NONE; i = world_shape(world, i)->next) {
        world_shape(world, i)->paired = AABB_EMPTY;
        idset_add(&world->state.unplaced, i);
    }
}

static bool have_contact(const World* world, uint32_t first, uint32_t second)
{
    const Body* a = dynamics_body(world, world_shape(world, first)->body);
    const Body* b = dynamics_body(world, world_shape(world, second)->body);
    for (uint32_t link = (a->contact_count < b->contact_count ? a : b)->first_contact;
         link != DYNAMICS_NONE; link = world_next_link(world, link)) {
        const uint32_t* shapes = world_contact(world, link / 2)->shapes;
        if ((shapes[0] == first && shapes[1] == second) ||
            (shapes[0] == second && shapes[1] == first))
            return true;
    }
    return false;
}

static bool is_new_pair(const World* world, uint32_t index, uint32_t other_index)
{
    const Shape *shape = world_shape(world, index), *other = world_shape(world, other_index);
    if ((other_index <= index && idset_has(&world->state.unpaired, other_index)) ||
        aabb_overlap(&shape->paired, &other->paired) || !may_collide(world, shape, other))
        return false;
    bool forgotten = shape->paired.low.x == FLT_MAX || other->paired.low.x == FLT_MAX;
    return !forgotten || !have_contact(world, index, other_index);
}

typedef struct {
    World* world;
    uint32_t shape;
    Neighbours* found; ///< NULL to make the contacts at once.
    bool failed;
} Search;

static void meet(void* context, uint32_t other)
{
    Search* search = context;
    if (!is_new_pair(search->world, search->shape, other))
        return;
    if (!search->found)
        search->failed |= !contact_create(search->world, search->shape, other);
    else if (search->found->count++ < NEIGHBOURS_AT_ONCE)
        search->found->shapes[search->found->count - 1] = other;
}

static bool search_around(World* world, uint32_t index, Neighbours* found)
{
    const Shape* shape = world_shape(world, index);
    Search search = {world, index, found};
    for (int tree = dynamics_body(world, shape->body)->type == BODY_STATIC; tree < 2; tree++)
        tree_query(&world->state.trees[tree], shape->roomy, meet, &search);
    return !search.failed;
}

static void search_job(void* context, uint32_t first, uint32_t end)
{
    World* world = context;
    for (uint32_t i = first; i < end; i++) {
        world->scratch->neighbours.items[i].count = 0;
        search_around(world, world->state.unpaired.ids.items[i],
                      &world->scratch->neighbours.items[i]);
    }
}

bool broad_phase_find_pairs(World* world)
{
    broad_phase_place(world);
    IdSet* unpaired = &world->state.unpaired;
    if (!array_cover(&world->scratch->neighbours, unpaired->count))
        return false;
    jobs_run(world->jobs, unpaired->count, SEARCH_GRAIN, search_job, world);

    bool made = true;
    for (uint32_t i = 0; i < unpaired->count && made; i++) {
        const Neighbours* found = &world->scratch->neighbours.items[i];
        if (found->count > NEIGHBOURS_AT_ONCE)
            made = search_around(world, unpaired->ids.items[i], NULL);
        else
            for (uint32_t k = 0; k < found->count && made; k++)
                made = contact_create(world, unpaired->ids.items[i], found->shapes[k]);
    }

    // After a failure they are forgotten, so that the next search checks each pair for a contact.
    for (uint32_t i = 0; i < unpaired->count; i++) {
        Shape* shape = world_shape(world, unpaired->ids.items[i]);
        shape->paired = made ? shape->roomy : AABB_EMPTY;
        if (!idset_has(&world->state.awake, shape->body))
            contact_rouse(world, shape->body, false); // Or those that are over would linger.
    }
    unpaired->count = made ? 0 : unpaired->count;
    return made;
}
