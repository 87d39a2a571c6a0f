// A world as lines, for debug drawing.
#include "dynamics/world.h"

enum { CIRCLE_SEGMENTS = 16 };

#define MARK_SIZE 0.15F // Metres long that normals and axes are drawn.

typedef struct {
    LineVisitor visit;
    void* context;
    Affine frame;
    LineKind kind;
} Pen;

static void draw_line(const Pen* pen, Vec3 from, Vec3 to)
{
    pen->visit(pen->context, affine_point(&pen->frame, from), affine_point(&pen->frame, to),
               pen->kind);
}

/// From `u` towards `v`.
static void draw_arc(const Pen* pen, Vec3 center, Vec3 u, Vec3 v, int segments)
{
    Vec3 from = vec3_add(center, u);
    for (int i = 1; i <= segments; i++) {
        float sine, cosine;
        sine_cosine_degrees(360.0F * (float)i / CIRCLE_SEGMENTS, &sine, &cosine);
        Vec3 to = vec3_add_scaled(vec3_add_scaled(center, u, cosine), v, sine);
        draw_line(pen, from, to);
        from = to;
    }
}

/// A sphere, a capsule or a cylinder.
static void draw_round(const Pen* pen, const Geometry* geometry)
{
    float radius = geometry->radius + geometry->half.x, half = geometry->half.y;
    const Vec3 spokes[2] = {{radius, 0, 0}, {0, 0, radius}};
    for (int end = 0; end < 2; end++) {
        float sign = end ? -1 : 1;
        Vec3 center = {0, sign * half, 0};
        if (!end || half > 0)
            draw_arc(pen, center, spokes[0], spokes[1], CIRCLE_SEGMENTS);
        for (int i = 0; i < 2; i++) {
            Vec3 side = vec3_scale(spokes[i], sign);
            if (geometry->radius > 0)
                draw_arc(pen, center, side, (Vec3){0, sign * radius, 0}, CIRCLE_SEGMENTS / 2);
            if (half > 0)
                draw_line(pen, vec3_add(side, center), vec3_sub(side, center));
        }
    }
}

static Vec3 box_corner(Vec3 half, int bits)
{
    return vec3_times(half, (Vec3){bits & 1 ? 1 : -1, bits & 2 ? 1 : -1, bits & 4 ? 1 : -1});
}

static void draw_box(const Pen* pen, Vec3 half)
{
    for (int corner = 0; corner < 8; corner++)
        for (int bit = 1; bit < 8; bit *= 2)
            if (!(corner & bit))
                draw_line(pen, box_corner(half, corner), box_corner(half, corner | bit));
}

static void draw_hull(const Pen* pen, const Hull* hull)
{
    for (int face = 0; face < hull->face_count; face++) {
        int end = hull->ring_starts[face + 1];
        for (int i = hull->ring_starts[face], j = end - 1; i < end; j = i++)
            if (hull->rings[j] < hull->rings[i])
                draw_line(pen, hull->corners[hull->rings[j]], hull->corners[hull->rings[i]]);
    }
}

static void draw_mesh(const Pen* pen, const TriangleMesh* mesh)
{
    for (size_t i = 0; i < mesh->triangles.count; i++) {
        const MeshTriangle* triangle = &mesh->triangles.items[i];
        for (int k = 0; k < 3; k++) {
            uint32_t from = triangle->corners[k], to = triangle->corners[(k + 1) % 3];
            if (triangle->corners[(k + 2) % 3] < triangle->beyond[k]) // A shared edge only once.
                draw_line(pen, mesh->points.items[from], mesh->points.items[to]);
        }
    }
}

static void draw_shape(const World* world, const Shape* shape, Pen pen)
{
    const Body* body = dynamics_body(world, shape->body);
    const Geometry* geometry = &shape->geometry;
    pen.frame = pose_matrix(shape_pose(shape, body));
    pen.kind = body->is_sensor                               ? LINE_SENSOR
               : body->type == BODY_STATIC                   ? LINE_STATIC
               : body->type == BODY_KINEMATIC                ? LINE_KINEMATIC
               : idset_has(&world->state.awake, shape->body) ? LINE_AWAKE
                                                             : LINE_ASLEEP;
    if (geometry->kind == GEOMETRY_MESH)
        draw_mesh(&pen, geometry->mesh);
    else if (geometry->kind == GEOMETRY_HULL)
        draw_hull(&pen, geometry->hull);
    else if (geometry->kind == GEOMETRY_BOX)
        draw_box(&pen, geometry->half);
    else
        draw_round(&pen, geometry);
}

static void draw_contact(const World* world, Contact* contact, Pen pen)
{
    const Body* body = dynamics_body(world, contact->bodies[0]);
    pen.frame = pose_matrix((Pose){body->center, body->pose.rotation});
    pen.kind = LINE_CONTACT;
    for (int i = 0; i < contact->manifold_count && contact->is_touching; i++) {
        const Manifold* manifold = world_manifold(world, contact, i);
        for (int k = 0; k < manifold->count; k++)
            draw_line(&pen, manifold->points[k].on_a,
                      vec3_add_scaled(manifold->points[k].on_a, manifold->normal, MARK_SIZE));
    }
}

static void draw_joint(const World* world, const Joint* joint, Pen pen)
{
    Pose ends[2];
    pen.kind = LINE_JOINT;
    for (int side = 0; side < 2; side++) {
        const Body* body = dynamics_body(world, joint->bodies[side]);
        ends[side] = pose_multiply(body->pose, joint->frames[side]);
        if (joint->bodies[side] != DYNAMICS_GROUND)
            draw_line(&pen, body->center, ends[side].position);
    }
    draw_line(&pen, ends[0].position, ends[1].position);
    draw_line(&pen, ends[1].position, pose_point(ends[1], (Vec3){MARK_SIZE, 0, 0}));
}

void dynamics_outline(const World* world, LineVisitor visit, void* context)
{
    const WorldState* state = &world->state;
    Pen pen = {visit, context, AFFINE_IDENTITY};
    for (uint32_t i = 0; i < state->live_shapes.count; i++)
        draw_shape(world, world_shape(world, state->live_shapes.ids.items[i]), pen);
    for (uint32_t i = 0; i < state->active.count; i++)
        draw_contact(world, world_contact(world, state->active.ids.items[i]), pen);
    for (uint32_t i = 0; i < state->live_joints.count; i++) {
        const Joint* joint = &state->joints.items[state->live_joints.ids.items[i]];
        if (!joint->is_broken)
            draw_joint(world, joint, pen);
    }
}
