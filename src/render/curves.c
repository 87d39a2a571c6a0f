// Ellipses, arcs and slices of circles.
#include "natiny/render.h"

#include "render/batch.h"
#include "render/figure.h"

/// A filled ellipse is an outline of infinite thickness.
static void draw_ellipse(Point center, Point radii, float thickness, const char* function)
{
    float least = MIN(radii.x, radii.y);
    if (least <= 0 || thickness <= 0)
        return;

    uint32_t count = 4 * figure_corner_steps(MAX(radii.x, radii.y));
    figure_begin(box_around(center, radii), MIN(thickness, 2 * least), function);
    for (uint32_t i = 0; i < count; i++) {
        Point way = transform_from_turn(-360.0F * (float)i / (float)count, center).x;
        Point point = {center.x + way.x * radii.x, center.y + way.y * radii.y};
        figure_add(&figure.outer, point.x, point.y);
        if (thickness >= least)
            continue;

        // The hole's edge lies along the normal, but no further than the long axis, where it meets
        // the edge that comes from the other side.
        Point normal = {way.x * least / radii.x, way.y * least / radii.y};
        point = point_advance(point, normal, -MIN(thickness / point_length(normal), least));
        figure_add(&figure.inner, point.x, point.y);
    }
    figure_draw_closed();
}

void natiny_render_ellipse(float cx, float cy, float radius_x, float radius_y)
{
    if (batch_check_finite(cx + cy + radius_x + radius_y, __func__))
        draw_ellipse((Point){cx, cy}, (Point){radius_x, radius_y}, INFINITY, __func__);
}

void natiny_render_ellipse_outline(float cx, float cy, float radius_x, float radius_y,
                                   float thickness)
{
    if (batch_check_finite(cx + cy + radius_x + radius_y + thickness, __func__))
        draw_ellipse((Point){cx, cy}, (Point){radius_x, radius_y}, thickness, __func__);
}

/// A slice is an arc of infinite thickness.
static void draw_arc(Point center, float radius, float from, float to, float thickness,
                     const char* function)
{
    double sweep = fabs((double)to - from);
    if (sweep >= 360)
        draw_ellipse(center, (Point){radius, radius}, thickness, function);
    if (sweep >= 360 || sweep == 0 || radius <= 0 || thickness <= 0)
        return;

    uint32_t steps = (uint32_t)ceil(figure_corner_steps(radius) * sweep / 90);
    double step = sweep / 360 * FULL_TURN / steps;
    Point way = transform_from_turn(MAX(from, to), center).x; // Chains go anticlockwise.
    float hole = radius - thickness;
    figure_begin(box_around(center, (Point){radius, radius}), MIN(thickness, radius), function);
    if (hole <= 0)
        figure_add(&figure.outer, center.x, center.y);
    figure_add_arc(&figure.outer, center, way.x * radius, way.y * radius, step, steps + 1);
    if (hole <= 0) {
        figure_draw_fan();
        return;
    }
    figure_add_arc(&figure.inner, center, way.x * hole, way.y * hole, step, steps + 1);
    figure_draw_band(false);
}

void natiny_render_arc(float cx, float cy, float radius, float from, float to, float thickness)
{
    if (batch_check_finite(cx + cy + radius + from + to + thickness, __func__))
        draw_arc((Point){cx, cy}, radius, from, to, thickness, __func__);
}

void natiny_render_pie(float cx, float cy, float radius, float from, float to)
{
    if (batch_check_finite(cx + cy + radius + from + to, __func__))
        draw_arc((Point){cx, cy}, radius, from, to, INFINITY, __func__);
}

void natiny_render_circle_gradient(float cx, float cy, float radius, NatinyColor inner,
                                   NatinyColor outer)
{
    float channels = inner.r + inner.g + inner.b + inner.a + outer.r + outer.g + outer.b + outer.a;
    if (!batch_check_finite(cx + cy + radius + channels, __func__) || radius <= 0)
        return;
    uint32_t quads = 2 * figure_corner_steps(radius);
    GpuVertex* quad = batch_reserve_area((GpuBinding){0}, quads, 4 * radius * radius, __func__);
    if (!quad)
        return;

    batch_note_shaded();
    GpuVertex middle = batch_vertex(cx, cy, 0.5F, 0.5F);
    middle.color = figure_tint(inner);
    uint32_t rim_color = figure_tint(outer);
    for (uint32_t i = 0; i < quads; i++, quad += 4) {
        quad[0] = middle;
        for (uint32_t k = 0; k < 3; k++) {
            Point way =
                transform_from_turn(-180.0F * (float)(2 * i + k) / (float)quads, (Point){0}).x;
            GpuVertex rim = batch_vertex(cx + way.x * radius, cy + way.y * radius, (1 + way.x) / 2,
                                         (1 + way.y) / 2);
            rim.color = rim_color;
            quad[1 + k] = rim;
        }
    }
}
