// From chains of points to quads.
//
// A smooth edge is a strip one pixel wide, centred on the true edge, across which alpha falls to 0.
// For a straight edge that is close to the share of each pixel that the shape covers.
#include "render/figure.h"

#include "base/log.h"
#include "natiny/render.h"
#include "render/batch.h"
#include "render/ears.h"
#include "render/target.h"

#include <string.h>

enum { MOST_CHAIN_POINTS = 1 << 20 };

/// How far a chord may fall inside its arc, in pixels. At a tenth, few pixel centres lie between.
static const float curve_tolerance = 0.1F;

FigureStyle figure_style;
Figure figure;

/// A point of the figure, ready to be drawn.
typedef struct {
    Point place; ///< Transformed; with smooth edges, moved to where the fade starts.
    Point faded; ///< Where the fade ends.
    float u, v;
    uint32_t color;
} Corner;

static struct {
    ARRAY(Corner) corners; ///< The outer chain, then the inner one backwards.
    ARRAY(EarLink) links;
    float area; ///< Of the bounds, until the first quad has been reserved.
    bool stopped;
} work;

// ---- Tracing

void figure_begin(Box bounds, float breadth, const char* function)
{
    figure.outer.count = figure.inner.count = 0;
    figure.bounds = bounds;
    figure.breadth = breadth;
    figure.too_large = false;
    figure.function = function;
}

void figure_fit_bounds(void)
{
    figure.bounds = (Box){INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < figure.outer.count; i++)
        figure.bounds = box_include(figure.bounds, figure.outer.items[i]);
    for (size_t i = 0; i < figure.inner.count; i++)
        figure.bounds = box_include(figure.bounds, figure.inner.items[i]);
}

void figure_add(Chain* chain, float x, float y)
{
    figure.too_large =
        figure.too_large || chain->count == MOST_CHAIN_POINTS || !array_push(chain, (Point){x, y});
}

void figure_add_arc(Chain* chain, Point center, double x, double y, double step, uint32_t count)
{
    double cosine = cos(step);
    double sine = sin(step);
    for (uint32_t i = 0; i < count; i++) {
        figure_add(chain, (float)(center.x + x), (float)(center.y + y));
        double turned_x = x * cosine + y * sine;
        y = y * cosine - x * sine;
        x = turned_x;
    }
}

uint32_t figure_corner_steps(float radius)
{
    // A chord over an angle a falls r a^2 / 8 inside its arc.
    float angle = sqrtf(8 * curve_tolerance / (radius * target_get_scale() * batch_get_zoom()));
    return (uint32_t)CLAMP(ceilf((float)FULL_TURN / 4 / angle), 2, FIGURE_MOST_CORNER_STEPS);
}

// ---- Colours

uint32_t figure_tint(NatinyColor color)
{
    const float channels[] = {color.r, color.g, color.b, color.a};
    uint8_t bytes[4];
    memcpy(bytes, &batch_cursor.color, sizeof bytes);
    for (size_t i = 0; i < 4; i++)
        bytes[i] = unit_to_byte(channels[i] * (float)bytes[i] / 255);
    uint32_t tinted;
    memcpy(&tinted, bytes, sizeof tinted);
    return tinted;
}

/// Scales a vertex colour's alpha, which is its top byte on every system that we run on.
static uint32_t fade(uint32_t color, float kept)
{
    return (color & 0xFFFFFF) | (uint32_t)((float)(color >> 24) * kept + 0.5F) << 24;
}

/// Spreads the gradient from the corner that lies furthest back to the one furthest on.
static void shade(Corner* corners, size_t count)
{
    float least = INFINITY;
    float most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        float along = point_dot(corners[i].place, figure_style.direction);
        least = MIN(least, along);
        most = MAX(most, along);
    }
    NatinyColor a = figure_style.from;
    NatinyColor b = figure_style.to;
    for (size_t i = 0; i < count; i++) {
        float t = (point_dot(corners[i].place, figure_style.direction) - least) / (most - least);
        corners[i].color = figure_tint((NatinyColor){a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t,
                                                     a.b + (b.b - a.b) * t, a.a + (b.a - a.a) * t});
    }
}

