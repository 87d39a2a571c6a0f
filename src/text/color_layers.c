// Paints the glyphs of OpenType's COLR table: flat layers in version 0, and a graph of shapes,
// transforms and brushes in version 1. The graph is walked twice: for its bounds, then to paint.
#include "text/color.h"

#include FT_OUTLINE_H
#include <math.h>

enum {
    MOST_DEPTH = 64,
    MOST_NODES = 50000,     // The most intricate emoji have a few thousand.
    MOST_WORK = 400 << 20,  // Pixels touched. With MOST_NODES, it ends a graph that loops.
    POINT_WORK = 64,        // The pixels that a point of an outline counts as.
    MOST_CANVASES = 16,     // At once, for compositing.
    FURTHEST_PIXEL = 16000, // From the origin.
};

/// Where painting shows. With no coverage, it shows in full all over the box.
typedef struct {
    PixelBox box;
    uint8_t* coverage;
} Clip;

/// What a node of the graph inherits.
typedef struct {
    Affine to_pixels;
    Clip clip;
    ColorCanvas* canvas; ///< NULL while measuring.
    uint32_t depth, canvases;
} Context;

typedef struct {
    TextFace* face;
    PixelBox bounds;
    size_t nodes, work;
    FT_Error failure;
} Painter;

static void paint_node(Painter* painter, FT_OpaquePaint node, Context context);

bool color_has_layers(const TextFace* face, uint32_t glyph)
{
    FT_OpaquePaint root = {0};
    FT_LayerIterator layers = {0};
    FT_UInt shape;
    FT_UInt color;
    return FT_Get_Color_Glyph_Paint(face->outlines, glyph, FT_COLOR_NO_ROOT_TRANSFORM, &root) ||
           FT_Get_Color_Glyph_Layer(face->outlines, glyph, &shape, &color, &layers);
}

static bool spend(Painter* painter, PixelBox box)
{
    painter->work += pixel_box_area(box);
    if (!painter->failure && (++painter->nodes > MOST_NODES || painter->work > MOST_WORK))
        painter->failure = TEXT_TOO_INTRICATE;
    return !painter->failure;
}

// ---- Shapes and brushes

static PixelBox intersect(PixelBox a, PixelBox b)
{
    return (PixelBox){MAX(a.left, b.left), MAX(a.bottom, b.bottom), MIN(a.right, b.right),
                      MIN(a.top, b.top)};
}

static PixelBox unite(PixelBox a, PixelBox b)
{
    if (!pixel_box_area(a) || !pixel_box_area(b))
        return pixel_box_area(a) ? a : b;
    return (PixelBox){MIN(a.left, b.left), MIN(a.bottom, b.bottom), MAX(a.right, b.right),
                      MAX(a.top, b.top)};
}

static FT_Pos to_position(float pixels)
{
    return lroundf(CLAMP(pixels, -FURTHEST_PIXEL, FURTHEST_PIXEL) * 64);
}

/// Leaves a glyph's outline in the face's slot, in pixels, and returns the box around it.
static PixelBox load_shape(Painter* painter, uint32_t glyph, Affine m)
{
    painter->failure = FT_Load_Glyph(painter->face->outlines, glyph, FT_LOAD_NO_SCALE);
    if (painter->failure)
        return (PixelBox){0};
    FT_Outline* outline = &painter->face->outlines->glyph->outline;
    painter->work += (size_t)outline->n_points * POINT_WORK;
    for (int i = 0; i < outline->n_points; i++) {
        float x = (float)outline->points[i].x;
        float y = (float)outline->points[i].y;
        outline->points[i] = (FT_Vector){to_position(m.xx * x + m.xy * y + m.dx),
                                         to_position(m.yx * x + m.yy * y + m.dy)};
    }
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    return (PixelBox){(int32_t)(box.xMin >> 6), (int32_t)(box.yMin >> 6),
                      (int32_t)((box.xMax + 63) >> 6), (int32_t)((box.yMax + 63) >> 6)};
}

/// Returns what both a glyph and the context's clip cover. The caller frees the coverage.
static Clip clip_to_shape(Painter* painter, uint32_t glyph, const Context* context)
{
    Clip outer = context->clip;
    PixelBox box = intersect(load_shape(painter, glyph, context->to_pixels), outer.box);
    if (!context->canvas || !pixel_box_area(box) || !spend(painter, box))
        return (Clip){box};

    FT_Bitmap bitmap = {(unsigned)(box.top - box.bottom),
                        (unsigned)(box.right - box.left),
                        box.right - box.left,
                        memory_zeroed(pixel_box_area(box), 1),
                        256,
                        FT_PIXEL_MODE_GRAY};
    FT_GlyphSlot slot = painter->face->outlines->glyph;
    FT_Outline_Translate(&slot->outline, (FT_Pos)box.left * -64, (FT_Pos)box.bottom * -64);
    painter->failure = bitmap.buffer ? text_fill_outline(slot, &bitmap) : FT_Err_Out_Of_Memory;
    for (int32_t y = box.bottom; y < box.top && outer.coverage && !painter->failure; y++) {
        for (int32_t x = box.left; x < box.right; x++) {
            uint8_t* coverage = &bitmap.buffer[pixel_box_index(box, x, y)];
            *coverage =
                (uint8_t)(*coverage * outer.coverage[pixel_box_index(outer.box, x, y)] / 255);
        }
    }
    return (Clip){box, bitmap.buffer};
}

