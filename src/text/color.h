// Colour glyphs, from a font's bitmaps (CBDT and sbix) or its layers (COLR).
#pragma once

#include "text/engine.h"

/// Red, green and blue are multiplied by alpha.
typedef struct {
    float channels[4];
} Ink;

/// Whole pixels from a glyph's origin. Y grows upward here, as it does in fonts.
typedef struct {
    int32_t left, bottom, right, top;
} PixelBox;

/// Rows run from the top down.
typedef struct {
    PixelBox box;
    Ink* pixels;
} ColorCanvas;

/// Takes (x, y) to (xx x + xy y + dx, yx x + yy y + dy).
typedef struct {
    float xx, xy, dx, yx, yy, dy;
} Affine;

static inline size_t pixel_box_area(PixelBox box)
{
    return (size_t)MAX(box.right - box.left, 0) * (size_t)MAX(box.top - box.bottom, 0);
}

static inline size_t pixel_box_index(PixelBox box, int32_t x, int32_t y)
{
    return (size_t)(box.top - 1 - y) * (size_t)(box.right - box.left) + (size_t)(x - box.left);
}

static inline float from_fixed(FT_Fixed value)
{
    return (float)value / 65536;
}

// ---- color.c

bool color_has_glyph(const TextFace* face, uint32_t glyph);

/// Fills in all of `picture`.
FT_Error color_rasterize(TextEngine* engine, TextFace* face, uint32_t glyph, float pixel_size,
                         TextPicture* picture);

/// Makes a clear canvas.
FT_Error color_start_canvas(ColorCanvas* canvas, PixelBox box);

// ---- color_layers.c

bool color_has_layers(const TextFace* face, uint32_t glyph);

/// Makes a canvas of the glyph's size and paints it. The caller frees the pixels, even on failure.
FT_Error color_paint_layers(TextFace* face, uint32_t glyph, float pixel_size, ColorCanvas* canvas);

// ---- color_brush.c

enum { BRUSH_MOST_STOPS = 64 };

/// A solid colour or a gradient.
typedef struct {
    FT_COLR_Paint paint;
    Affine from_pixels;
    struct {
        float offset;
        Ink ink;
    } stops[BRUSH_MOST_STOPS];
    uint32_t stop_count;
    FT_PaintExtend extend;
} Brush;

void brush_start(Brush* brush, const TextFace* face, const FT_COLR_Paint* paint, Affine to_pixels);
Ink brush_get_ink(const Brush* brush, int32_t x, int32_t y);

/// Lays a share of `source` over `*target`.
void ink_cover(Ink* target, Ink source, float share);

Ink ink_composite(Ink source, Ink backdrop, FT_Composite_Mode mode);
