// Shapes from a game's own points: joined lines, polygons, and raw triangles.
//
// A line is traced as its two sides. At a bend, the side on the inside has one point, where its two
// parts cross, and the other goes round; so no pixel is covered twice unless the line is too thick
// for its bends. Joins and caps are those of SVG 1.1, section 11.4.
#include "natiny/render.h"

#include "assets/texture.h"
#include "base/log.h"
#include "render/batch.h"
#include "render/figure.h"

enum {
    MOST_POLYGON_POINTS = 8192, ///< Filling takes time in proportion to the square of this.
    JOIN_BITS = NATINY_JOIN_BEVEL | NATINY_JOIN_ROUND,
    CAP_BITS = NATINY_CAP_SQUARE | NATINY_CAP_ROUND,
};

/// A mitre that would be longer than this many times the thickness is cut off. It is SVG's default.
static const float mitre_limit = 4;

/// One straight part of a line.
typedef struct {
    Point way; ///< A unit vector.
    float length;
} Leg;

typedef struct {
    uint32_t style;
    float reach[2]; ///< From the points to the outer chain and to the inner one, along `right_of`.
    float eaten[2]; ///< How much of the current leg the last bend took, on each of those sides.
    uint32_t steps; ///< In a quarter of a round join or cap.
    bool keep_inside; ///< Whether to thin the line where it would otherwise overlap.
} Pen;

/// On screen, for someone who goes that way.
static Point right_of(Point way)
{
    return (Point){-way.y, way.x};
}

static Point point_at(const NatinyVec2* points, uint32_t index)
{
    return (Point){points[index].x, points[index].y};
}

static Leg leg_between(Point from, Point to)
{
    Point step = point_subtract(to, from);
    float length = point_length(step);
    return (Leg){{step.x / length, step.y / length}, length};
}

static void add_pair(Point on_outer, Point on_inner)
{
    figure_add(&figure.outer, on_outer.x, on_outer.y);
    figure_add(&figure.inner, on_inner.x, on_inner.y);
}

/// Adds a point to the side that is inside a bend, and one to the other.
static void add_at_bend(int inside, Point within, Point without)
{
    add_pair(inside ? without : within, inside ? within : without);
}

// ---- Joins and caps

static void trace_join(Pen* pen, Point at, Leg in, Leg out)
{
    Point before = right_of(in.way);
    Point after = right_of(out.way);
    float sine = point_cross(in.way, out.way);
    float cosine = point_dot(in.way, out.way);
    float sharpness = MAX(1 + cosine, 1e-6F);
    Point mitre = {(before.x + after.x) / sharpness, (before.y + after.y) / sharpness};
    int inside = (sine > 0) == (pen->reach[1] > pen->reach[0]);
    float near = pen->reach[inside];
    float far = pen->reach[!inside];

    float eaten = fabsf(near) * sqrtf(MAX(1 - cosine, 0) / sharpness);
    float room = MIN(in.length - pen->eaten[inside], out.length);
    bool overlaps = eaten > room && !pen->keep_inside;
    float kept = overlaps ? 0 : eaten > room ? room / eaten : 1;
    Point within = point_advance(at, mitre, near * kept);
    pen->eaten[inside] = eaten * kept;
    pen->eaten[!inside] = 0;

    uint32_t join = pen->style & JOIN_BITS;
    bool pointed = join == NATINY_JOIN_MITER && sharpness * mitre_limit * mitre_limit >= 2;
    if (overlaps)
        add_at_bend(inside, point_advance(at, before, near), point_advance(at, before, far));
    if (!pointed || overlaps)
        add_at_bend(inside, within, point_advance(at, before, far));
    if (pointed)
        add_at_bend(inside, within, point_advance(at, mitre, far));
    if (join == NATINY_JOIN_ROUND) {
        float degrees = fabsf(arctangent_degrees(sine, cosine)) * (sine > 0 ? 1 : -1);
        uint32_t steps = (uint32_t)ceilf(fabsf(degrees) / 90 * (float)pen->steps);
        for (uint32_t i = 1; i < steps; i++) {
            Transform2D turn = transform_from_turn(degrees * (float)i / (float)steps, at);
            add_at_bend(inside, within, transform_point(&turn, before.x * far, before.y * far));
        }
    }
    if (!pointed || overlaps)
        add_at_bend(inside, within, point_advance(at, after, far));
    if (overlaps)
        add_at_bend(inside, point_advance(at, after, near), point_advance(at, after, far));
}

/// `end` is -1 at the start of the line and 1 at its end.
static void trace_cap(const Pen* pen, Point at, Point way, float end)
{
    uint32_t cap = pen->style & CAP_BITS;
    uint32_t steps = cap == NATINY_CAP_ROUND ? pen->steps : 0;
    float radius = pen->reach[0];
    for (uint32_t i = 0; i <= steps; i++) {
        float share = steps ? (float)(end > 0 ? i : steps - i) / (float)steps : 0;
        Point turn = transform_from_turn(90 * share, at).x;
        float beyond = cap == NATINY_CAP_SQUARE ? 1 : turn.y;
        Point middle = point_advance(at, way, end * radius * beyond);
        add_pair(point_advance(middle, right_of(way), radius * turn.x),
                 point_advance(middle, right_of(way), -radius * turn.x));
    }
}

// ---- Lines

