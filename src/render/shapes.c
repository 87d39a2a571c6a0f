// Filled and outlined shapes.
//
// Every closed shape is convex. It is traced as a loop of points, anticlockwise on screen, and then
// filled as a fan, or outlined by joining it to a second loop inside it. No pixel is covered twice.
#include "natiny/render.h"

#include "render/batch.h"

#include <math.h>

enum {
    MOST_CORNER_STEPS =
        256, ///< In a quarter circle; within the tolerance up to a radius of 20,000.
    MOST_POINTS = 4 * (MOST_CORNER_STEPS + 1),
};

/// How far a chord may fall inside its arc, in pixels. At a tenth, few pixel centres lie between.
static const float curve_tolerance = 0.1F;

static const double pi = 3.14159265358979323846;

typedef struct {
    Point points[MOST_POINTS];
    uint32_t count;
} Loop;

/// A shape being drawn. Its texture coordinates run from 0 to 1 across `bounds`.
typedef struct {
    Loop outer, inner;
    Box bounds;
    const char* function;
} Shape;

static Shape shape; // Static, because it is large for a stack.

static void begin_shape(Box bounds, const char* function)
{
    shape.outer.count = shape.inner.count = 0;
    shape.bounds = bounds;
    shape.function = function;
}

// ---- From loops to quads

/// Makes the vertices of a loop's points, with the first one again at the end.
static void make_vertices(const Point* points, uint32_t count, GpuVertex* vertices)
{
    Box bounds = shape.bounds;
    float per_width = 1 / (bounds.right - bounds.left);
    float per_height = 1 / (bounds.bottom - bounds.top);
    for (uint32_t i = 0; i < count; i++)
        vertices[i] =
            batch_vertex(points[i].x, points[i].y, (points[i].x - bounds.left) * per_width,
                         (points[i].y - bounds.top) * per_height);
    vertices[count] = vertices[0];
}

static void fill(void)
{
    static GpuVertex rim[MOST_POINTS + 1];
    uint32_t count = shape.outer.count;
    float area =
        (shape.bounds.right - shape.bounds.left) * (shape.bounds.bottom - shape.bounds.top);
    GpuVertex* quad = batch_reserve_area((GpuBinding){0}, (count - 1) / 2, area, shape.function);
    if (!quad)
        return;

    // Each quad is two triangles of a fan from the first point. The last may have only one.
    make_vertices(shape.outer.points, count, rim);
    for (uint32_t i = 1; i + 1 < count; i += 2, quad += 4) {
        quad[0] = rim[0];
        quad[1] = rim[i];
        quad[2] = rim[i + 1];
        quad[3] = rim[MIN(i + 2, count - 1)];
    }
}

/// Draws the band between the loops, or fills the outer one if the outline left no inner one.
static void draw_shape(void)
{
    static GpuVertex outer[MOST_POINTS + 1];
    static GpuVertex inner[MOST_POINTS + 1];
    uint32_t count = shape.inner.count;
    if (count == 0) {
        fill();
        return;
    }
    GpuVertex* quad = batch_reserve((GpuBinding){0}, count, shape.function);
    if (!quad)
        return;

    make_vertices(shape.outer.points, count, outer);
    make_vertices(shape.inner.points, count, inner);
    for (uint32_t i = 0; i < count; i++, quad += 4) {
        quad[0] = outer[i];
        quad[1] = outer[i + 1];
        quad[2] = inner[i + 1];
        quad[3] = inner[i];
    }
}

// ---- Tracing

static void add_point(Loop* loop, float x, float y)
{
    loop->points[loop->count++] = (Point){x, y};
}

/// Adds `count` points of a circle, the first in the direction (`x`, `y`) from its centre and each
/// `step` radians further anticlockwise.
static void add_arc(Loop* loop, Point center, double x, double y, double step, uint32_t count)
{
    double cosine = cos(step);
    double sine = sin(step);
    for (uint32_t i = 0; i < count; i++) {
        add_point(loop, (float)(center.x + x), (float)(center.y + y));
        double turned_x = x * cosine + y * sine;
        y = y * cosine - x * sine;
        x = turned_x;
    }
}

/// How many chords a quarter circle needs. A chord over an angle a falls r a^2 / 8 inside its arc.
static uint32_t corner_steps(float radius)
{
    float angle = sqrtf(8 * curve_tolerance / (radius * batch_get_scale() * batch_get_zoom()));
    return (uint32_t)CLAMP(ceilf((float)pi / 2 / angle), 2, MOST_CORNER_STEPS);
}

/// Adds the outer loop again, shrunk towards the centre of its inscribed circle. Every side touches
/// that circle, so every side moves in by the same distance.
static void inset_towards(Point center, float inradius, float thickness)
{
    if (thickness >= inradius)
        return;
    float kept = 1 - thickness / inradius;
    for (uint32_t i = 0; i < shape.outer.count; i++) {
        Point point = shape.outer.points[i];
        add_point(&shape.inner, center.x + (point.x - center.x) * kept,
                  center.y + (point.y - center.y) * kept);
    }
}

