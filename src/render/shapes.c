// Rectangles, circles, regular polygons, triangles and lines, filled and outlined.
//
// Every closed shape is convex. It is traced as a loop of points, anticlockwise on screen, and then
// filled as a fan, or outlined by joining it to a second loop inside it. No pixel is covered twice.
#include "natiny/render.h"

#include "render/batch.h"
#include "render/figure.h"

/// Adds the outer loop again, shrunk towards the centre of its inscribed circle. Every side touches
/// that circle, so every side moves in by the same distance.
static void inset_towards(Point center, float inradius, float thickness)
{
    if (thickness >= inradius)
        return;
    float kept = 1 - thickness / inradius;
    for (uint32_t i = 0; i < figure.outer.count; i++) {
        Point point = figure.outer.items[i];
        figure_add(&figure.inner, center.x + (point.x - center.x) * kept,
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
    sides = MIN(sides, 4 * FIGURE_MOST_CORNER_STEPS); // With more, it is as round as a circle is.

    double angle = fmod(degrees, 360) * FULL_TURN / 360;
    figure_begin(box_around(center, (Point){radius, radius}), MIN(thickness, 2 * radius), function);
    figure_add_arc(&figure.outer, center, radius * cos(angle), radius * sin(angle),
                   FULL_TURN / sides, sides);
    if (thickness < radius)
        inset_towards(center, radius * (float)cos(FULL_TURN / 2 / sides), thickness);
    figure_draw_closed();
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
        draw_polygon((Point){cx, cy}, 4 * figure_corner_steps(radius), radius, 0, INFINITY,
                     __func__);
}

void natiny_render_circle_outline(float cx, float cy, float radius, float thickness)
{
    if (batch_check_finite(cx + cy + radius + thickness, __func__) && radius > 0)
        draw_polygon((Point){cx, cy}, 4 * figure_corner_steps(radius), radius, 0, thickness,
                     __func__);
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

    float longest = fmaxf(distance(a, b), fmaxf(distance(b, c), distance(c, a)));
    figure_begin((Box){0}, MIN(thickness, twice_area / longest), function);
    figure_add(&figure.outer, a.x, a.y);
    figure_add(&figure.outer, b.x, b.y);
    figure_add(&figure.outer, c.x, c.y);
    figure_fit_bounds();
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
    figure_draw_closed();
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

/// `side` leads from the line's middle to its right edge.
static void draw_styled_line(Point a, Point b, Point side, const char* function)
{
    figure_begin((Box){0}, 2 * point_length(side), function);
    figure_add(&figure.outer, a.x - side.x, a.y - side.y);
    figure_add(&figure.outer, a.x + side.x, a.y + side.y);
    figure_add(&figure.outer, b.x + side.x, b.y + side.y);
    figure_add(&figure.outer, b.x - side.x, b.y - side.y);
    figure_fit_bounds();
    figure_draw_fan();
}

void natiny_render_line(float x0, float y0, float x1, float y1, float thickness)
{
    float length = hypotf(x1 - x0, y1 - y0);
    if (!batch_check_finite(x0 + y0 + x1 + y1 + length + thickness, __func__) || length == 0 ||
        thickness <= 0)
        return;
    Point side = {(y0 - y1) / length * thickness / 2, (x1 - x0) / length * thickness / 2};
    if (figure_style.smooth || figure_style.shaded) {
        draw_styled_line((Point){x0, y0}, (Point){x1, y1}, side, __func__);
        return;
    }
    GpuVertex* quad = batch_reserve((GpuBinding){0}, 1, __func__);
    if (!quad)
        return;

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

static void trace_rounded_box(Chain* loop, Box box, const float radii[CORNER_COUNT],
                              const uint32_t steps[CORNER_COUNT])
{
    // Which way each corner faces, and where its arc starts as seen from its centre.
    static const Point facing[CORNER_COUNT] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}};
    static const Point start[CORNER_COUNT] = {{0, -1}, {-1, 0}, {0, 1}, {1, 0}};
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        float radius = radii[corner];
        Point center = {facing[corner].x < 0 ? box.left + radius : box.right - radius,
                        facing[corner].y < 0 ? box.top + radius : box.bottom - radius};
        figure_add_arc(loop, center, start[corner].x * radius, start[corner].y * radius,
                       FULL_TURN / 4 / MAX(steps[corner], 1), steps[corner] + 1);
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
        steps[corner] = radii[corner] > 0 ? figure_corner_steps(radii[corner]) : 0;
    figure_begin(box, MIN(thickness, MIN(box.right - box.left, box.bottom - box.top)), function);
    trace_rounded_box(&figure.outer, box, radii, steps);

    Box hole = {box.left + thickness, box.top + thickness, box.right - thickness,
                box.bottom - thickness};
    if (hole.left < hole.right && hole.top < hole.bottom) {
        for (int corner = 0; corner < CORNER_COUNT; corner++)
            radii[corner] = fmaxf(radii[corner] - thickness, 0);
        fit_radii(radii, hole);
        trace_rounded_box(&figure.inner, hole, radii, steps);
    }
    figure_draw_closed();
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
    if (UNLIKELY(figure_style.smooth || figure_style.shaded)) {
        draw_rounded_box(box_from_size(x, y, w, h), (float[CORNER_COUNT]){0}, INFINITY, __func__);
        return;
    }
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
