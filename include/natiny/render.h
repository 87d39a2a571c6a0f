// 2D drawing into the bound window or surface. Coordinates are in drawing units, from the top left,
// with y downward; angles are in degrees, clockwise. Later draws cover earlier ones, and all are
// tinted by the draw colour. The outline of a closed shape lies inside its edge.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Where text sits in its box: one horizontal and one vertical value, joined with `|`.
#define NATINY_ALIGN_LEFT 0
#define NATINY_ALIGN_CENTER 1
#define NATINY_ALIGN_RIGHT 2
#define NATINY_ALIGN_TOP 0
#define NATINY_ALIGN_MIDDLE 4
#define NATINY_ALIGN_BOTTOM 8

/// Replaces the colour and depth of the whole target, whatever the scissor or viewport.
/// @default r=0 g=0 b=0 a=1
void natiny_render_clear(float r, float g, float b, float a);

/// Resets the depth of the whole target and keeps its colour.
void natiny_render_clear_depth(void);

/// Replaces the colour and depth in a rectangle. It is placed in, and cut to, the viewport;
/// scissors do not apply.
/// @default r=0 g=0 b=0 a=1
void natiny_render_clear_region(int x, int y, int width, int height, float r, float g, float b,
                                float a);

/// Sets the draw colour, with channels from 0 to 1. Binding a window resets it to opaque white.
/// @default r=1 g=1 b=1 a=1
void natiny_render_set_color(float r, float g, float b, float a);

/// Confines drawing to a rectangle, within any scissor that is already open. They nest 16 deep.
/// @scope natiny_render_scissor_end
void natiny_render_scissor_begin(int x, int y, int width, int height);

/// Ends the innermost scissor.
void natiny_render_scissor_end(void);

/// Treats a rectangle as the whole target: (0, 0) moves to its corner, and nothing is drawn outside
/// it. Viewports do not nest.
/// @scope natiny_render_viewport_end
void natiny_render_viewport_begin(int x, int y, int width, int height);

/// Ends the viewport.
void natiny_render_viewport_end(void);

/// Fills the viewport, or else the target, with texture coordinates from 0 to 1. Unlike a clear it
/// blends and uses the bound material, which makes it the way to run a full-screen effect.
void natiny_render_cover(void);

/// Draws a straight line.
/// @default thickness=1
void natiny_render_line(float x0, float y0, float x1, float y1, float thickness);

/// Fills a triangle.
void natiny_render_triangle(float x0, float y0, float x1, float y1, float x2, float y2);

/// Outlines a triangle.
/// @default thickness=1
void natiny_render_triangle_outline(float x0, float y0, float x1, float y1, float x2, float y2,
                                    float thickness);

/// Fills a rectangle whose top left is (`x`, `y`).
void natiny_render_rectangle(float x, float y, float w, float h);

/// Outlines a rectangle.
/// @default thickness=1
void natiny_render_rectangle_outline(float x, float y, float w, float h, float thickness);

/// Fills a rectangle with round corners, given clockwise from the top left. Radii that do not fit
/// are shrunk in proportion.
/// @default radius_tr=radius_tl radius_br=radius_tl radius_bl=radius_tl
void natiny_render_rounded_rectangle(float x, float y, float w, float h, float radius_tl,
                                     float radius_tr, float radius_br, float radius_bl);

/// Outlines a rectangle with round corners.
/// @default thickness=1
void natiny_render_rounded_rectangle_outline(float x, float y, float w, float h, float radius_tl,
                                             float radius_tr, float radius_br, float radius_bl,
                                             float thickness);

/// Fills a circle.
void natiny_render_circle(float cx, float cy, float radius);

/// Outlines a circle.
/// @default thickness=1
void natiny_render_circle_outline(float cx, float cy, float radius, float thickness);

/// Fills a regular polygon whose corners are `radius` from its centre. It takes 3 sides or more.
/// @default rotation=0
void natiny_render_poly(float cx, float cy, uint32_t sides, float radius, float rotation);

/// Outlines a regular polygon.
/// @default rotation=0 thickness=1
void natiny_render_poly_outline(float cx, float cy, uint32_t sides, float radius, float rotation,
                                float thickness);

/// Stretches a texture over a rectangle. A width or height of 0 or less draws nothing.
void natiny_render_texture(NatinyTexture texture, float x, float y, float w, float h);

/// Stretches a surface's colour over a rectangle, tinted by the draw colour.
/// @default w=natiny_surface_get_width(surface) h=natiny_surface_get_height(surface)
void natiny_render_surface(NatinySurface surface, float x, float y, float w, float h);

/// Draws UTF-8 text with the top left of its first line at (`x`, `y`). Newlines are obeyed.
void natiny_render_text(NatinyFont font, float x, float y, const char* text);

/// Draws text wrapped to the width of a box, and placed in it by `NATINY_ALIGN_*` values. A width
/// of 0 or less does not wrap. Text that is higher than the box is not cut off.
/// @default align=0
void natiny_render_text_box(NatinyFont font, float x, float y, float w, float h, const char* text,
                            uint32_t align);

/// Draws text so that its point (`origin_x`, `origin_y`) lands on (`x`, `y`), turned around there.
/// @default origin_x=0 origin_y=0 rotation=0
void natiny_render_text_ex(NatinyFont font, float x, float y, const char* text, float origin_x,
                           float origin_y, float rotation);

#ifdef __cplusplus
}
#endif