// ---- Polygons and circles. In all that follows, a filled shape is an outline of infinite
// thickness.

static void draw_polygon(Point center, uint32_t sides, float radius, float degrees, float thickness,
                         const char* function)
{
    if (sides < 3 || radius <= 0 || thickness <= 0)
        return;
    sides = MIN(sides, 4 * MOST_CORNER_STEPS); // With more, it is as round as a circle is.

    double angle = fmod(degrees, 360) * pi / 180;
    begin_shape((Box){center.x - radius, center.y - radius, center.x + radius, center.y + radius},
                function);
    add_arc(&shape.outer, center, radius * cos(angle), radius * sin(angle), 2 * pi / sides, sides);
    if (thickness < radius)
        inset_towards(center, radius * (float)cos(pi / sides), thickness);
    draw_shape();
}

void natiny_render_poly(float cx, float cy, uint32_t sides, float radius, float rotation)
{
    if (batch_check_finite(cx + cy + radius + rotation, __func__))
        draw_polygon((Point){cx, cy}, sides, radius, rotation, INFINITY, __func__);
}

void natiny_render_poly_outline(float cx, float cy, uint32_t sides, float radius, float rotation,
                                float thickness)
{
    if (batch_check_finite(cx + cy + radius + rotation + thickness, __func__))
        draw_polygon((Point){cx, cy}, sides, radius, rotation, thickness, __func__);
}

void natiny_render_circle(float cx, float cy, float radius)
{
    if (batch_check_finite(cx + cy + radius, __func__) && radius > 0)
        draw_polygon((Point){cx, cy}, 4 * corner_steps(radius), radius, 0, INFINITY, __func__);
}

void natiny_render_circle_outline(float cx, float cy, float radius, float thickness)
{
    if (batch_check_finite(cx + cy + radius + thickness, __func__) && radius > 0)
        draw_polygon((Point){cx, cy}, 4 * corner_steps(radius), radius, 0, thickness, __func__);
}

// ---- Triangles and lines

static float distance(Point a, Point b)
{
    return hypotf(b.x - a.x, b.y - a.y);
}

/// The corners keep their order, so that a material which culls sees the winding that was given.
static void draw_triangle(Point a, Point b, Point c, float thickness, const char* function)
{
    float twice_area = fabsf((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y));
    if (twice_area == 0 || thickness <= 0)
        return;

    begin_shape((Box){fminf(a.x, fminf(b.x, c.x)), fminf(a.y, fminf(b.y, c.y)),
                      fmaxf(a.x, fmaxf(b.x, c.x)), fmaxf(a.y, fmaxf(b.y, c.y))},
                function);
    add_point(&shape.outer, a.x, a.y);
    add_point(&shape.outer, b.x, b.y);
    add_point(&shape.outer, c.x, c.y);
    if (isfinite(thickness)) {
        // The incentre is the mean of the corners, each weighted by the side opposite it.
        float bc = distance(b, c);
        float ca = distance(c, a);
        float ab = distance(a, b);
        float perimeter = bc + ca + ab;
        Point incenter = {(bc * a.x + ca * b.x + ab * c.x) / perimeter,
                          (bc * a.y + ca * b.y + ab * c.y) / perimeter};
        inset_towards(incenter, twice_area / perimeter, thickness);
    }
    draw_shape();
}

void natiny_render_triangle(float x0, float y0, float x1, float y1, float x2, float y2)
{
    if (batch_check_finite(x0 + y0 + x1 + y1 + x2 + y2, __func__))
        draw_triangle((Point){x0, y0}, (Point){x1, y1}, (Point){x2, y2}, INFINITY, __func__);
}

void natiny_render_triangle_outline(float x0, float y0, float x1, float y1, float x2, float y2,
                                    float thickness)
{
    if (batch_check_finite(x0 + y0 + x1 + y1 + x2 + y2 + thickness, __func__))
        draw_triangle((Point){x0, y0}, (Point){x1, y1}, (Point){x2, y2}, thickness, __func__);
}

void natiny_render_line(float x0, float y0, float x1, float y1, float thickness)
{
    float length = hypotf(x1 - x0, y1 - y0);
    if (!batch_check_finite(x0 + y0 + x1 + y1 + length + thickness, __func__) || length == 0 ||
        thickness <= 0)
        return;
    GpuVertex* quad = batch_reserve((GpuBinding){0}, 1, __func__);
    if (!quad)
        return;

    Point side = {(y0 - y1) / length * thickness / 2, (x1 - x0) / length * thickness / 2};
    quad[0] = batch_vertex(x0 - side.x, y0 - side.y, 0, 0);
    quad[1] = batch_vertex(x0 + side.x, y0 + side.y, 0, 1);
    quad[2] = batch_vertex(x1 + side.x, y1 + side.y, 1, 1);
    quad[3] = batch_vertex(x1 - side.x, y1 - side.y, 1, 0);
}

