// Texts of spans, as the code that draws them sees them.
#pragma once

#include "assets/font.h"
#include "base/buffer.h"

typedef struct {
    uint32_t start; ///< A byte offset. The span ends where the next one starts.
    NatinyColor color;
    Handle icon;                                  ///< A texture, or 0.
    float width, height;                          ///< The icon's, in ems.
    float source_x, source_y, source_w, source_h; ///< In texels.
} RichSpan;

typedef struct {
    Handle handle, font;
    Buffer string;
    uint32_t length; ///< In code points.
    ARRAY(RichSpan) spans;
    ARRAY(TextObject) objects;
    float width;
    float share; ///< How much of the room that a line leaves goes on its left.
} RichText;

/// A text's lines are not kept, so that no change to its fonts can leave them stale.
typedef struct {
    const RichText* text;
    Font* font;
    TextLayout layout; ///< It lasts until other text is laid out.
} RichLayout;

/// Lays out the text of argument 1 of `function`, or logs why not and returns false.
bool rich_text_lay_out(RichLayout* rich, Handle handle, bool with_cells, const char* function);

float rich_text_get_line_x(const RichLayout* rich, const TextLine* line);

/// Returns the span that holds a byte of the text.
const RichSpan* rich_text_find_span(const RichText* text, uint32_t offset);
