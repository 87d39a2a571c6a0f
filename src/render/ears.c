// Ear clipping, after G. H. Meisters, "Polygons Have Ears" (1975). Cutting an ear off changes only
// whether its two neighbours are ears, so stepping back after each cut keeps the work quadratic.
#include "render/ears.h"

typedef struct {
    const Point* points;
    const EarLink* links;
    double winding; ///< Has the sign of the turn at a convex corner.
} Polygon;

static double turn(Point a, Point b, Point c)
{
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static bool same(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

static bool is_ear(const Polygon* polygon, uint32_t tip)
{
    EarLink link = polygon->links[tip];
    Point a = polygon->points[link.before];
    Point b = polygon->points[tip];
    Point c = polygon->points[link.after];
    double side = polygon->winding;
    double bend = turn(a, b, c) * side;
    if (bend <= 0)
        return bend == 0; // A flat one takes nothing away.

    for (uint32_t i = polygon->links[link.after].after; i != link.before;
         i = polygon->links[i].after) {
        Point p = polygon->points[i];
        // A point may be visited twice, by a cut that leads to a hole and back.
        if (turn(c, a, p) * side >= 0 && turn(a, b, p) * side >= 0 && turn(b, c, p) * side >= 0 &&
            !same(p, a) && !same(p, b) && !same(p, c))
            return false;
    }
    return true;
}

void ears_clip(const Point* points, uint32_t count, EarLink* links,
               void (*emit)(uint32_t a, uint32_t b, uint32_t c))
{
    Polygon polygon = {points, links};
    for (uint32_t i = 0; i < count; i++) {
        links[i] = (EarLink){(i + count - 1) % count, (i + 1) % count};
        polygon.winding += turn(points[0], points[i], points[links[i].after]);
    }

    // A polygon whose sides do not cross needs a few tries for each corner. Past many, the rest is
    // cut anyhow.
    uint32_t tries = 16 * count;
    for (uint32_t tip = 0; count >= 3;) {
        EarLink link = links[tip];
        if (tries > 0 && !is_ear(&polygon, tip)) {
            tries--;
            tip = link.after;
            continue;
        }
        emit(link.before, tip, link.after);
        links[link.before].after = link.after;
        links[link.after].before = link.before;
        tip = link.before;
        count--;
    }
}