// ---- Rectangles

/// The corners in the order that a loop visits them.
enum { TOP_LEFT, BOTTOM_LEFT, BOTTOM_RIGHT, TOP_RIGHT, CORNER_COUNT };

/// Shrinks all the radii alike until neighbours do not overlap, as CSS Backgrounds 3 does (4.5).
static void fit_radii(float radii[CORNER_COUNT], Box box)
{
    float factor = 1;
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        float side = corner % 2 ? box.right - box.left : box.bottom - box.top;
        float both = radii[corner] + radii[(corner + 1) % CORNER_COUNT];
        if (both > side)
            factor = fminf(factor, side / both);
    }
    for (int corner = 0; corner < CORNER_COUNT; corner++)
        radii[corner] *= factor;
}

static void trace_rounded_box(Loop* loop, Box box, const float radii[CORNER_COUNT],
                              const uint32_t steps[CORNER_COUNT])
{
    // Which way each corner faces, and where its arc starts as seen from its centre.
    static const Point facing[CORNER_COUNT] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}};
    static const Point start[CORNER_COUNT] = {{0, -1}, {-1, 0}, {0, 1}, {1, 0}};
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        float radius = radii[corner];
        Point center = {facing[corner].x < 0 ? box.left + radius : box.right - radius,
                        facing[corner].y < 0 ? box.top + radius : box.bottom - radius};
        add_arc(loop, center, start[corner].x * radius, start[corner].y * radius,
                pi / 2 / MAX(steps[corner], 1), steps[corner] + 1);
    }
}

static void draw_rounded_box(Box box, float radii[CORNER_COUNT], float thickness,
                             const char* function)
{
    if (box.right <= box.left || box.bottom <= box.top || thickness <= 0)
        return;

    uint32_t steps[CORNER_COUNT];
    for (int corner = 0; corner < CORNER_COUNT; corner++)
        radii[corner] = fmaxf(radii[corner], 0);
    fit_radii(radii, box);
    for (int corner = 0; corner < CORNER_COUNT; corner++)
        steps[corner] = radii[corner] > 0 ? corner_steps(radii[corner]) : 0;
    begin_shape(box, function);
    trace_rounded_box(&shape.outer, box, radii, steps);

    Box hole = {box.left + thickness, box.top + thickness, box.right - thickness,
                box.bottom - thickness};
    if (hole.left < hole.right && hole.top < hole.bottom) {
        for (int corner = 0; corner < CORNER_COUNT; corner++)
            radii[corner] = fmaxf(radii[corner] - thickness, 0);
        fit_radii(radii, hole);
        trace_rounded_box(&shape.inner, hole, radii, steps);
    }
    draw_shape();
}

/// A negative size extends to the left or upwards.
static Box box_from_size(float x, float y, float w, float h)
{
    return (Box){MIN(x, x + w), MIN(y, y + h), MAX(x, x + w), MAX(y, y + h)};
}

void natiny_render_rectangle(float x, float y, float w, float h)
{
    if (!batch_check_finite(x + y + w + h, __func__))
        return;
    GpuVertex* quad = batch_reserve_area((GpuBinding){0}, 1, fabsf(w * h), __func__);
    if (quad)
        batch_put_box(quad, box_from_size(x, y, w, h), (Box){0, 0, 1, 1});
}

void natiny_render_rectangle_outline(float x, float y, float w, float h, float thickness)
{
    if (batch_check_finite(x + y + w + h + thickness, __func__))
        draw_rounded_box(box_from_size(x, y, w, h), (float[CORNER_COUNT]){0}, thickness, __func__);
}

void natiny_render_rounded_rectangle(float x, float y, float w, float h, float radius_tl,
                                     float radius_tr, float radius_br, float radius_bl)
{
    if (batch_check_finite(x + y + w + h + radius_tl + radius_tr + radius_br + radius_bl, __func__))
        draw_rounded_box((Box){x, y, x + w, y + h},
                         (float[]){radius_tl, radius_bl, radius_br, radius_tr}, INFINITY, __func__);
}

void natiny_render_rounded_rectangle_outline(float x, float y, float w, float h, float radius_tl,
                                             float radius_tr, float radius_br, float radius_bl,
                                             float thickness)
{
    if (batch_check_finite(
            x + y + w + h + radius_tl + radius_tr + radius_br + radius_bl + thickness, __func__))
        draw_rounded_box((Box){x, y, x + w, y + h},
                         (float[]){radius_tl, radius_bl, radius_br, radius_tr}, thickness,
                         __func__);
}
