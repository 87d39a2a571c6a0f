// Move-and-slide: sweeps a box to the first face that it meets (the slab test of Kay and Kajiya,
// 1986), and sweeps what is left of the move along that face.
#include "natiny/slide.h"

#include "base/log.h"
#include "kit/tilemap.h"

#include <float.h>
#include <math.h>

enum { X, Y, NO_AXIS };
enum { MOST_PUSHES = 4 };

/// No coordinate may be larger.
static const float largest = 1e9F;

typedef struct {
    double low[2], high[2];
    bool one_way;
    int index; ///< Among the boxes, or -1.
} Solid;

typedef struct Mover Mover;
typedef void (*Test)(Mover* mover, const Solid* solid);

struct Mover {
    const NatinySlideBox* box;
    const Tilemap* map;
    const NatinySlideBox* boxes;
    uint32_t count;

    double at[2], size[2];
    double step[2]; ///< What is left of the move.
    double skin[2]; ///< An overlap up to this is a touch: a float cannot rest exactly on a face.
    int normal[2], met[2];

    // The search that is under way, and the best that it has found.
    Test test;
    double score;
    bool at_corner;
    int axis;
    Solid solid;
};

// ---- Searching

static void test_tile(TiledBounds bounds, bool one_way, void* userdata)
{
    Mover* mover = userdata;
    if (!(one_way && mover->box->drop))
        mover->test(
            mover, &(Solid){{bounds.left, bounds.top}, {bounds.right, bounds.bottom}, one_way, -1});
}

/// Runs a test on all that the mover may touch during its step. False if none took an interest.
static bool search(Mover* mover, Test test)
{
    mover->test = test;
    mover->axis = NO_AXIS;
    float low[2], high[2];
    for (int axis = X; axis <= Y; axis++) {
        double from = mover->at[axis], to = from + mover->step[axis];
        mover->skin[axis] = 1e-5 + 2 * FLT_EPSILON * (fabs(from) + mover->size[axis]);
        low[axis] = (float)(MIN(from, to) - 2 * mover->skin[axis]);
        high[axis] = (float)(MAX(from, to) + mover->size[axis] + 2 * mover->skin[axis]);
    }
    if (mover->map)
        tilemap_visit_solids(mover->map, (TiledBounds){low[X], low[Y], high[X], high[Y]}, test_tile,
                             mover);

    for (uint32_t i = 0; i < mover->count; i++) {
        const NatinySlideBox* box = &mover->boxes[i];
        Solid solid = {{box->x, box->y},
                       {(double)box->x + box->w, (double)box->y + box->h},
                       box->one_way,
                       (int)i};
        if (box != mover->box && !(box->one_way && mover->box->drop))
            test(mover, &solid);
    }
    return mover->axis != NO_AXIS;
}

/// Returns how far the mover is into a solid along an axis, by the shorter way out, and that way.
static double measure_depth(const Mover* mover, const Solid* solid, int axis, int* way_out)
{
    double back = mover->at[axis] + mover->size[axis] - solid->low[axis];
    double ahead = solid->high[axis] - mover->at[axis];
    *way_out = back <= ahead ? -1 : 1;
    return MIN(back, ahead);
}

static bool is_within(const Mover* mover, const Solid* solid, int axis)
{
    int way_out;
    return measure_depth(mover, solid, axis, &way_out) > mover->skin[axis];
}

// ---- Sweeping

/// Gives the parts of the step at which the mover enters and leaves a solid's extent on one axis.
/// One that it is within already was entered long ago. False if it never is.
static bool cross_slab(const Mover* mover, const Solid* solid, int axis, double* enter,
                       double* leave)
{
    double step = mover->step[axis], skin = mover->skin[axis];
    *enter = -INFINITY, *leave = INFINITY;
    if (step == 0)
        return is_within(mover, solid, axis);
    double before = solid->low[axis] - mover->size[axis] - mover->at[axis];
    double after = solid->high[axis] - mover->at[axis];
    double near = step > 0 ? before : -after, far = step > 0 ? after : -before;
    if (near >= -skin)
        *enter = MAX(near, 0) / fabs(step);
    *leave = (far - skin) / fabs(step);
    return near >= -skin || far > skin;
}

static void test_sweep(Mover* mover, const Solid* solid)
{
    double enter[2], leave[2];
    if (!cross_slab(mover, solid, X, &enter[X], &leave[X]) ||
        !cross_slab(mover, solid, Y, &enter[Y], &leave[Y]))
        return;
    int axis = enter[X] > enter[Y] ? X : Y;
    double time = enter[axis];
    if (time < 0 || time > 1 || time >= leave[!axis] ||
        (solid->one_way && (axis == X || mover->step[Y] < 0)))
        return;

    // Where tiles join, the corner of the next is met just as the face of this one is. The face
    // wins, and after it the corner is out of the way, so nothing snags on a seam.
    bool at_corner = enter[X] == enter[Y];
    if (mover->axis == NO_AXIS || time < mover->score ||
        (time == mover->score && mover->at_corner && !at_corner)) {
        mover->score = time;
        mover->at_corner = at_corner;
        mover->axis = axis;
        mover->solid = *solid;
    }
}

