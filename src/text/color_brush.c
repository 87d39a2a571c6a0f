// The colours of COLR glyphs: gradients as the OpenType specification defines them, and the modes
// of the W3C's Compositing and Blending Level 1.
#include "text/color.h"

#include <math.h>

static const float pi = 3.14159265F;

// ---- Brushes

/// The text's own colour, which a font asks for with an index past the palette, is white.
static Ink read_color(const TextFace* face, FT_ColorIndex index)
{
    FT_Color color = {255, 255, 255, 255};
    if (index.palette_index < face->palette_size)
        color = face->palette[index.palette_index];
    float alpha = (float)color.alpha / 255 * CLAMP((float)index.alpha / 16384, 0, 1);
    return (Ink){{(float)color.red / 255 * alpha, (float)color.green / 255 * alpha,
                  (float)color.blue / 255 * alpha, alpha}};
}

static void read_stops(Brush* brush, const TextFace* face, FT_ColorLine line)
{
    brush->extend = line.extend;
    for (FT_ColorStop stop;
         brush->stop_count < BRUSH_MOST_STOPS &&
         FT_Get_Colorline_Stops(face->outlines, &stop, &line.color_stop_iterator);) {
        uint32_t place = brush->stop_count++;
        for (; place && brush->stops[place - 1].offset > from_fixed(stop.stop_offset); place--)
            brush->stops[place] = brush->stops[place - 1];
        brush->stops[place].offset = from_fixed(stop.stop_offset);
        brush->stops[place].ink = read_color(face, stop.color);
    }
}

static Affine invert(Affine m)
{
    float scale = 1 / (m.xx * m.yy - m.xy * m.yx);
    return (Affine){m.yy * scale,  -m.xy * scale, (m.xy * m.dy - m.yy * m.dx) * scale,
                    -m.yx * scale, m.xx * scale,  (m.yx * m.dx - m.xx * m.dy) * scale};
}

void brush_start(Brush* brush, const TextFace* face, const FT_COLR_Paint* paint, Affine to_pixels)
{
    *brush = (Brush){*paint, invert(to_pixels)};
    if (paint->format == FT_COLR_PAINTFORMAT_SOLID)
        brush->stops[brush->stop_count++].ink = read_color(face, paint->u.solid.color);
    else if (paint->format == FT_COLR_PAINTFORMAT_LINEAR_GRADIENT)
        read_stops(brush, face, paint->u.linear_gradient.colorline);
    else if (paint->format == FT_COLR_PAINTFORMAT_RADIAL_GRADIENT)
        read_stops(brush, face, paint->u.radial_gradient.colorline);
    else
        read_stops(brush, face, paint->u.sweep_gradient.colorline);
}

// Each of these three returns how far along a gradient a point is; not a finite number if nowhere.

/// Lines of one colour are parallel to that from `p0` to `p2`.
static float along_linear(const FT_PaintLinearGradient* gradient, float x, float y)
{
    float x0 = from_fixed(gradient->p0.x);
    float y0 = from_fixed(gradient->p0.y);
    float normal_x = from_fixed(gradient->p2.y) - y0;
    float normal_y = x0 - from_fixed(gradient->p2.x);
    return ((x - x0) * normal_x + (y - y0) * normal_y) /
           ((from_fixed(gradient->p1.x) - x0) * normal_x +
            (from_fixed(gradient->p1.y) - y0) * normal_y);
}

/// Solves for the latest circle through the point whose radius is not negative.
static float along_radial(const FT_PaintRadialGradient* gradient, float x, float y)
{
    double radius = from_fixed(gradient->r0);
    double growth = from_fixed(gradient->r1) - radius;
    double drift_x = (double)from_fixed(gradient->c1.x) - from_fixed(gradient->c0.x);
    double drift_y = (double)from_fixed(gradient->c1.y) - from_fixed(gradient->c0.y);
    x -= from_fixed(gradient->c0.x);
    y -= from_fixed(gradient->c0.y);

    double a = drift_x * drift_x + drift_y * drift_y - growth * growth;
    double b = x * drift_x + y * drift_y + radius * growth;
    double c = (double)x * x + (double)y * y - radius * radius;
    double middle = a == 0 ? c / (2 * b) : b / a;
    double spread = a == 0 ? 0 : sqrt(b * b - a * c) / fabs(a);
    double along = radius + (middle + spread) * growth >= 0 ? middle + spread : middle - spread;
    return radius + along * growth >= 0 ? (float)CLAMP(along, -1e9, 1e9) : NAN;
}

/// Angles are in half turns, and those of the font are one short.
static float along_sweep(const FT_PaintSweepGradient* gradient, float x, float y)
{
    float angle =
        atan2f(y - from_fixed(gradient->center.y), x - from_fixed(gradient->center.x)) / pi;
    float start = from_fixed(gradient->start_angle) + 1;
    float end = from_fixed(gradient->end_angle) + 1;
    return ((angle < 0 ? angle + 2 : angle) - start) / (end - start);
}