static bool same_point(NatinyVec2 a, NatinyVec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static void draw_stroke(Pen pen, const NatinyVec2* points, uint32_t count, const char* function)
{
    while (pen.style & NATINY_LINE_CLOSED && count > 1 && same_point(points[count - 1], points[0]))
        count--;
    bool closed = pen.style & NATINY_LINE_CLOSED && count > 2;
    figure_begin((Box){0}, fabsf(pen.reach[0] - pen.reach[1]), function);

    // A line of no length has a direction all the same, for its caps.
    Point at = point_at(points, 0);
    Leg leg = closed ? leg_between(point_at(points, count - 1), at) : (Leg){{1, 0}};
    for (uint32_t i = 1; i < count + closed && !figure.too_large; i++) {
        if (same_point(points[i % count], points[i - 1]))
            continue;
        Leg next = leg_between(at, point_at(points, i % count));
        if (leg.length > 0)
            trace_join(&pen, at, leg, next);
        else
            trace_cap(&pen, at, next.way, -1);
        at = point_at(points, i % count);
        leg = next;
    }
    if (leg.length == 0)
        trace_cap(&pen, at, leg.way, -1);
    if (!closed)
        trace_cap(&pen, at, leg.way, 1);
    figure_fit_bounds();
    figure_draw_band(closed);
}

/// False if there is nothing to draw, having logged if that is a mistake.
static bool check_points(const NatinyVec2* points, uint32_t count, float thickness,
                         const char* function)
{
    if (count > 0 && !points)
        return log_error(function, "the points are NULL");
    for (uint32_t i = 0; i < count; i++) // Times 4, so that distances between them are finite too.
        if (!batch_check_finite(4 * (fabsf(points[i].x) + fabsf(points[i].y)), function))
            return false;
    return batch_check_finite(thickness, function) && count > 0 && thickness > 0;
}

void natiny_render_polyline(const NatinyVec2* points, uint32_t count, float thickness,
                            uint32_t style)
{
    if (style > (JOIN_BITS | CAP_BITS | NATINY_LINE_CLOSED) || (style & JOIN_BITS) == JOIN_BITS ||
        (style & CAP_BITS) == CAP_BITS) {
        log_error(__func__,
                  "the style %u is not one NATINY_JOIN_*, one NATINY_CAP_* and perhaps "
                  "NATINY_LINE_CLOSED",
                  style);
        return;
    }
    float radius = thickness / 2;
    if (check_points(points, count, thickness, __func__))
        draw_stroke((Pen){style, {radius, -radius}, .steps = figure_corner_steps(radius)}, points,
                    count, __func__);
}

// ---- Polygons

void natiny_render_polygon(const NatinyVec2* points, uint32_t count)
{
    if (count > MOST_POLYGON_POINTS) {
        log_error(__func__, "the polygon has %u points; the most is %d", count,
                  MOST_POLYGON_POINTS);
        return;
    }
    if (!check_points(points, count, 1, __func__) || count < 3)
        return;

    figure_begin((Box){0}, INFINITY, __func__);
    for (uint32_t i = 0; i < count; i++)
        if (!same_point(points[i], points[(i + 1) % count]))
            figure_add(&figure.outer, points[i].x, points[i].y);
    figure_fit_bounds();
    figure_draw_polygon();
}

void natiny_render_polygon_outline(const NatinyVec2* points, uint32_t count, float thickness)
{
    if (!check_points(points, count, thickness, __func__))
        return;
    double clockwise = 0;
    for (uint32_t i = 1; i + 1 < count; i++)
        clockwise += point_cross(point_subtract(point_at(points, i), point_at(points, 0)),
                                 point_subtract(point_at(points, i + 1), point_at(points, 0)));
    if (clockwise == 0)
        return;
    Pen pen = {
        NATINY_LINE_CLOSED, {0, clockwise > 0 ? thickness : -thickness}, .keep_inside = true};
    draw_stroke(pen, points, count, __func__);
}

// ---- Raw triangles

static bool check_triangles(const NatinyVertex2D* vertices, uint32_t vertex_count,
                            const uint32_t* indices, uint32_t corners, const char* function)
{
    if (vertex_count > 0 && !vertices)
        return log_error(function, "the vertices are NULL");
    if (corners % 3 != 0)
        return log_error(function, "there are %u %s, which is not a multiple of 3", corners,
                         indices ? "indices" : "vertices");
    for (uint32_t i = 0; indices && i < corners; i++)
        if (indices[i] >= vertex_count)
            return log_error(function, "an index names none of the %u vertices", vertex_count);

    for (uint32_t i = 0; i < vertex_count; i++) {
        NatinyVertex2D v = vertices[i];
        if (!batch_check_finite(v.x + v.y + v.u + v.v + v.r + v.g + v.b + v.a, function))
            return false;
    }
    return true;
}

void natiny_render_triangles(NatinyTexture handle, const NatinyVertex2D* vertices,
                             uint32_t vertex_count, const uint32_t* indices, uint32_t index_count)
{
    const Texture* texture = handle ? texture_get(handle, __func__, 1) : NULL;
    uint32_t corners = indices ? index_count : vertex_count;
    if ((handle && !texture) ||
        !check_triangles(vertices, vertex_count, indices, corners, __func__))
        return;

    for (uint32_t first = 0; first < corners; first += 3) {
        GpuVertex* quad = batch_reserve(texture ? texture->binding : (GpuBinding){0}, 1, __func__);
        if (!quad)
            return;
        batch_note_shaded();
        for (uint32_t i = 0; i < 4; i++) {
            uint32_t corner = first + MIN(i, 2);
            const NatinyVertex2D* given = &vertices[indices ? indices[corner] : corner];
            GpuVertex vertex = batch_vertex(given->x, given->y, given->u, given->v);
            vertex.color = figure_tint((NatinyColor){given->r, given->g, given->b, given->a});
            quad[i] = vertex;
        }
    }
}
