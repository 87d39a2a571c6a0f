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
    float size;                ///< Of the em, as it was opened.
    float unit;                ///< The length of one unit of the face's design grid, at that size.
    float zoom;                ///< Enlarges its layouts, with what they take from fallbacks.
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

/// Sets `zoom`, and the ascent, descent and line height with it.
void text_font_set_zoom(TextFont* font, float zoom);

/// NULL ends the chain. Returns false, changing nothing, if the chain would become a loop.
bool text_font_set_fallback(TextFont* font, TextFont* fallback);

static inline float text_font_get_line_height(const TextFont* font)
{
    return font->natural_line_height * font->line_spacing;
}

/// Returns how far a line's baseline is below the top of the first line.
static inline float text_font_get_baseline(const TextFont* font, uint32_t line)
{
    return font->ascent + (float)line * text_font_get_line_height(font);
}

/// Returns the first font of a chain that has `codepoint`, and its glyph; or NULL and glyph 0.
TextFont* text_font_find_glyph(TextFont* font, uint32_t codepoint, uint32_t* glyph);

/// Returns how far a glyph moves the pen, before any shaping or zoom.
float text_font_get_advance(const TextFont* font, uint32_t glyph);

// ---- Layout

typedef struct {
    TextFont* font;   ///< The one that was asked for, or one of its fallbacks.
    float x, y;       ///< The glyph's origin, from the left end of its line's baseline.
    float pen;        ///< Where the room that it takes starts, on the left.
    uint32_t cluster; ///< The byte offset of the first character that it stands for.
    uint16_t id;
    bool right_to_left;
    bool is_object; ///< It only keeps room for a TextObject, and is not to be drawn.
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
    const TextCell* cells; ///< Only if they were asked for.
    uint32_t glyph_count, line_count;
    float width, height;
} TextLayout;

/// Lays text out in lines no wider than `max_width`, or only at line breaks if that is 0 or less.
bool text_layout(TextFont* font, const char* text, size_t size, float max_width, TextLayout* layout,
                 Error* error);

/// Room in a line for something that is not text. It stands in for a TEXT_OBJECT_CHARACTER.
typedef struct {
    uint32_t offset;
    float width; ///< In ems.
} TextObject;

#define TEXT_OBJECT_CHARACTER "\xEF\xBF\xBC"

typedef struct {
    float max_width;
    const TextObject* objects; ///< In the order of their offsets.
    size_t object_count;
    bool cells; ///< Whether to list them, for the functions below.
    bool first_paragraph_only;
} TextOptions;

bool text_layout_with(TextFont* font, const char* text, size_t size, const TextOptions* options,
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

/// A glyph, drawn several times side by side: each phase a fraction of a pixel further
/// right than the last. Its pixels belong to the engine, and last until the next picture.
typedef struct {
    const uint8_t* pixels; ///< `height` rows of `stride * phases`.
    bool colored; ///< Each is then four bytes, RGBA with straight alpha, and not one of coverage.
    float magnification; ///< More than 1 if the glyph could only be had smaller than was asked.
    uint32_t stride;     ///< From one phase to the next.
    uint32_t phases;
    uint32_t height;                  ///< 0 for a glyph with no ink.
    int32_t top;                      ///< From the baseline.
    int32_t left[TEXT_MOST_PHASES];   ///< From the glyph's origin.
    uint32_t width[TEXT_MOST_PHASES]; ///< At most `stride`.
} TextPicture;

typedef enum { TEXT_PICTURE_MADE, TEXT_PICTURE_UNUSABLE, TEXT_PICTURE_NO_MEMORY } TextPictureResult;

/// Draws a glyph with an em of `pixel_size`, in `phases` phases, or one if more would be no use.
/// With 0 phases it gives one that is not fitted to the pixels, for drawing at other sizes.
TextPictureResult text_rasterize(const TextFont* font, uint32_t glyph, float pixel_size,
                                 uint32_t phases, TextPicture* picture, Error* error);

/// Replaces the latest picture by the coverage of all that is within `radius` pixels of its ink.
TextPictureResult text_thicken(TextEngine* engine, TextPicture* picture, float radius,
                               Error* error);