static float get_coverage(Clip clip, int32_t x, int32_t y)
{
    return clip.coverage ? (float)clip.coverage[pixel_box_index(clip.box, x, y)] / 255 : 1;
}

static void fill(Painter* painter, const FT_COLR_Paint* paint, const Context* context)
{
    PixelBox box = context->clip.box;
    if (!context->canvas) {
        // A brush in no shape has no edge, and is only there to be composited with something.
        if (box.left > -FURTHEST_PIXEL)
            painter->bounds = unite(painter->bounds, box);
        return;
    }
    if (!spend(painter, box))
        return;

    Brush brush;
    brush_start(&brush, painter->face, paint, context->to_pixels);
    ColorCanvas* canvas = context->canvas;
    for (int32_t y = box.bottom; y < box.top; y++) {
        for (int32_t x = box.left; x < box.right; x++) {
            float coverage = get_coverage(context->clip, x, y);
            if (coverage > 0)
                ink_cover(&canvas->pixels[pixel_box_index(canvas->box, x, y)],
                          brush_get_ink(&brush, x, y), coverage);
        }
    }
}

// ---- The graph

static void paint_composite(Painter* painter, const FT_PaintComposite* paint, Context context)
{
    ColorCanvas* target = context.canvas;
    Clip clip = context.clip;
    ColorCanvas source = {0};
    ColorCanvas backdrop = {0};
    context.canvases += 2;
    if (target && spend(painter, clip.box))
        painter->failure = color_start_canvas(&source, clip.box);
    if (target && !painter->failure)
        painter->failure = color_start_canvas(&backdrop, clip.box);

    context.clip.coverage = NULL;
    context.canvas = target ? &source : NULL;
    paint_node(painter, paint->source_paint, context);
    context.canvas = target ? &backdrop : NULL;
    paint_node(painter, paint->backdrop_paint, context);
    for (int32_t y = clip.box.bottom; y < clip.box.top && target && !painter->failure; y++) {
        for (int32_t x = clip.box.left; x < clip.box.right; x++) {
            size_t index = pixel_box_index(clip.box, x, y);
            Ink ink =
                ink_composite(source.pixels[index], backdrop.pixels[index], paint->composite_mode);
            ink_cover(&target->pixels[pixel_box_index(target->box, x, y)], ink,
                      get_coverage(clip, x, y));
        }
    }
    memory_free(source.pixels);
    memory_free(backdrop.pixels);
}

static Affine around(FT_Fixed center_x, FT_Fixed center_y, float xx, float xy, float yx, float yy)
{
    float x = from_fixed(center_x);
    float y = from_fixed(center_y);
    return (Affine){xx, xy, x - xx * x - xy * y, yx, yy, y - yx * x - yy * y};
}

static float to_radians(FT_Fixed half_turns)
{
    return from_fixed(half_turns) * 3.14159265F;
}

/// Reads a node that transforms its `child`.
static Affine read_transform(const FT_COLR_Paint* paint, FT_OpaquePaint* child)
{
    if (paint->format == FT_COLR_PAINTFORMAT_TRANSLATE) {
        FT_PaintTranslate move = paint->u.translate;
        *child = move.paint;
        return (Affine){1, 0, from_fixed(move.dx), 0, 1, from_fixed(move.dy)};
    }
    if (paint->format == FT_COLR_PAINTFORMAT_SCALE) {
        FT_PaintScale scale = paint->u.scale;
        *child = scale.paint;
        return around(scale.center_x, scale.center_y, from_fixed(scale.scale_x), 0, 0,
                      from_fixed(scale.scale_y));
    }
    if (paint->format == FT_COLR_PAINTFORMAT_ROTATE) {
        FT_PaintRotate turn = paint->u.rotate;
        float angle = to_radians(turn.angle);
        *child = turn.paint;
        return around(turn.center_x, turn.center_y, cosf(angle), -sinf(angle), sinf(angle),
                      cosf(angle));
    }
    if (paint->format == FT_COLR_PAINTFORMAT_SKEW) {
        FT_PaintSkew skew = paint->u.skew;
        *child = skew.paint;
        return around(skew.center_x, skew.center_y, 1, -tanf(to_radians(skew.x_skew_angle)),
                      tanf(to_radians(skew.y_skew_angle)), 1);
    }
    FT_Affine23 m = paint->u.transform.affine;
    *child = paint->u.transform.paint;
    return (Affine){from_fixed(m.xx), from_fixed(m.xy), from_fixed(m.dx),
                    from_fixed(m.yx), from_fixed(m.yy), from_fixed(m.dy)};
}