/// Makes the corners. False if the figure cannot be drawn.
static bool prepare(void)
{
    size_t outer = figure.outer.count;
    size_t count = outer + figure.inner.count;
    work.corners.count = 0;
    if (figure.too_large || !array_reserve(&work.corners, count))
        return log_error(figure.function, "out of memory, or the shape needs over %d points",
                         MOST_CHAIN_POINTS);

    Box bounds = figure.bounds;
    Point size = {bounds.right - bounds.left, bounds.bottom - bounds.top};
    Point per_unit = {1 / size.x, 1 / size.y};
    Corner* corners = work.corners.items;
    for (size_t i = 0; i < count; i++) {
        Point point = i < outer ? figure.outer.items[i] : figure.inner.items[count - 1 - i];
        corners[i] =
            (Corner){point, .u = (point.x - bounds.left) * per_unit.x,
                     .v = (point.y - bounds.top) * per_unit.y, .color = batch_cursor.color};
    }
    if (figure_style.shaded)
        shade(corners, count);
    for (size_t i = 0; i < count && batch_cursor.transformed; i++)
        corners[i].place =
            transform_point(&batch_cursor.transform, corners[i].place.x, corners[i].place.y);

    work.corners.count = count;
    work.area = figure.inner.count ? 0 : size.x * size.y;
    work.stopped = false;
    return count > 0;
}

// ---- Quads

static inline GpuVertex* reserve(void)
{
    GpuVertex* quad =
        work.stopped ? NULL : batch_reserve_area((GpuBinding){0}, 1, work.area, figure.function);
    work.area = 0;
    work.stopped = !quad;
    if (figure_style.smooth || figure_style.shaded)
        batch_note_shaded();
    return quad;
}

static inline GpuVertex vertex_of(const Corner* corner, Point place, uint32_t color)
{
    return (GpuVertex){place.x, place.y, batch_cursor.slot, corner->u, corner->v, color};
}

static inline void put_quad(size_t a, size_t b, size_t c, size_t d)
{
    const size_t indices[] = {a, b, c, d};
    GpuVertex* quad = reserve();
    for (size_t i = 0; quad && i < 4; i++) {
        const Corner* corner = &work.corners.items[indices[i]];
        quad[i] = vertex_of(corner, corner->place, corner->color);
    }
}

static void put_triangle(uint32_t a, uint32_t b, uint32_t c)
{
    put_quad(a, b, c, c);
}

// ---- Smooth edges

/// Positive for a ring that goes clockwise on screen.
static double twice_area(const Corner* ring, size_t count)
{
    double sum = 0;
    for (size_t i = 1; i + 1 < count; i++)
        sum += point_cross(point_subtract(ring[i].place, ring[0].place),
                           point_subtract(ring[i + 1].place, ring[0].place));
    return sum;
}

/// Returns the unit normal of a ring's side, or zeros if the side has no length to speak of.
static Point side_normal(const Corner* ring, size_t count, size_t side)
{
    size_t from = side < count ? side : side - count;
    Point step = point_subtract(ring[from + 1 < count ? from + 1 : 0].place, ring[from].place);
    float length = point_length(step);
    return length > 1e-3F ? (Point){step.y / length, -step.x / length} : (Point){0};
}

static bool is_zero(Point point)
{
    return point.x == 0 && point.y == 0;
}

/// Stores in each corner's `faded` the step that moves both of its sides out by 1.
static void find_mitres(Corner* ring, size_t count)
{
    Point before = {0};
    for (size_t side = count; side-- > 0 && is_zero(before);)
        before = side_normal(ring, count, side);

    for (size_t first = 0, last = 0; first < count; first = ++last) {
        // Corners at one place move together.
        Point after = side_normal(ring, count, last);
        while (is_zero(after) && last + 1 < first + count)
            after = side_normal(ring, count, ++last);

        const float sharpest = 1.0F / 8; // No step is longer than 4.
        float scale = 1 / MAX(1 + point_dot(before, after), sharpest);
        for (size_t i = first; i <= last && i < count; i++)
            ring[i].faded = (Point){(before.x + after.x) * scale, (before.y + after.y) * scale};
        before = after;
    }
}

