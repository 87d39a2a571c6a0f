// Contact between convex forms, and the choice of method for each pair.
//
// Contacts are made before things touch, so that nothing fast slips through. The price is that the
// nearest points may be ones that are about to pass each other, as at the seam between two flush
// floors. So a contact gives way to any face whose plane keeps the two apart for the whole tick.
#include "dynamics/collide.h"

bool collide_passes(const Pair* pair, Plane plane)
{
    Vec3 lowest = pair_farthest_b(pair, vec3_opposite(plane.normal));
    float closing = vec3_dot(pair->travel, plane.normal);
    return vec3_dot(lowest, plane.normal) - plane.offset + MIN(closing, 0) > -pair->slop;
}

/// Looks for a face of either that keeps the two apart, and that faces the gap's way by less than
/// the cosine `limit`. Gives its normal from A to B.
static bool find_passing_face(const Pair* pair, const Gap* gap, float limit, Vec3* normal)
{
    Vec3 on_b = vec3_add_scaled(gap->point, gap->normal, gap->separation);
    for (int i = 0, count = geometry_face_count(pair->a); i < count; i++) {
        Plane face = geometry_face(pair->a, i);
        *normal = face.normal;
        if (vec3_dot(on_b, face.normal) - face.offset > -pair->slop &&
            vec3_dot(face.normal, gap->normal) < limit && collide_passes(pair, face))
            return true;
    }
    for (int i = 0, count = geometry_face_count(pair->b); i < count; i++) {
        Plane face = geometry_face(pair->b, i);
        *normal = vec3_opposite(affine_direction(&pair->frame, face.normal));
        float face_at = vec3_dot(pair->frame.origin, *normal) - face.offset;
        if (face_at - vec3_dot(gap->point, *normal) <= -pair->slop ||
            vec3_dot(*normal, gap->normal) >= limit)
            continue;
        float top = vec3_dot(geometry_farthest(pair->a, *normal), *normal) + pair->a->radius;
        if (collide_passes(pair, (Plane){*normal, top}))
            return true;
    }
    return false;
}

void collide_convex(const Pair* pair, Gap gap, Patch* patch)
{
    // A face across the normal means that only a sliver can overlap, which is never worth a
    // contact. One along it is the better normal, if this one would otherwise push.
    const float across = 0.5F, along = 0.99999F;
    bool pushes = -vec3_dot(pair->travel, gap.normal) > MAX(gap.separation, 0) + 1e-5F;
    bool ball = pair->b->kind == GEOMETRY_SPHERE;
    Vec3 normal;
    if ((pushes || !ball) && find_passing_face(pair, &gap, pushes ? along : across, &normal)) {
        patch->count = 0;
        if (vec3_dot(normal, gap.normal) >= across)
            patch_clip(pair, (Gap){normal}, false, patch);
    } else if (ball) {
        patch->normal = gap.normal;
        patch->count = 1;
        patch->points[0] = (PatchPoint){gap.point, gap.separation};
    } else {
        patch_clip(pair, gap, true, patch);
    }
}

int collide(const Pair* pair, Patch patches[MAX_PATCHES])
{
    if (pair->a->kind == GEOMETRY_MESH)
        return collide_mesh(pair, patches);

    patches->count = 0;
    if (pair->a->kind == GEOMETRY_BOX && pair->b->kind == GEOMETRY_BOX) {
        collide_boxes(pair, patches);
    } else {
        Gap gap = collide_gap(pair);
        if (gap.separation <= pair->margin)
            collide_convex(pair, gap, patches);
    }
    return patches->count > 0;
}
