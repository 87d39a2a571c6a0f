// Draws laid-out glyphs, as one quad each.
#pragma once

#include "assets/font.h"
#include "render/batch.h"

/// What a text's glyphs share. It holds until the target changes.
typedef struct {
    Transform2D transform;
    float scale;   ///< Pixels in a drawing unit.
    float pixels;  ///< Pixels in a unit of the text, as its glyphs are to be made.
    float zoom;    ///< The layout's.
    float outline; ///< In units. If it is not 0, outlines are drawn in place of glyphs.
    bool upright;  ///< Whether the transform only moves and evenly enlarges.
    bool blocky;   ///< Whether texels are enlarged as squares, and so have to lie on one grid.
    const char* function;

    const TextFont* font; ///< That of the latest glyph, which the rest are for.
    FontAtlas* atlas;
    float texel;  ///< In units.
    bool aligned; ///< Whether a texel is a pixel.
} GlyphPen;

GlyphPen glyphs_start(const Font* font, const Transform2D* transform, const char* function);

/// If the font has an outline, makes the pen and the draw colour those of it, and returns true.
bool glyphs_begin_outline(GlyphPen* pen, const Font* font);

/// Goes back to glyphs, and to a draw colour.
void glyphs_end_outline(GlyphPen* pen, uint32_t color);

/// Draws glyphs of a line whose baseline starts at (`x`, `y`). False if there is nowhere to draw.
bool glyphs_draw(GlyphPen* pen, const TextGlyph* glyphs, uint32_t count, float x, float y);