/// Moves a ring in to where the fade starts, and draws the fade. `outward` is 1 or -1.
static void feather_ring(Corner* ring, size_t count, float outward)
{
    float pixel = outward / target_get_scale();
    float breadth =
        CLAMP(figure.breadth * target_get_scale() * sqrtf(batch_cursor.area_scale), 0, 1);
    find_mitres(ring, count);
    for (size_t i = 0; i < count; i++) {
        Point step = {ring[i].faded.x * pixel, ring[i].faded.y * pixel};
        ring[i].place = point_advance(ring[i].place, step, -breadth / 2);
        ring[i].faded = point_advance(ring[i].place, step, 1);
        ring[i].color = fade(ring[i].color, breadth);
    }
    for (size_t i = 0; i < count; i++) {
        const Corner* a = &ring[i];
        const Corner* b = &ring[i + 1 < count ? i + 1 : 0];
        GpuVertex* quad = reserve();
        if (!quad)
            return;
        quad[0] = vertex_of(a, a->faded, fade(a->color, 0));
        quad[1] = vertex_of(b, b->faded, fade(b->color, 0));
        quad[2] = vertex_of(b, b->place, b->color);
        quad[3] = vertex_of(a, a->place, a->color);
    }
}

/// Smooths the edges, if that is on. The corners from `second` on are a ring of their own.
static void feather(size_t second)
{
    if (!figure_style.smooth)
        return;
    Corner* corners = work.corners.items;
    size_t rest = work.corners.count - second;
    float outward = twice_area(corners, second) + twice_area(corners + second, rest) > 0 ? 1 : -1;
    feather_ring(corners, second, outward);
    feather_ring(corners + second, rest, outward);
}

// ---- Filling

void figure_draw_fan(void)
{
    if (!prepare())
        return;
    size_t count = work.corners.count;
    feather(count);
    for (size_t i = 1; i + 1 < count; i += 2) // Two triangles at a time; the last may be alone.
        put_quad(0, i, i + 1, MIN(i + 2, count - 1));
}

void figure_draw_polygon(void)
{
    figure.too_large = figure.too_large || !array_reserve(&work.links, figure.outer.count);
    if (!prepare())
        return;
    feather(work.corners.count);
    ears_clip(figure.outer.items, (uint32_t)figure.outer.count, work.links.items, put_triangle);
}

void figure_draw_band(bool closed)
{
    if (!prepare())
        return;
    size_t count = figure.outer.count;
    size_t last = work.corners.count - 1;
    feather(closed ? count : last + 1);
    for (size_t i = 0; i + !closed < count; i++) {
        size_t next = i + 1 < count ? i + 1 : 0;
        put_quad(i, next, last - next, last - i);
    }
}

void figure_draw_closed(void)
{
    if (figure.inner.count)
        figure_draw_band(true);
    else
        figure_draw_fan();
}

void figure_free(void)
{
    array_free(&figure.outer);
    array_free(&figure.inner);
    array_free(&work.corners);
    array_free(&work.links);
}

// ---- The public functions

void natiny_render_set_smooth(bool smooth)
{
    figure_style.smooth = smooth;
}

void natiny_render_gradient_begin(NatinyColor from, NatinyColor to, float direction)
{
    float sum = from.r + from.g + from.b + from.a + to.r + to.g + to.b + to.a + direction;
    if (batch_check_finite(sum, __func__))
        figure_style = (FigureStyle){figure_style.smooth, true, from, to,
                                     transform_from_turn(direction, (Point){0}).x};
}

void natiny_render_gradient_end(void)
{
    figure_style.shaded = false;
}
