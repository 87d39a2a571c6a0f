// From one normal to an area of contact: the features that face each other are clipped together
// (Sutherland and Hodgman, 1974), and the result is cut down to four points.
#include "dynamics/collide.h"

#include <string.h>

enum { CLIP_CAPACITY = 2 * HULL_MAX_CORNERS + 1 };

#define SAME_DEPTH 1e-3F // Metres within which points count as equally deep.
#define OVERHANG 1e-4F   // Metres by which a point may miss a face, so that seams have no cracks.
#define ALIGNED 0.9998F  // The cosine of the angle within which a normal is taken for a face's.

typedef struct {
    int count;
    Vec3 points[CLIP_CAPACITY];
} Polygon;

/// Writes what is behind a plane to `out`. False, with nothing written, if that is everything.
static bool clip(const Polygon* in, Plane plane, Polygon* out)
{
    float heights[CLIP_CAPACITY];
    bool crosses = false;
    for (int i = 0; i < in->count; i++) {
        heights[i] = vec3_dot(in->points[i], plane.normal) - plane.offset;
        crosses |= heights[i] > 0;
    }
    if (!crosses)
        return false;

    out->count = 0;
    for (int i = 0, j = in->count - 1; i < in->count && out->count < CLIP_CAPACITY - 2; j = i++) {
        bool is_edge = i > 0 || in->count > 2; // A line does not close.
        if (is_edge && (heights[i] > 0) != (heights[j] > 0))
            out->points[out->count++] =
                vec3_between(in->points[j], in->points[i], heights[j] / (heights[j] - heights[i]));
        if (heights[i] <= 0)
            out->points[out->count++] = in->points[i];
    }
    return true;
}

/// Returns the part of `incident` that is over `reference`, looking along `normal`. Over a line is
/// whatever is between its ends.
static const Polygon* clip_to(const Feature* reference, const Feature* incident, Vec3 normal,
                              Polygon space[2])
{
    int current = 0;
    space[0].count = incident->count;
    for (int i = 0; i < incident->count; i++)
        space[0].points[i] = incident->points[i];
    for (int i = 0, j = reference->count - 1; i < reference->count; j = i++) {
        Vec3 edge = vec3_sub(reference->points[i], reference->points[j]);
        Vec3 out = reference->count == 2 ? edge : vec3_cross(edge, normal);
        Plane side = {out, vec3_dot(out, reference->points[i]) + OVERHANG * vec3_length(out)};
        current ^= clip(&space[current], side, &space[!current]);
    }
    return &space[current];
}

static void swap(PatchPoint* points, int i, int j)
{
    PatchPoint held = points[i];
    points[i] = points[j];
    points[j] = held;
}

static float signed_area(Vec3 a, Vec3 b, Vec3 c, Vec3 normal)
{
    return vec3_dot(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), normal);
}

/// How much a point would add to the first `kept`.
static float worth(const PatchPoint* points, int kept, Vec3 p, Vec3 normal)
{
    Vec3 a = points[0].point, b = points[1].point, c = points[2].point;
    if (kept == 1)
        return vec3_squared(vec3_sub(p, a));
    if (kept == 2)
        return fabsf(signed_area(a, b, p, normal));
    Vec3 out = signed_area(a, b, c, normal) > 0 ? vec3_opposite(normal) : normal;
    float ab = signed_area(a, b, p, out), bc = signed_area(b, c, p, out);
    float ca = signed_area(c, a, p, out);
    return MAX(ab, MAX(bc, ca));
}

