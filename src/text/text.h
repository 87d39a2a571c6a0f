// Turns UTF-8 and font files into positioned glyphs, and glyphs into pictures.
//
// Layout is in the caller's units and knows nothing of pixels, so its results hold at every scale.
// X grows to the right and Y downward.
#pragma once

#include "base/error.h"

enum { TEXT_LARGEST_SIZE = 4 << 20 }; ///< Bytes in one text.

/// The libraries, caches and scratch memory that fonts share. One thread may use the engines.
typedef struct TextEngine TextEngine;

/// A font file, at no particular size.
typedef struct TextFace TextFace;

/// Returns NULL if memory ran out.
TextEngine* text_engine_create(void);

/// Close every font first. NULL is ignored.
void text_engine_destroy(TextEngine* engine);

// ---- Fonts

/// A face at a size. It must not move while it is open. Only the spacings may be written directly.
typedef struct TextFont TextFont;
struct TextFont {
    TextEngine* engine;
    TextFace* face;
    TextFont* fallback;
    uint32_t glyph_count;
    float size;                ///< Of the em.
    float unit;                ///< The length of one unit of the face's design grid.
    float ascent, descent;     ///< Neither is negative.
    float natural_line_height; ///< With the face's own line gap.
    float line_spacing;        ///< A factor.
    float letter_spacing;      ///< Added after each cluster of glyphs.
};

/// Opens a TrueType or OpenType file, or the first face of a collection. The bytes are copied, once
/// for all the fonts that have the same ones.
bool text_font_open(TextFont* font, TextEngine* engine, const void* bytes, size_t byte_count,
                    float size, Error* error);

/// No open font may still have `font` as its fallback.
void text_font_close(TextFont* font);

/// NULL ends the chain. Returns false, changing nothing, if the chain would become a loop.
bool text_font_set_fallback(TextFont* font, TextFont* fallback);

static inline float text_font_get_line_height(const TextFont* font)
{
    return font->natural_line_height * font->line_spacing;
}

/// Returns the first font of a chain that has `codepoint`, and its glyph; or NULL and glyph 0.
TextFont* text_font_find_glyph(TextFont* font, uint32_t codepoint, uint32_t* glyph);

/// Returns how far a glyph moves the pen, before any shaping.
float text_font_get_advance(const TextFont* font, uint32_t glyph);

// ---- Layout

typedef struct {
    TextFont* font;   ///< The one that was asked for, or one of its fallbacks.
    float x, y;       ///< The glyph's origin, from the left end of its line's baseline.
    float pen;        ///< Where the room that it takes starts, on the left.
    uint32_t cluster; ///< The byte offset of the first character that it stands for.
    uint16_t id;
    bool right_to_left;
} TextGlyph;

typedef struct {
    uint32_t start, end; ///< Byte offsets, without the line break or the spaces at a wrap.
    uint32_t first_glyph, glyph_count; ///< From left to right.
    float width;
    uint32_t first_cell, cell_count; ///< Likewise.
} TextLine;

/// The room that a grapheme takes in its line. The caret stops at the edges of cells.
typedef struct {
    uint32_t start, end; ///< Byte offsets. Invisible characters go with the grapheme before them.
    float left, right;
    bool right_to_left;
} TextCell;

/// Its arrays belong to the engine, and last until the next layout.
typedef struct {
    const TextGlyph* glyphs;
    const TextLine* lines;
    const TextCell* cells; ///< Only from text_layout_cells.
    uint32_t glyph_count, line_count;
    float width, height;
} TextLayout;

/// Lays text out in lines no wider than `max_width`, or only at line breaks if that is 0 or less.
bool text_layout(TextFont* font, const char* text, size_t size, float max_width, TextLayout* layout,
                 Error* error);

/// Like text_layout, but it also lists the cells, for what follows.
bool text_layout_cells(TextFont* font, const char* text, size_t size, float max_width,
                       TextLayout* layout, Error* error);

/// Returns the cell of a line that is under `x`, or the nearest; NULL if the line has none.
const TextCell* text_find_cell(const TextLayout* layout, const TextLine* line, float x);

/// Returns the byte offset of the caret's stop in a line that is nearest to `x`.
uint32_t text_find_offset(const TextLayout* layout, const TextLine* line, float x);

/// Returns where the caret stands in a line when it is before the byte `offset`.
float text_find_caret(const TextLayout* layout, const TextLine* line, uint32_t offset);

/// Lays out only the first line of a text, and does text_find_offset.
bool text_offset_at(TextFont* font, const char* text, size_t size, float x, uint32_t* offset,
                    Error* error);

// ---- Pictures

enum {
    TEXT_MOST_PHASES = 4,
    TEXT_LARGEST_PICTURE = 2040, ///< Pixels along a side.
};

/// A glyph's coverage, drawn several times side by side: each phase a fraction of a pixel further
/// right than the last. Its pixels belong to the engine, and last until the next picture.
typedef struct {
    const uint8_t* coverage; ///< `height` rows of `stride * phases` bytes.
    uint32_t stride;         ///< From one phase to the next.
    uint32_t phases;
    uint32_t height;                  ///< 0 for a glyph with no ink.
    int32_t top;                      ///< From the baseline.
    int32_t left[TEXT_MOST_PHASES];   ///< From the glyph's origin.
    uint32_t width[TEXT_MOST_PHASES]; ///< Less than `stride`.
} TextPicture;

typedef enum { TEXT_PICTURE_MADE, TEXT_PICTURE_UNUSABLE, TEXT_PICTURE_NO_MEMORY } TextPictureResult;

/// Draws a glyph with an em of `pixel_size`, in `phases` phases, or one if more would be no use.
TextPictureResult text_rasterize(const TextFont* font, uint32_t glyph, float pixel_size,
                                 uint32_t phases, TextPicture* picture, Error* error);
