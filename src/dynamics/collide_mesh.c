// A convex form against a mesh, triangle by triangle.
//
// A triangle alone would push sideways from an edge that its neighbour covers, and a body sliding
// across would catch on it. Such a normal is replaced with the triangle's own. The points of all
// triangles are then gathered into a few patches by their normals.
#include "dynamics/collide.h"

#include <string.h>

enum { CLUSTER_CAPACITY = 32 };

#define SAME_NORMAL 0.9995F // A cosine: under two degrees.
#define SAME_POINT 1e-3F    // Metres.

typedef struct {
    Vec3 normal;
    float deepest;
    int count;
    PatchPoint points[CLUSTER_CAPACITY];
} Cluster;

typedef struct {
    const Pair* pair;
    Vec3 center; ///< Of B. It decides which side of a triangle B is on.
    int count;
    Cluster clusters[MAX_PATCHES];
} Gathering;

/// When there are too many normals, the one with most room gives way. Returns NULL if that is this.
static Cluster* find_cluster(Gathering* gathering, Vec3 normal, float deepest)
{
    Cluster* shallowest = gathering->clusters;
    for (int i = 0; i < gathering->count; i++) {
        Cluster* cluster = &gathering->clusters[i];
        if (vec3_dot(cluster->normal, normal) > SAME_NORMAL)
            return cluster;
        shallowest = cluster->deepest > shallowest->deepest ? cluster : shallowest;
    }
    bool full = gathering->count == MAX_PATCHES;
    if (full && shallowest->deepest <= deepest)
        return NULL;
    Cluster* cluster = full ? shallowest : &gathering->clusters[gathering->count++];
    cluster->count = 0;
    cluster->deepest = FLT_MAX;
    return cluster;
}

static void add_point(Cluster* cluster, PatchPoint point)
{
    for (int i = 0; i < cluster->count; i++)
        if (vec3_squared(vec3_sub(cluster->points[i].point, point.point)) < SAME_POINT * SAME_POINT)
            return;
    if (cluster->count == CLUSTER_CAPACITY)
        cluster->count = patch_reduce(cluster->points, cluster->count, cluster->normal);
    cluster->points[cluster->count++] = point;
}

static void gather(Gathering* gathering, const Patch* patch)
{
    float deepest = FLT_MAX;
    for (int i = 0; i < patch->count; i++)
        deepest = MIN(deepest, patch->points[i].separation);
    Cluster* cluster = patch->count ? find_cluster(gathering, patch->normal, deepest) : NULL;
    if (!cluster)
        return;
    if (deepest < cluster->deepest) {
        cluster->deepest = deepest;
        cluster->normal = patch->normal;
    }
    for (int i = 0; i < patch->count; i++)
        add_point(cluster, patch->points[i]);
}

/// Whether a contact at the rim of a triangle is some neighbour's business: the normal leans over
/// the neighbour, or B is about to skim along it.
static bool is_covered(const Pair* pair, const TriangleMesh* mesh, uint32_t index, const Gap* gap)
{
    const Vec3* corners = pair->a->corners;
    bool pushes = -vec3_dot(pair->travel, gap->normal) > MAX(gap->separation, 0) + 1e-5F;
    for (int i = 0; i < 3; i++) {
        uint32_t beyond = mesh->triangles.items[index].beyond[i];
        Vec3 edge = vec3_normalize(vec3_sub(corners[(i + 1) % 3], corners[i]));
        Vec3 from_edge = vec3_flatten(vec3_sub(gap->point, corners[i]), edge);
        if (beyond == DYNAMICS_NONE || vec3_squared(from_edge) > SAME_POINT * SAME_POINT)
            continue;
        Vec3 wing =
            vec3_normalize(vec3_flatten(vec3_sub(mesh->points.items[beyond], corners[i]), edge));
        if (vec3_dot(wing, gap->normal) > 1e-3F)
            return true;

        Vec3 normal = vec3_cross(edge, wing);
        normal = vec3_dot(normal, gap->normal) < 0 ? vec3_opposite(normal) : normal;
        bool ridge = vec3_dot(vec3_sub(corners[(i + 2) % 3], corners[i]), normal) < 0;
        if (pushes && ridge && collide_passes(pair, (Plane){normal, vec3_dot(normal, corners[i])}))
            return true;
    }
    return false;
}

static bool is_over(const Vec3 corners[3], Vec3 normal, Vec3 point)
{
    int sum = 0;
    for (int i = 0; i < 3; i++) {
        Vec3 edge = vec3_sub(corners[(i + 1) % 3], corners[i]);
        sum += vec3_dot(vec3_cross(edge, vec3_sub(point, corners[i])), normal) > 0 ? 1 : -1;
    }
    return sum == 3 || sum == -3;
}

static void collide_triangle(void* context, uint32_t index)
{
    Gathering* gathering = context;
    const TriangleMesh* mesh = gathering->pair->a->mesh;
    Vec3 corners[3];
    Geometry triangle = geometry_triangle(mesh, index, corners);
    Pair pair = *gathering->pair;
    pair.a = &triangle;

    Plane face = geometry_face(&triangle, 0);
    if (vec3_dot(gathering->center, face.normal) - face.offset < -1e-5F)
        face = (Plane){vec3_opposite(face.normal), -face.offset};
    Vec3 lowest = pair_farthest_b(&pair, vec3_opposite(face.normal));
    float height = vec3_dot(lowest, face.normal) - face.offset;
    if (height > pair.margin)
        return;

    Patch patch;
    if (height > -pair.slop && is_over(corners, face.normal, lowest)) {
        Gap gap = {face.normal, vec3_add_scaled(lowest, face.normal, -height), height};
        patch_clip(&pair, gap, true, &patch);
    } else {
        Gap gap = collide_gap(&pair);
        if (gap.separation > pair.margin)
            return;
        float facing = vec3_dot(gap.normal, face.normal);
        if (facing < -SAME_NORMAL || (facing < 0.999999F && is_covered(&pair, mesh, index, &gap)))
            patch_clip(&pair, (Gap){face.normal}, false, &patch);
        else
            collide_convex(&pair, gap, &patch);
    }
    gather(gathering, &patch);
}

int collide_mesh(const Pair* pair, Patch patches[MAX_PATCHES])
{
    Gathering gathering;
    gathering.pair = pair;
    gathering.count = 0;
    gathering.center = pair->b->kind == GEOMETRY_HULL
                           ? affine_point(&pair->frame, pair->b->hull->solid.center)
                           : pair->frame.origin;
    Bounds reach = aabb_sweep(geometry_bounds(pair->b, &pair->frame), pair->travel);
    tree_query(&pair->a->mesh->tree, aabb_grow(reach, pair->margin - vec3_length(pair->travel)),
               collide_triangle, &gathering);

    for (int i = 0; i < gathering.count; i++) {
        Cluster* cluster = &gathering.clusters[i];
        patches[i].normal = cluster->normal;
        patches[i].count = patch_reduce(cluster->points, cluster->count, cluster->normal);
        memcpy(patches[i].points, cluster->points, (size_t)patches[i].count * sizeof(PatchPoint));
    }
    return gathering.count;
}