/// Each face that is met ends the move along one axis, so there are at most two.
static void sweep(Mover* mover, double dx, double dy)
{
    mover->step[X] = dx, mover->step[Y] = dy;
    while ((mover->step[X] != 0 || mover->step[Y] != 0) && search(mover, test_sweep)) {
        int axis = mover->axis;
        bool forward = mover->step[axis] > 0;
        mover->at[axis] =
            forward ? mover->solid.low[axis] - mover->size[axis] : mover->solid.high[axis];
        mover->step[axis] = 0;
        mover->at[!axis] += mover->step[!axis] * mover->score;
        mover->step[!axis] *= 1 - mover->score;
        mover->normal[axis] = forward ? -1 : 1;
        mover->met[axis] = mover->solid.index;
    }
    for (int axis = X; axis <= Y; axis++) {
        mover->at[axis] += mover->step[axis];
        mover->step[axis] = 0;
    }
}

// ---- Overlaps

static void test_overlap(Mover* mover, const Solid* solid)
{
    if (is_within(mover, solid, X) && is_within(mover, solid, Y))
        mover->axis = X;
}

/// Finds the solid that the mover is deepest in. Along a row of tiles that is the one under most of
/// it, whose shortest way out is not into its neighbour.
static void test_depth(Mover* mover, const Solid* solid)
{
    if (solid->one_way || !is_within(mover, solid, X) || !is_within(mover, solid, Y))
        return;
    int way_out;
    double across = measure_depth(mover, solid, X, &way_out);
    double down = measure_depth(mover, solid, Y, &way_out);
    if (mover->axis == NO_AXIS || across * down > mover->score) {
        mover->score = across * down;
        mover->axis = across < down ? X : Y;
        mover->solid = *solid;
    }
}

/// Each push is a sweep, so a box that is squeezed against a wall does not come out behind it.
static void push_out(Mover* mover)
{
    for (int push = 0; push < MOST_PUSHES && search(mover, test_depth); push++) {
        int axis = mover->axis, index = mover->solid.index, way_out;
        double shift = measure_depth(mover, &mover->solid, axis, &way_out);
        mover->normal[axis] = way_out;
        mover->met[axis] = index;
        sweep(mover, axis == X ? shift * way_out : 0, axis == Y ? shift * way_out : 0);
    }
}

// ---- The public functions

static bool is_usable(const NatinySlideBox* box)
{
    return fabsf(box->x) <= largest && fabsf(box->y) <= largest && box->w >= 0 && box->h >= 0 &&
           box->w <= largest && box->h <= largest;
}

static bool start(Mover* mover, const NatinySlideBox* box, NatinyTilemap map, int map_argument,
                  const NatinySlideBox* boxes, uint32_t count, const char* function)
{
    static const char rule[] = "has a negative size, or a number that is NaN or beyond 1e9";
    if (!box || (count && !boxes))
        return log_error(function, box ? "the boxes are NULL" : "the box is NULL");
    if (!is_usable(box))
        return log_error(function, "the box %s", rule);
    for (uint32_t i = 0; i < count; i++)
        if (!is_usable(&boxes[i]))
            return log_error(function, "one of the boxes %s", rule);

    *mover = (Mover){box,
                     map ? tilemap_get(map, function, map_argument) : NULL,
                     boxes,
                     count,
                     {box->x, box->y},
                     {box->w, box->h},
                     .met = {-1, -1}};
    return !map || mover->map;
}

NatinySlide natiny_slide_move(const NatinySlideBox* box, float dx, float dy, NatinyTilemap map,
                              const NatinySlideBox* boxes, uint32_t count)
{
    Mover mover = {0};
    if (!start(&mover, box, map, 4, boxes, count, __func__) ||
        !((fabsf(dx) <= largest && fabsf(dy) <= largest) ||
          log_error(__func__, "the move is NaN or beyond 1e9")))
        return (NatinySlide){box ? box->x : 0, box ? box->y : 0, 0, 0, -1, -1};

    push_out(&mover);
    sweep(&mover, dx, dy);
    return (NatinySlide){(float)mover.at[X], (float)mover.at[Y], mover.normal[X],
                         mover.normal[Y],    mover.met[X],       mover.met[Y]};
}

bool natiny_slide_overlaps(const NatinySlideBox* box, NatinyTilemap map,
                           const NatinySlideBox* boxes, uint32_t count)
{
    Mover mover = {0};
    return start(&mover, box, map, 2, boxes, count, __func__) && search(&mover, test_overlap);
}
