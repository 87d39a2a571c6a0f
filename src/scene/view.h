// What a camera sees at one moment, as plain numbers.
#pragma once

#include "base/pool.h"
#include "base/vectors.h"

/// The points with dot(normal, point) + offset >= 0. The normal has unit length.
typedef struct {
    Vec3 normal;
    float offset;
} HalfSpace;

typedef struct {
    Affine eye;  ///< From the camera's space to the world.
    Affine view; ///< And back.
    Mat4 projection, inverse_projection;
    bool orthographic;
    HalfSpace sides[6]; ///< Of the frustum, in the world.
} View;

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

/// False only if all of the volume, grown by `margin`, is outside one side of the frustum.
static inline bool view_sees(const View* view, Volume volume, float margin)
{
    for (int i = 0; i < 6; i++) {
        const HalfSpace* side = &view->sides[i];
        float reach = vec3_dot(vec3_abs(side->normal), volume.extent) + margin;
        if (vec3_dot(side->normal, volume.center) + side->offset < -reach)
            return false;
    }
    return true;
}
