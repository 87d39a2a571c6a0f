// Turns the points of a shape into quads, with a gradient and smooth edges if those are on.
//
// A shape is traced as one chain of points, which is filled, or as two of equal length, which are
// joined point by point. Tracing cannot fail: a figure that runs out of room is reported and
// dropped.
#pragma once

#include "base/array.h"
#include "natiny/color.h"
#include "render/transform.h"

typedef struct {
    bool smooth;
    bool shaded; ///< Whether the gradient is on.
    NatinyColor from, to;
    Point direction;
} FigureStyle;

extern FigureStyle figure_style;

typedef ARRAY(Point) Chain;

/// The figure being traced.
typedef struct {
    Chain outer, inner;
    Box bounds;    ///< Its texture coordinates run from 0 to 1 across these.
    float breadth; ///< Where it is thinnest. Smooth edges fade what is thinner than a pixel.
    bool too_large;
    const char* function;
} Figure;

extern Figure figure;

void figure_begin(Box bounds, float breadth, const char* function);

/// Makes the bounds those of the points so far.
void figure_fit_bounds(void);

void figure_add(Chain* chain, float x, float y);

/// Adds `count` points of a circle, the first at (`x`, `y`) from its centre and each `step` radians
/// further anticlockwise.
void figure_add_arc(Chain* chain, Point center, double x, double y, double step, uint32_t count);

/// How many chords a quarter circle needs to look round on the bound target.
uint32_t figure_corner_steps(float radius);

enum { FIGURE_MOST_CORNER_STEPS = 256 }; ///< Enough for a radius of 20,000 pixels.

/// Fills the outer chain, all of which can be seen from its first point.
void figure_draw_fan(void);

/// Fills the outer chain, which may be concave.
void figure_draw_polygon(void);

/// Fills between the two chains; if `closed`, also from their ends back to their starts.
void figure_draw_band(bool closed);

/// Draws the closed band, or the fan if an outline was too thick to leave an inner chain.
void figure_draw_closed(void);

/// Returns the draw colour times another.
uint32_t figure_tint(NatinyColor color);

void figure_free(void);