int patch_reduce(PatchPoint* points, int count, Vec3 normal)
{
    if (count <= MANIFOLD_POINTS)
        return count;

    // Ties are settled by a fixed direction and by order, so that the choice does not flicker.
    float deepest = FLT_MAX, best_reach = -FLT_MAX;
    for (int i = 0; i < count; i++)
        deepest = MIN(deepest, points[i].separation);
    int best = 0;
    for (int i = 0; i < count; i++) {
        float reach = vec3_dot(points[i].point, (Vec3){0.83F, 0.47F, 0.29F});
        if (points[i].separation <= deepest + SAME_DEPTH && reach > best_reach) {
            best = i;
            best_reach = reach;
        }
    }
    swap(points, 0, best);

    for (int kept = 1; kept < MANIFOLD_POINTS; kept++) {
        float most = 1e-10F;
        best = 0;
        for (int i = kept; i < count; i++) {
            float value = worth(points, kept, points[i].point, normal);
            if (value > most * 1.02F) {
                best = i;
                most = value;
            }
        }
        if (!best)
            return kept;
        swap(points, kept, best);
    }
    return MANIFOLD_POINTS;
}

static void find_features(const Pair* pair, Vec3 normal, Feature* a, Feature* b)
{
    geometry_feature(pair->a, normal, a);
    geometry_feature(pair->b, affine_local_direction(&pair->frame, vec3_opposite(normal)), b);
    b->normal = affine_direction(&pair->frame, b->normal);
    for (int i = 0; i < b->count; i++)
        b->points[i] = affine_point(&pair->frame, b->points[i]);
}

/// How well a feature would serve to clip the other against; 0 if not at all.
static float fitness(const Feature* feature, const Feature* other, Vec3 normal)
{
    if (feature->count > 2) {
        float facing = vec3_dot(feature->normal, normal);
        return facing > 0.5F ? facing : 0;
    }
    if (feature->count != 2 || other->count != 2)
        return 0;
    Vec3 mine = vec3_normalize(vec3_sub(feature->points[1], feature->points[0]));
    Vec3 theirs = vec3_normalize(vec3_sub(other->points[1], other->points[0]));
    return fabsf(vec3_dot(mine, theirs)) > 0.999F && fabsf(vec3_dot(mine, normal)) < 0.05F ? 1 : 0;
}

void patch_clip(const Pair* pair, Gap gap, bool has_point, Patch* patch)
{
    Feature a, b;
    find_features(pair, gap.normal, &a, &b);
    float fitness_a = fitness(&a, &b, gap.normal);
    float fitness_b = fitness(&b, &a, vec3_opposite(gap.normal));
    bool on_b = fitness_b > fitness_a + 1e-5F;
    const Feature* reference = on_b ? &b : &a;

    // The search only comes near to the normal between a cylinder and a face.
    bool curved = pair->a->kind == GEOMETRY_CYLINDER || pair->b->kind == GEOMETRY_CYLINDER;
    if (has_point && curved && reference->count > 2 && MAX(fitness_a, fitness_b) > ALIGNED) {
        gap.normal = on_b ? vec3_opposite(b.normal) : a.normal;
        find_features(pair, gap.normal, &a, &b);
    }

    PatchPoint points[CLIP_CAPACITY];
    int count = 0;
    float deepest = FLT_MAX;
    if (MAX(fitness_a, fitness_b) > 0) {
        Vec3 outward = on_b ? vec3_opposite(gap.normal) : gap.normal;
        Polygon space[2];
        const Polygon* inside = clip_to(reference, on_b ? &a : &b, outward, space);
        Vec3 up = vec3_scale(reference->normal, 1 / vec3_dot(reference->normal, outward));
        for (int i = 0; i < inside->count; i++) {
            Vec3 p = inside->points[i];
            float separation = vec3_dot(vec3_sub(p, reference->points[0]), up);
            points[count] =
                (PatchPoint){on_b ? p : vec3_add_scaled(p, outward, -separation), separation};
            count += separation <= pair->margin;
            deepest = MIN(deepest, separation);
        }
    }
    if (has_point && deepest > gap.separation + SAME_DEPTH)
        points[count++] = (PatchPoint){gap.point, gap.separation};

    patch->normal = gap.normal;
    patch->count = patch_reduce(points, count, gap.normal);
    memcpy(patch->points, points, (size_t)patch->count * sizeof *points);
}
