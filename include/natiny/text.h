// Rich text: spans in different colours, and icons, shaped and wrapped together as one text.
// Positions count from where it is drawn. Spans are numbered from 1, in C too.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A text made of spans.
typedef uint64_t NatinyText;

/// Makes an empty text. It follows later changes to its font, such as of the size or outline.
/// @raises
NatinyText natiny_text_create(NatinyFont font);

/// Frees a text.
void natiny_text_destroy(NatinyText text);

/// Removes all spans, and keeps their memory for new ones.
void natiny_text_clear(NatinyText text);

/// Appends UTF-8 in a colour, and returns the new span's number, or 0 on failure.
/// @default r=1 g=1 b=1 a=1
uint32_t natiny_text_add(NatinyText text, const char* string, float r, float g, float b, float a);

/// Appends a picture, `height` ems high, and returns the new span's number, or 0 on failure. It is
/// a part of a texture, in texels; a size of 0 reaches to the edge. It counts as three bytes.
/// @default height=1 source_x=0 source_y=0 source_w=0 source_h=0
uint32_t natiny_text_add_icon(NatinyText text, NatinyTexture texture, float height, float source_x,
                              float source_y, float source_w, float source_h);

/// Changes a span's colour, or an icon's tint.
/// @default a=1
void natiny_text_set_color(NatinyText text, uint32_t span, float r, float g, float b, float a);

/// Wraps a text to a width, unless that is 0 or less, and places its lines by `NATINY_ALIGN_LEFT`,
/// `_CENTER` or `_RIGHT`, as `natiny_render_text_box` does.
/// @default align=0
void natiny_text_set_wrap(NatinyText text, float width, uint32_t align);

/// Returns how many code points a text has. An icon is one.
uint32_t natiny_text_get_length(NatinyText text);

/// Measures a text's longest line, its height and how many lines it has. Outputs may be NULL.
/// @out width height lines
void natiny_text_measure(NatinyText text, float* width, float* height, uint32_t* lines);

/// Returns the number of the span that is drawn at a point, or 0 if none is.
uint32_t natiny_text_span_at(NatinyText text, float x, float y);

/// Finds where a click puts the caret, and returns the number of bytes before it.
uint32_t natiny_text_offset_at(NatinyText text, float x, float y);

/// Gives the top of a caret that has `offset` bytes before it. Outputs may be NULL.
/// @out x y
void natiny_text_caret_at(NatinyText text, uint32_t offset, float* x, float* y);

/// Draws a text, tinted by the draw colour. Unless `shown` is negative, only that many code points
/// appear, each where it will stay, as from a typewriter.
/// @default shown=-1
void natiny_render_rich_text(NatinyText text, float x, float y, int shown);

#ifdef __cplusplus
}
#endif
