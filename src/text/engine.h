// The insides of the text engine, shared by the files of this folder.
#pragma once

#include "text/paragraph.h"
#include "text/text.h"
#include "text/word_cache.h"

#include <ft2build.h>
#include FT_COLOR_H
#include FT_FREETYPE_H
#include FT_SYSTEM_H
#include <hb.h>

struct TextFace {
    TextFace* next;
    size_t users;
    void* bytes;
    size_t byte_count;
    FT_Face outlines;
    int units_per_em, ascent, descent, line_height;
    bool has_color;    ///< As layers or as bitmaps.
    bool has_bitmaps;  ///< In colour, and then no outlines are used.
    FT_Color* palette; ///< The first, which layers take their colours from. It is FreeType's.
    uint32_t palette_size;
    float pixel_size; ///< What `outlines` is set to.
    hb_font_t* shaper;
    bool plain_digits;   ///< No kerning, ligature or other rule for Latin text starts at a digit.
    bool shaper_damaged; ///< An allocation failed in it, so it may have given up on a table.
};

struct TextEngine {
    struct FT_MemoryRec_ allocator;
    FT_Library freetype;
    unsigned freetype_failures; ///< Of allocation. FreeType hides some, and misnames others.
    TextFace* faces;
    ARRAY(uint8_t) pixels, thickened;
    ARRAY(int16_t) disc;

    // The word being shaped.
    hb_buffer_t* buffer;
    ARRAY(uint32_t) codepoints;
    ARRAY(uint32_t) offsets;
    ARRAY(TextFont*) sources; ///< The font that each code point is taken from.
    ARRAY(TextGlyph) shaped;
    WordCache cache;

    // The text being laid out.
    TextOptions options;
    Paragraph paragraph;
    ARRAY(BidiItem) order;
    ARRAY(TextGlyph) glyphs;
    ARRAY(TextLine) lines;
    ARRAY(TextCell) cells;
    ARRAY(uint8_t) marks; ///< For each byte of the paragraph.
};

/// What the painter of a colour glyph gives up with.
enum { TEXT_TOO_INTRICATE = FT_Err_Execution_Too_Long };

/// Fails if a glyph is made of too many others.
bool text_check_components(const TextFace* face, Error* error);

FT_Error text_set_pixel_size(TextFace* face, float pixel_size);

/// Draws the outline in a slot into a clear bitmap of coverage, whose bottom left is the origin.
FT_Error text_fill_outline(FT_GlyphSlot slot, FT_Bitmap* target);

/// Tells whether the characters of a cluster ask to be shown as a colour emoji.
bool text_wants_color(const uint32_t* codepoints, size_t count);

// Below, false means that memory ran out.

/// Makes the face's shaper, or makes it anew if it is damaged.
bool text_prepare_shaper(TextFace* face);

/// Shapes a word. The result lasts until the next one.
bool text_shape(TextEngine* engine, const Word* word, ShapedWord* shaped);

/// Appends the glyphs of the bytes from `start` to `end` of the current paragraph to the engine's,
/// as one line, which it describes in `line`.
bool text_place_line(TextFont* font, uint32_t start, uint32_t end, TextLine* line);

/// Appends the current paragraph to the engine's lines, wrapped to `max_width`.
bool text_wrap_paragraph(TextFont* font, float max_width);

/// Appends the cells of the engine's lines from `first_line` on, which are the current paragraph's.
bool text_add_cells(TextEngine* engine, size_t first_line);
