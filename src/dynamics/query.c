// Casts and overlaps against a whole world.
#include "dynamics/world.h"

typedef struct {
    const World* world;
    const Probe* probe;
    TreeSweep sweep;
    Hit* nearest;
    void (*visit)(void* context, const Hit* hit);
    void* context;
} Query;

/// False if the probe passes over the shape. Otherwise gives the shape's pose, and the two as a
/// pair.
static bool face_shape(const Query* query, const Shape* shape, Pose* pose, Pair* pair)
{
    const Probe* probe = query->probe;
    const Body* body = dynamics_body(query->world, shape->body);
    if (body->is_sensor || !(body->layers & probe->mask) || shape->body == probe->self ||
        shape->body == probe->ignored ||
        (probe->self != DYNAMICS_GROUND &&
         !bodies_may_meet(body, dynamics_body(query->world, probe->self))))
        return false;
    *pose = shape_pose(shape, body);
    *pair =
        (Pair){&shape->geometry, &probe->geometry, pose_matrix(pose_relative(*pose, probe->pose))};
    return true;
}

static Hit make_hit(const Shape* shape, Pose pose, const Gap* gap, float distance)
{
    return (Hit){shape->body, pose_point(pose, gap->point), quat_rotate(pose.rotation, gap->normal),
                 distance};
}

static void cast_at(void* context, uint32_t index)
{
    Query* query = context;
    const Shape* shape = world_shape(query->world, index);
    Pose pose;
    Pair pair;
    Gap gap;
    if (face_shape(query, shape, &pose, &pair) &&
        collide_cast(&pair, quat_unrotate(pose.rotation, query->sweep.direction),
                     &query->sweep.distance, &gap))
        *query->nearest = make_hit(shape, pose, &gap, query->sweep.distance);
}

static Bounds probe_bounds(const Probe* probe)
{
    Affine frame = pose_matrix(probe->pose);
    return geometry_bounds(&probe->geometry, &frame);
}

bool dynamics_cast(World* world, const Probe* probe, Vec3 direction, float distance, Hit* hit)
{
    broad_phase_place(world);
    *hit = (Hit){DYNAMICS_NONE};
    Query query = {world,
                   probe,
                   {probe->pose.position, aabb_half(probe_bounds(probe)), direction, distance},
                   hit};
    for (int tree = 0; tree < 2; tree++)
        tree_sweep(&world->state.trees[tree], &query.sweep, cast_at, &query);
    return hit->body != DYNAMICS_NONE;
}

static void overlap_with(void* context, uint32_t index)
{
    const Query* query = context;
    const Shape* shape = world_shape(query->world, index);
    Pose pose;
    Pair pair;
    Gap gap;
    if (face_shape(query, shape, &pose, &pair) && collide_overlap(&pair, &gap)) {
        Hit hit = make_hit(shape, pose, &gap, gap.separation);
        query->visit(query->context, &hit);
    }
}

void dynamics_overlap(World* world, const Probe* probe,
                      void (*visit)(void* context, const Hit* hit), void* context)
{
    broad_phase_place(world);
    Query query = {world, probe, .visit = visit, .context = context};
    for (int tree = 0; tree < 2; tree++)
        tree_query(&world->state.trees[tree], probe_bounds(probe), overlap_with, &query);
}
