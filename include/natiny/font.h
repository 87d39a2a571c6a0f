// Fonts: loading them, measuring UTF-8 text, and their glyphs. Lengths are in drawing units. Where
// a code point is wanted, Lua also takes a string and uses its first character.
#pragma once

#include "texture.h"
#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// One glyph's size, and its place in an atlas.
typedef struct NatinyGlyph {
    float advance;        ///< How far the pen moves, before kerning and letter spacing.
    float x, y;           ///< The picture's top left, from the pen on the baseline; y is downward.
    float width, height;  ///< The picture's size.
    float u0, v0, u1, v1; ///< The picture's corners in `atlas`, from 0 to 1.
    NatinyTexture atlas;  ///< The texture that holds the picture, which may be a fallback font's.
} NatinyGlyph;

/// Makes a font from a TTF, OTF or collection file, of which it keeps a copy. `size` is the em
/// size; 0 or less means 16. Returns 0 on failure.
/// @raises
NatinyFont natiny_font_create(NatinyResource resource, float size);

/// Makes a font from the typeface that is built into the engine.
/// @default size=16
/// @raises
NatinyFont natiny_font_create_builtin(float size);

/// Gives a font another typeface, and keeps its handle and settings; its atlases are replaced.
/// Returns 0 and keeps the old one on failure.
/// @as return=boolean
/// @raises
int natiny_font_reload(NatinyFont font, NatinyResource resource);

/// Frees a font and its atlas.
void natiny_font_destroy(NatinyFont font);

/// Returns a font's em size.
float natiny_font_get_size(NatinyFont font);

/// Changes the size that a font is measured and drawn at. It is cheap enough to call for every
/// text. What the font takes from fallbacks grows in proportion, from the sizes they were made at.
void natiny_font_set_size(NatinyFont font, float size);

/// Has text drawn with a border around its letters, which takes no room; a thickness of 0 ends
/// that. The draw colour affects only its alpha. It reaches at most half an em.
/// @default r=0 g=0 b=0 a=1
void natiny_font_set_outline(NatinyFont font, float thickness, float r, float g, float b, float a);

/// Returns the thickness from `natiny_font_set_outline`.
float natiny_font_get_outline(NatinyFont font);

/// Returns the distance from the top of a line down to its baseline.
float natiny_font_get_ascent(NatinyFont font);

/// Returns how far letters hang under the baseline, as a positive number.
float natiny_font_get_descent(NatinyFont font);

/// Returns the step from one line to the next, with the line spacing applied.
float natiny_font_get_line_height(NatinyFont font);

/// Multiplies a font's own line height by `factor`, which is 1 at first and cannot be negative.
void natiny_font_set_line_spacing(NatinyFont font, float factor);

/// Returns the factor from `natiny_font_set_line_spacing`.
float natiny_font_get_line_spacing(NatinyFont font);

/// Adds `spacing` after each glyph. It is 0 at first and may be negative; its size is under 1e9.
void natiny_font_set_letter_spacing(NatinyFont font, float spacing);

/// Returns the gap from `natiny_font_set_letter_spacing`.
float natiny_font_get_letter_spacing(NatinyFont font);

/// Chooses the font that supplies the characters `font` lacks; 0 for none. Fallbacks chain.
/// @default fallback=0
void natiny_font_set_fallback(NatinyFont font, NatinyFont fallback);

/// Returns a font's fallback, or 0 if it has none or that font was destroyed.
/// @as return=optional
NatinyFont natiny_font_get_fallback(NatinyFont font);

/// Chooses a `NATINY_FILTER_*` for glyphs that are drawn smaller, and larger, than they were made.
/// @default mag_filter=min_filter
void natiny_font_set_filter(NatinyFont font, uint32_t min_filter, uint32_t mag_filter);

/// Measures what `natiny_render_text` would draw. Empty text is one line high. Outputs may be NULL.
/// @out width height
void natiny_font_measure_text(NatinyFont font, const char* text, float* width, float* height);

/// Measures what `natiny_render_text_box` would draw in a box `max_width` wide; 0 or less does not
/// wrap. Outputs may be NULL.
/// @default max_width=0
/// @out width height lines
void natiny_font_measure_wrapped(NatinyFont font, const char* text, float max_width, float* width,
                                 float* height, uint32_t* lines);

/// Finds where a click at `x` puts the caret in the first line of `text`, and returns the number of
/// bytes before it. It never splits a character.
uint32_t natiny_font_offset_at(NatinyFont font, const char* text, float x);

/// Returns the x of a caret that has `offset` bytes before it, in the first line of `text`.
float natiny_font_caret_at(NatinyFont font, const char* text, uint32_t offset);

/// Tells whether a font or one of its fallbacks has a character.
/// @as codepoint=codepoint
bool natiny_font_has_glyph(NatinyFont font, uint32_t codepoint);

/// Looks up a glyph, for laying text out yourself. On failure it returns false and leaves `glyph`.
/// @as codepoint=codepoint
/// @out glyph
bool natiny_font_get_glyph(NatinyFont font, uint32_t codepoint, NatinyGlyph* glyph);

/// Returns the texture that holds a font's glyphs. The font owns it: do not update or destroy it.
/// @as return=optional
NatinyTexture natiny_font_get_atlas(NatinyFont font);

/// Prepares the glyphs of `text` now, so that the frame which first draws them does not have to.
void natiny_font_preload(NatinyFont font, const char* text);

/// Prepares the glyphs of the code points from `first` to `last`, both included.
/// @as first=codepoint last=codepoint
void natiny_font_preload_range(NatinyFont font, uint32_t first, uint32_t last);

#ifdef __cplusplus
}
#endif
