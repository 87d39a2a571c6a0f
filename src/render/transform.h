// Points, boxes and affine transforms of the 2D plane.
#pragma once

#include "base/vectors.h"

typedef struct {
    float x, y;
} Point;

typedef struct {
    float left, top, right, bottom;
} Box;

/// In radians.
#define FULL_TURN 6.28318530717958647692

static inline Point point_subtract(Point a, Point b)
{
    return (Point){a.x - b.x, a.y - b.y};
}

/// Returns the point that is `times` steps from another.
static inline Point point_advance(Point from, Point step, float times)
{
    return (Point){from.x + step.x * times, from.y + step.y * times};
}

static inline float point_dot(Point a, Point b)
{
    return a.x * b.x + a.y * b.y;
}

/// Positive if `b` points clockwise of `a` on screen.
static inline float point_cross(Point a, Point b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float point_length(Point point)
{
    return (float)sqrt((double)point.x * point.x + (double)point.y * point.y);
}

/// Gives a point to a caller, who may pass NULL for either half.
static inline void point_store(Point point, float* x, float* y)
{
    if (x)
        *x = point.x;
    if (y)
        *y = point.y;
}

static inline Box box_around(Point center, Point radii)
{
    return (Box){center.x - radii.x, center.y - radii.y, center.x + radii.x, center.y + radii.y};
}

/// Grows a box to hold a point.
static inline Box box_include(Box box, Point point)
{
    return (Box){MIN(box.left, point.x), MIN(box.top, point.y), MAX(box.right, point.x),
                 MAX(box.bottom, point.y)};
}

/// Where a unit step along x leads, where one along y does, and where (0, 0) lands.
typedef struct {
    Point x, y, origin;
} Transform2D;

#define TRANSFORM_IDENTITY ((Transform2D){{1, 0}, {0, 1}, {0, 0}})

static inline Point transform_direction(const Transform2D* transform, float x, float y)
{
    return (Point){transform->x.x * x + transform->y.x * y,
                   transform->x.y * x + transform->y.y * y};
}

static inline Point transform_point(const Transform2D* transform, float x, float y)
{
    Point moved = transform_direction(transform, x, y);
    return (Point){moved.x + transform->origin.x, moved.y + transform->origin.y};
}

/// Finds where a box's top left, bottom left, bottom right and top right land.
static inline void transform_box(const Transform2D* transform, Box box, Point corners[4])
{
    corners[0] = transform_point(transform, box.left, box.top);
    corners[1] = transform_point(transform, box.left, box.bottom);
    corners[2] = transform_point(transform, box.right, box.bottom);
    corners[3] = transform_point(transform, box.right, box.top);
}

/// Returns the transform that does `inner` and then `outer`.
static inline Transform2D transform_combine(const Transform2D* outer, Transform2D inner)
{
    return (Transform2D){transform_direction(outer, inner.x.x, inner.x.y),
                         transform_direction(outer, inner.y.x, inner.y.y),
                         transform_point(outer, inner.origin.x, inner.origin.y)};
}

/// Returns a turn, clockwise on screen, about (0, 0), which then lands on `origin`.
static inline Transform2D transform_from_turn(float degrees, Point origin)
{
    float sine;
    float cosine;
    sine_cosine_degrees(degrees, &sine, &cosine);
    return (Transform2D){{cosine, sine}, {-sine, cosine}, origin};
}

/// How much a transform stretches a length, which depends on the way it lies: its singular values.
typedef struct {
    float least, most;
} Stretch;

static inline Stretch transform_get_stretch(const Transform2D* t)
{
    if (t->x.y == 0 && t->y.x == 0)
        return (Stretch){MIN(fabsf(t->x.x), fabsf(t->y.y)), MAX(fabsf(t->x.x), fabsf(t->y.y))};
    float turning = point_length((Point){t->x.x + t->y.y, t->x.y - t->y.x}) / 2;
    float mirroring = point_length((Point){t->x.x - t->y.y, t->x.y + t->y.x}) / 2;
    return (Stretch){fabsf(turning - mirroring), turning + mirroring};
}

/// Returns the point that a transform takes to (`x`, `y`); (0, 0) if it flattens the plane.
Point transform_undo(const Transform2D* transform, float x, float y);

// ---- The stack. Its top is `batch_cursor.transform`.

/// Makes a transform the current one. Call it also when the target has changed.
void transform_set(Transform2D transform);

/// Saves the current transform, or logs and returns false. Either way a pop must follow.
bool transform_push(const char* function);

void transform_pop(const char* function);
