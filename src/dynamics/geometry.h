// The forms that a collider can have, each in its own space.
#pragma once

#include "base/error.h"
#include "dynamics/tree.h"

enum {
    HULL_MAX_CORNERS = 64,
    HULL_MAX_FACES = 2 * HULL_MAX_CORNERS - 4,
    TRIMESH_MAX_TRIANGLES = 1 << 23,
};

/// Sizes and coordinates in metres, outside which floats are too coarse or products overflow.
#define GEOMETRY_MIN_SIZE 1e-3F
#define GEOMETRY_MAX_SIZE 1e6F

typedef struct {
    Vec3 normal;
    float offset;
} Plane;

/// For a density of 1.
typedef struct {
    float volume;
    Vec3 center;
    Tensor inertia; ///< About the centre.
} Solid;

typedef struct {
    int corner_count, face_count;
    Vec3 corners[HULL_MAX_CORNERS];
    Plane planes[HULL_MAX_FACES];
    uint16_t ring_starts[HULL_MAX_FACES + 1];
    uint8_t rings[3 * HULL_MAX_FACES]; ///< Each face's corners, counter-clockwise.
    Solid solid;
} Hull;

typedef struct {
    uint32_t corners[3];
    uint32_t beyond[3]; ///< The far corner of the neighbour across each edge, or DYNAMICS_NONE.
} MeshTriangle;

typedef struct {
    ARRAY(Vec3) points;
    ARRAY(MeshTriangle) triangles;
    Tree tree;
} TriangleMesh;

/// Of two that collide, the later kind is called A.
typedef enum {
    GEOMETRY_SPHERE,
    GEOMETRY_CAPSULE,
    GEOMETRY_CYLINDER,
    GEOMETRY_HULL,
    GEOMETRY_BOX,
    GEOMETRY_TRIANGLE, ///< Only ever one of a mesh's, for a moment.
    GEOMETRY_MESH,
} GeometryKind;

/// A core, and all that is within `radius` of it. A sphere's core is a point and a capsule's is a
/// line along Y; the others have no radius.
typedef struct {
    GeometryKind kind;
    float radius;
    Vec3 half; ///< Half the size of the core, unless it is a hull or has triangles.
    union {
        Hull* hull;
        TriangleMesh* mesh;
        const Vec3* corners;
    };
} Geometry;

/// The face, edge or corner of a surface that is turned most towards some direction.
typedef struct {
    int count;
    Vec3 normal; ///< Of a face, whose points go counter-clockwise about it.
    Vec3 points[HULL_MAX_CORNERS];
} Feature;

/// Positions that lie `stride` bytes apart, as within vertices.
typedef struct {
    const void* first;
    size_t stride, count;
} PointList;

static inline Vec3 point_list_get(PointList list, size_t index)
{
    const float* p = (const float*)((const char*)list.first + index * list.stride);
    return (Vec3){p[0], p[1], p[2]};
}

Geometry geometry_sphere(float radius);

/// `height` is from end to end. One that leaves no room for a side gives a sphere.
Geometry geometry_capsule(float radius, float height);

Geometry geometry_cylinder(float radius, float height);
Geometry geometry_box(Vec3 size);

/// Wraps points, keeping the HULL_MAX_CORNERS that matter most.
bool geometry_hull(Geometry* geometry, PointList points, Error* error);

/// Both sides of a triangle collide. Those with no area are left out. The indices are in range.
bool geometry_mesh(Geometry* geometry, PointList points, const uint32_t* indices,
                   size_t triangle_count, Error* error);

/// A mesh over a grid of at least 2 by 2 heights, in rows along X, centred on the origin.
bool geometry_height_field(Geometry* geometry, const float* heights, uint32_t columns,
                           uint32_t rows, float width, float depth, Error* error);

void geometry_free(Geometry* geometry);

/// Fails unless every coordinate is within GEOMETRY_MAX_SIZE of 0.
bool geometry_check_points(PointList points, Error* error);

/// A mesh has no volume.
Solid geometry_solid(const Geometry* geometry);

Bounds geometry_bounds(const Geometry* geometry, const Affine* frame);

/// The radius of a ball about the solid's centre that fits inside.
float geometry_thickness(const Geometry* geometry);

/// The farthest point of a convex core along a direction of any length.
Vec3 geometry_farthest(const Geometry* geometry, Vec3 direction);

/// `direction` is a unit vector.
void geometry_feature(const Geometry* geometry, Vec3 direction, Feature* feature);

/// How many flat faces there are, and each one's plane.
int geometry_face_count(const Geometry* geometry);
Plane geometry_face(const Geometry* geometry, int index);

/// One of a mesh's triangles, which refers to `corners`.
static inline Geometry geometry_triangle(const TriangleMesh* mesh, uint32_t index, Vec3 corners[3])
{
    for (int i = 0; i < 3; i++)
        corners[i] = mesh->points.items[mesh->triangles.items[index].corners[i]];
    return (Geometry){GEOMETRY_TRIANGLE, .corners = corners};
}
