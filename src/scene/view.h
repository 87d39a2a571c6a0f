// What a camera sees at one moment, as plain numbers.
#pragma once

#include "base/pool.h"
#include "base/vectors.h"

#include <string.h>

/// A frustum's sides: the points with dot(normal, point) + offset >= 0, for unit normals. There are
/// six, and two of zeros, laid out for the compiler to test four at a time.
typedef struct {
    float x[8], y[8], z[8], offset[8];
} Sides;

/// The shape of what a camera sees.
typedef struct {
    bool orthographic;
    float half_width, half_height; ///< At any distance if orthographic, and else one unit away.
    float near_z, far_z;
} Lens;

typedef struct {
    Affine eye;  ///< From the camera's space to the world.
    Affine view; ///< And back.
    Mat4 projection, inverse_projection;
    Lens lens;
    Sides sides; ///< In the world.
} View;

View view_make(Vec3 position, Quat rotation, Lens lens);

/// Whether two views are from one place, in one direction, through one lens.
bool view_equals(const View* a, const View* b);

/// Returns a number that grows with a point's distance from the camera.
static inline float view_rank_distance(const View* view, Vec3 point)
{
    Vec3 seen = affine_point(&view->view, point);
    return view->lens.orthographic ? -seen.z : vec3_dot(seen, seen);
}

/// Works out a camera's view for a picture of some size, or logs why it cannot.
bool view_from_camera(View* view, Handle camera, float width, float height, const char* function);

/// A box along the axes, as the frustum test wants it.
typedef struct {
    Vec3 center, extent;
} Volume;

/// Returns the volume that holds `bounds` after a transform (Arvo, Graphics Gems, 1990).
static inline Volume volume_from_bounds(const Bounds* bounds, const Affine* transform)
{
    Vec3 center = vec3_scale(vec3_add(bounds->low, bounds->high), 0.5F);
    Affine spread = {vec3_abs(transform->x), vec3_abs(transform->y), vec3_abs(transform->z)};
    return (Volume){affine_point(transform, center),
                    affine_direction(&spread, vec3_sub(bounds->high, center))};
}

static inline Bounds bounds_add_volume(Bounds bounds, Volume volume)
{
    return (Bounds){vec3_min(bounds.low, vec3_sub(volume.center, volume.extent)),
                    vec3_max(bounds.high, vec3_add(volume.center, volume.extent))};
}

/// Writes a transform as shaders read it: three rows, each of which gives one coordinate.
static inline void affine_store_rows(const Affine* a, float rows[3][4])
{
    const float values[3][4] = {{a->x.x, a->y.x, a->z.x, a->origin.x},
                                {a->x.y, a->y.y, a->z.y, a->origin.y},
                                {a->x.z, a->y.z, a->z.z, a->origin.z}};
    memcpy(rows, values, sizeof values);
}

/// False only if all of the volume, grown by `margin`, is outside one side of the frustum.
static inline bool view_sees(const View* view, Volume volume, float margin)
{
    const Sides* sides = &view->sides;
    int outside = 0;
#pragma GCC unroll 1 // GCC would otherwise unroll it before it had thought of vectors.
    for (int i = 0; i < 8; i++) {
        float inward = sides->x[i] * volume.center.x + sides->y[i] * volume.center.y +
                       sides->z[i] * volume.center.z + sides->offset[i];
        float reach = fabsf(sides->x[i]) * volume.extent.x + fabsf(sides->y[i]) * volume.extent.y +
                      fabsf(sides->z[i]) * volume.extent.z;
        outside |= inward + reach < -margin;
    }
    return !outside;
}