static void paint_transformed(Painter* painter, const FT_COLR_Paint* paint, Context context)
{
    FT_OpaquePaint child;
    Affine a = context.to_pixels;
    Affine b = read_transform(paint, &child);
    context.to_pixels = (Affine){
        a.xx * b.xx + a.xy * b.yx, a.xx * b.xy + a.xy * b.yy, a.xx * b.dx + a.xy * b.dy + a.dx,
        a.yx * b.xx + a.yy * b.yx, a.yx * b.xy + a.yy * b.yy, a.yx * b.dx + a.yy * b.dy + a.dy};
    paint_node(painter, child, context);
}

static void paint_glyph(Painter* painter, uint32_t glyph, Context context)
{
    FT_OpaquePaint root = {0};
    if (FT_Get_Color_Glyph_Paint(painter->face->outlines, glyph, FT_COLOR_NO_ROOT_TRANSFORM,
                                 &root)) {
        paint_node(painter, root, context);
        return;
    }

    FT_LayerIterator layers = {0};
    for (FT_UInt shape, color;
         spend(painter, (PixelBox){0}) &&
         FT_Get_Color_Glyph_Layer(painter->face->outlines, glyph, &shape, &color, &layers);) {
        Context layer = context;
        layer.clip = clip_to_shape(painter, shape, &context);
        FT_COLR_Paint solid = {FT_COLR_PAINTFORMAT_SOLID, .u.solid = {{(FT_UInt16)color, 16384}}};
        fill(painter, &solid, &layer);
        memory_free(layer.clip.coverage);
    }
}

static void paint_node(Painter* painter, FT_OpaquePaint node, Context context)
{
    FT_COLR_Paint paint;
    if (!spend(painter, (PixelBox){0}) || !pixel_box_area(context.clip.box))
        return;
    if (++context.depth > MOST_DEPTH || context.canvases > MOST_CANVASES)
        painter->failure = TEXT_TOO_INTRICATE;
    else if (!FT_Get_Paint(painter->face->outlines, node, &paint))
        painter->failure = FT_Err_Invalid_Table;
    if (painter->failure)
        return;

    switch (paint.format) {
    case FT_COLR_PAINTFORMAT_COLR_LAYERS:
        for (FT_OpaquePaint layer = {0}; FT_Get_Paint_Layers(
                 painter->face->outlines, &paint.u.colr_layers.layer_iterator, &layer);)
            paint_node(painter, layer, context);
        break;
    case FT_COLR_PAINTFORMAT_GLYPH:
        context.clip = clip_to_shape(painter, paint.u.glyph.glyphID, &context);
        paint_node(painter, paint.u.glyph.paint, context);
        memory_free(context.clip.coverage);
        break;
    case FT_COLR_PAINTFORMAT_COLR_GLYPH:
        paint_glyph(painter, paint.u.colr_glyph.glyphID, context);
        break;
    case FT_COLR_PAINTFORMAT_COMPOSITE:
        paint_composite(painter, &paint.u.composite, context);
        break;
    case FT_COLR_PAINTFORMAT_SOLID:
    case FT_COLR_PAINTFORMAT_LINEAR_GRADIENT:
    case FT_COLR_PAINTFORMAT_RADIAL_GRADIENT:
    case FT_COLR_PAINTFORMAT_SWEEP_GRADIENT:
        fill(painter, &paint, &context);
        break;
    default:
        paint_transformed(painter, &paint, context);
    }
}

/// Returns the box that the font confines a glyph to, or one that confines nothing.
static PixelBox get_clip_box(TextFace* face, uint32_t glyph, float pixel_size)
{
    FT_ClipBox box;
    if (text_set_pixel_size(face, pixel_size) ||
        !FT_Get_Color_Glyph_ClipBox(face->outlines, glyph, &box))
        return (PixelBox){-FURTHEST_PIXEL, -FURTHEST_PIXEL, FURTHEST_PIXEL, FURTHEST_PIXEL};
    FT_Pos edges[] = {box.bottom_left.x, box.bottom_left.y, box.top_right.x + 63,
                      box.top_right.y + 63};
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        edges[i] = CLAMP(edges[i] >> 6, -FURTHEST_PIXEL, FURTHEST_PIXEL);
    return (PixelBox){(int32_t)edges[0], (int32_t)edges[1], (int32_t)edges[2], (int32_t)edges[3]};
}

FT_Error color_paint_layers(TextFace* face, uint32_t glyph, float pixel_size, ColorCanvas* canvas)
{
    float scale = pixel_size / (float)face->units_per_em;
    Painter painter = {face};
    Context context = {{scale, 0, 0, 0, scale, 0}, {get_clip_box(face, glyph, pixel_size)}};
    paint_glyph(&painter, glyph, context);
    if (!painter.failure)
        painter.failure = color_start_canvas(canvas, painter.bounds);
    if (painter.failure || !canvas->pixels)
        return painter.failure;

    context.clip.box = painter.bounds;
    context.canvas = canvas;
    paint_glyph(&painter, glyph, context);
    return painter.failure;
}
