// A convex polyhedron that grows towards the surface of a shape known only by its farthest points.
// It finds both convex hulls and depths of penetration. It works in doubles, in which differences
// of floats are exact and flat or touching shapes need no special care.
#pragma once

#include "dynamics/algebra.h"

enum { POLYTOPE_MAX_CORNERS = 64, POLYTOPE_MAX_FACES = 2 * POLYTOPE_MAX_CORNERS - 4 };

typedef struct {
    double x, y, z;
} Precise;

typedef struct {
    Precise point;
    Vec3 source; ///< For the caller: where the point came from.
} Corner;

typedef struct {
    Precise normal;
    double offset;
    double excess;      ///< For the caller; negative in a new face.
    uint8_t corners[3]; ///< Counter-clockwise from outside.
} PolytopeFace;

typedef struct {
    Corner corners[POLYTOPE_MAX_CORNERS];
    PolytopeFace faces[POLYTOPE_MAX_FACES];
    int corner_count, face_count;
} Polytope;

/// Returns a shape's farthest point along a direction of any length.
typedef Corner (*Farthest)(const void* shape, Precise direction);

/// Makes a tetrahedron from the one to four corners that are there. For a shape no thicker than
/// `thin` it returns false, and the direction in which it is so.
bool polytope_start(Polytope* polytope, Farthest farthest, const void* shape, double thin,
                    Precise* flat);

/// Takes in a point that is outside. False, with nothing changed, if there is no room for it.
bool polytope_expand(Polytope* polytope, Corner corner);

static inline Precise precise_from(Vec3 v)
{
    return (Precise){v.x, v.y, v.z};
}

static inline Vec3 precise_round(Precise p)
{
    return (Vec3){(float)p.x, (float)p.y, (float)p.z};
}

static inline Precise precise_sub(Precise a, Precise b)
{
    return (Precise){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Precise precise_scale(Precise p, double factor)
{
    return (Precise){p.x * factor, p.y * factor, p.z * factor};
}

static inline Precise precise_add_scaled(Precise a, Precise b, double factor)
{
    return (Precise){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline double precise_dot(Precise a, Precise b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Precise precise_cross(Precise a, Precise b)
{
    return (Precise){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline Precise precise_normalize(Precise p)
{
    double length = sqrt(precise_dot(p, p));
    return precise_scale(p, length > 0 ? 1 / length : 0);
}
