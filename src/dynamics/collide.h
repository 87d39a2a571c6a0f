// Where two forms touch or come closest. Everything is in the space of the first, A.
#pragma once

#include "dynamics/geometry.h"

enum { MANIFOLD_POINTS = 4, MAX_PATCHES = 6 };

typedef struct {
    const Geometry *a, *b; ///< B is convex.
    Affine frame;          ///< Where B is.
    Vec3 travel;           ///< How far B is about to move.
    float margin;          ///< The widest gap that is of interest.
    float slop;            ///< An overlap this thin is taken for a near miss.
} Pair;

/// The direction in which two convex forms are farthest apart, or overlap least.
typedef struct {
    Vec3 normal;      ///< From A to B.
    Vec3 point;       ///< On the surface of A.
    float separation; ///< Negative for an overlap.
} Gap;

typedef struct {
    Vec3 point; ///< On A. The point on B is `separation` along the normal.
    float separation;
} PatchPoint;

/// An area of contact with one normal.
typedef struct {
    Vec3 normal;
    int count;
    PatchPoint points[MANIFOLD_POINTS];
} Patch;

/// A is convex. A separation over the pair's margin is only a lower bound.
Gap collide_gap(const Pair* pair);

/// Returns how many patches it found. Only a mesh gives more than one.
int collide(const Pair* pair, Patch patches[MAX_PATCHES]);

/// Whether the two overlap, and if so where.
bool collide_overlap(const Pair* pair, Gap* gap);

/// Moves B along a unit vector by up to `*distance`. If it meets A, shortens that and gives the
/// place. B is a sphere, which for a ray has no radius, or a capsule. It passes through a convex
/// form that its core starts inside, and through anything that it is moving away from.
bool collide_cast(const Pair* pair, Vec3 direction, float* distance, Gap* hit);

// ---- Between the files of collision

/// Fills a patch from the features that face each other along the gap's normal. With `has_point`
/// false, the gap's point and separation are unknown, and the patch may come out empty.
void patch_clip(const Pair* pair, Gap gap, bool has_point, Patch* patch);

/// Keeps the deepest point and those that span the most area with it, and returns how many.
int patch_reduce(PatchPoint* points, int count, Vec3 normal);

/// Whether the plane of one of A's faces stays between the two, but for the slop, all the way.
bool collide_passes(const Pair* pair, Plane plane);

/// Fills a patch for two convex forms whose gap is within the margin.
void collide_convex(const Pair* pair, Gap gap, Patch* patch);

void collide_boxes(const Pair* pair, Patch* patch);
int collide_mesh(const Pair* pair, Patch patches[MAX_PATCHES]);

/// The farthest point of B's surface along a unit vector.
static inline Vec3 pair_farthest_b(const Pair* pair, Vec3 direction)
{
    Vec3 core = geometry_farthest(pair->b, affine_local_direction(&pair->frame, direction));
    return vec3_add_scaled(affine_point(&pair->frame, core), direction, pair->b->radius);
}