static Ink get_ink_along(const Brush* brush, float along)
{
    float first = brush->stops[0].offset;
    float length = brush->stops[brush->stop_count - 1].offset - first;
    if (brush->extend != FT_COLR_PAINT_EXTEND_PAD && length > 0) {
        float period = brush->extend == FT_COLR_PAINT_EXTEND_REFLECT ? 2 * length : length;
        float phase = along - first - floorf((along - first) / period) * period;
        along = first + (phase > length ? period - phase : phase);
    }

    uint32_t next = 0;
    while (next < brush->stop_count && brush->stops[next].offset <= along)
        next++;
    Ink ink = brush->stops[next ? next - 1 : 0].ink;
    if (next == 0 || next == brush->stop_count)
        return ink;
    float start = brush->stops[next - 1].offset;
    float share = (along - start) / (brush->stops[next].offset - start);
    for (int i = 0; i < 4; i++)
        ink.channels[i] += (brush->stops[next].ink.channels[i] - ink.channels[i]) * share;
    return ink;
}

Ink brush_get_ink(const Brush* brush, int32_t column, int32_t row)
{
    const FT_COLR_Paint* paint = &brush->paint;
    if (paint->format == FT_COLR_PAINTFORMAT_SOLID || !brush->stop_count)
        return brush->stops[0].ink;

    Affine m = brush->from_pixels;
    float x = m.xx * ((float)column + 0.5F) + m.xy * ((float)row + 0.5F) + m.dx;
    float y = m.yx * ((float)column + 0.5F) + m.yy * ((float)row + 0.5F) + m.dy;
    float along = paint->format == FT_COLR_PAINTFORMAT_LINEAR_GRADIENT
                      ? along_linear(&paint->u.linear_gradient, x, y)
                  : paint->format == FT_COLR_PAINTFORMAT_RADIAL_GRADIENT
                      ? along_radial(&paint->u.radial_gradient, x, y)
                      : along_sweep(&paint->u.sweep_gradient, x, y);
    return isfinite(along) ? get_ink_along(brush, along) : (Ink){0};
}

// ---- Compositing

void ink_cover(Ink* target, Ink source, float share)
{
    float kept = 1 - source.channels[3] * share;
    for (int i = 0; i < 4; i++)
        target->channels[i] = source.channels[i] * share + target->channels[i] * kept;
}

static float hard_light(float source, float backdrop)
{
    return source <= 0.5F ? 2 * source * backdrop : 1 - 2 * (1 - source) * (1 - backdrop);
}

static float soft_light(float source, float backdrop)
{
    if (source <= 0.5F)
        return backdrop - (1 - 2 * source) * backdrop * (1 - backdrop);
    float lifted =
        backdrop <= 0.25F ? ((16 * backdrop - 12) * backdrop + 4) * backdrop : sqrtf(backdrop);
    return backdrop + (2 * source - 1) * (lifted - backdrop);
}

/// The four modes that work on hue and saturation show the source as it is.
static float blend(float source, float backdrop, FT_Composite_Mode mode)
{
    switch (mode) {
    case FT_COLR_COMPOSITE_SCREEN:
        return source + backdrop - source * backdrop;
    case FT_COLR_COMPOSITE_OVERLAY:
        return hard_light(backdrop, source);
    case FT_COLR_COMPOSITE_DARKEN:
        return fminf(source, backdrop);
    case FT_COLR_COMPOSITE_LIGHTEN:
        return fmaxf(source, backdrop);
    case FT_COLR_COMPOSITE_COLOR_DODGE:
        return fminf(backdrop / fmaxf(1 - source, 1e-6F), 1);
    case FT_COLR_COMPOSITE_COLOR_BURN:
        return 1 - fminf((1 - backdrop) / fmaxf(source, 1e-6F), 1);
    case FT_COLR_COMPOSITE_HARD_LIGHT:
        return hard_light(source, backdrop);
    case FT_COLR_COMPOSITE_SOFT_LIGHT:
        return soft_light(source, backdrop);
    case FT_COLR_COMPOSITE_DIFFERENCE:
        return fabsf(source - backdrop);
    case FT_COLR_COMPOSITE_EXCLUSION:
        return source + backdrop - 2 * source * backdrop;
    case FT_COLR_COMPOSITE_MULTIPLY:
        return source * backdrop;
    default:
        return source;
    }
}

Ink ink_composite(Ink source, Ink backdrop, FT_Composite_Mode mode)
{
    // For Porter and Duff's operators: how much of the source stays, as a constant and a multiple
    // of the backdrop's alpha, and then the same of the backdrop.
    static const int8_t factors[][4] = {
        {0, 0, 0, 0},  {1, 0, 0, 0},   {0, 0, 1, 0},  {1, 0, 1, -1}, {1, -1, 1, 0},
        {0, 1, 0, 0},  {0, 0, 0, 1},   {1, -1, 0, 0}, {0, 0, 1, -1}, {0, 1, 1, -1},
        {1, -1, 0, 1}, {1, -1, 1, -1}, {1, 0, 1, 0},
    };
    bool blends = mode > FT_COLR_COMPOSITE_PLUS;
    const int8_t* factor = factors[blends ? FT_COLR_COMPOSITE_XOR : mode];
    float source_alpha = source.channels[3];
    float backdrop_alpha = backdrop.channels[3];
    float overlap = blends ? source_alpha * backdrop_alpha : 0;

    Ink ink;
    for (int i = 0; i < 4; i++) {
        float sum = source.channels[i] * ((float)factor[0] + (float)factor[1] * backdrop_alpha) +
                    backdrop.channels[i] * ((float)factor[2] + (float)factor[3] * source_alpha);
        if (overlap > 0)
            sum += overlap * (i == 3 ? 1
                                     : blend(source.channels[i] / source_alpha,
                                             backdrop.channels[i] / backdrop_alpha, mode));
        ink.channels[i] = fminf(sum, 1);
    }
    return ink;
}
