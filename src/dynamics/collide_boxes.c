// Two boxes, the commonest pair, by the fifteen separating axes of Gottschalk, Lin and Manocha,
// "OBBTree" (1996). It follows the rule of collide.c about faces that pass.
#include "dynamics/collide.h"

#define FACE_BIAS 5e-4F // Metres by which a later axis must win, so that the choice is steady.

typedef struct {
    Vec3 normal;
    float separation;
    float least; ///< The separation at its smallest during the travel.
} Axis;

static Axis make_axis(const Pair* pair, Vec3 direction, float along, float reach)
{
    Vec3 normal = vec3_scale(direction, copysignf(1, along));
    float separation = fabsf(along) - reach, closing = vec3_dot(pair->travel, normal);
    return (Axis){normal, separation, separation + MIN(closing, 0)};
}

/// Tries the axes across an edge of each box. Returns the edges as 3 * a + b if one beats `best`.
static int try_edges(const Pair* pair, const Vec3 axes_b[3], Axis* best)
{
    int edges = -1;
    float to_beat = best->separation + 2 * FACE_BIAS;
    for (int i = 0; i < 9; i++) {
        Vec3 e = axes_b[i % 3];
        Vec3 cross = i < 3   ? (Vec3){0, -e.z, e.y}
                     : i < 6 ? (Vec3){e.z, 0, -e.x}
                             : (Vec3){-e.y, e.x, 0};
        float length = vec3_length(cross), along = vec3_dot(pair->frame.origin, cross);
        float reach =
            vec3_dot(vec3_abs(cross), pair->a->half) +
            vec3_dot(vec3_abs(affine_local_direction(&pair->frame, cross)), pair->b->half);
        if (length > 0.01F && fabsf(along) - reach > to_beat * length) {
            *best = make_axis(pair, vec3_scale(cross, 1 / length), along / length, reach / length);
            to_beat = best->separation;
            edges = i;
        }
    }
    return edges;
}

/// The point of A's edge that is nearest to B's.
static Vec3 find_crossing(const Pair* pair, Vec3 normal, int axis_a, Vec3 edge_b)
{
    Vec3 edge_a = vec3_on_axis(axis_a, 1);
    Vec3 middle = vec3_flatten(geometry_farthest(pair->a, normal), edge_a);
    Vec3 offset = vec3_sub(pair_farthest_b(pair, vec3_opposite(normal)), middle);
    Vec3 across = vec3_flatten(edge_a, edge_b);
    float along = vec3_dot(offset, across) / vec3_squared(across);
    float half = vec3_component(pair->a->half, axis_a);
    return vec3_add_scaled(middle, edge_a, CLAMP(along, -half, half));
}

void collide_boxes(const Pair* pair, Patch* patch)
{
    const Affine* frame = &pair->frame;
    const Vec3 axes_b[3] = {frame->x, frame->y, frame->z};
    Affine absolute = {vec3_abs(frame->x), vec3_abs(frame->y), vec3_abs(frame->z)};
    Vec3 reach_a = vec3_add(pair->a->half, affine_direction(&absolute, pair->b->half));
    Vec3 reach_b = vec3_add(pair->b->half, affine_local_direction(&absolute, pair->a->half));
    Vec3 along_b = affine_local_direction(frame, frame->origin);
    const Axis faces[6] = {make_axis(pair, (Vec3){1, 0, 0}, frame->origin.x, reach_a.x),
                           make_axis(pair, (Vec3){0, 1, 0}, frame->origin.y, reach_a.y),
                           make_axis(pair, (Vec3){0, 0, 1}, frame->origin.z, reach_a.z),
                           make_axis(pair, frame->x, along_b.x, reach_b.x),
                           make_axis(pair, frame->y, along_b.y, reach_b.y),
                           make_axis(pair, frame->z, along_b.z, reach_b.z)};
    Axis best = faces[0];
    for (int i = 1; i < 6; i++)
        if (faces[i].separation > best.separation + (i < 3 ? 0 : FACE_BIAS))
            best = faces[i];
    if (best.separation > pair->margin)
        return;
    int edges = try_edges(pair, axes_b, &best);
    if (best.separation > pair->margin)
        return;

    for (int i = 0; i < 6; i++)
        if (faces[i].least > -pair->slop && vec3_dot(faces[i].normal, best.normal) < 0.5F)
            return;

    Gap gap = {best.normal, .separation = best.separation};
    if (edges >= 0)
        gap.point = find_crossing(pair, best.normal, edges / 3, axes_b[edges % 3]);
    patch_clip(pair, gap, edges >= 0, patch);

    // Boxes that close in corner to corner have nothing over each other's faces yet.
    if (!patch->count && best.least < -pair->slop) {
        gap = collide_gap(pair);
        if (gap.separation <= pair->margin)
            collide_convex(pair, gap, patch);
    }
}
