// 2D drawing into the bound window or surface. Coordinates are in drawing units, from the top left,
// with y downward; angles are in degrees, clockwise. Later draws cover earlier ones, and all are
// placed by the transform and tinted by the draw colour. The outline of a closed shape lies inside
// its edge.
#pragma once

#include "color.h"
#include "types.h"
#include "vec2.h"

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

/// How a region is mirrored within its rectangle; join them with `|`.
#define NATINY_FLIP_X 1        ///< Left and right change places.
#define NATINY_FLIP_Y 2        ///< Top and bottom do.
#define NATINY_FLIP_DIAGONAL 4 ///< Rows become columns. This is done before the others.

/// How a polyline is drawn: one join, one cap and perhaps `NATINY_LINE_CLOSED`, joined with `|`.
#define NATINY_JOIN_MITER 0 ///< Pointed corners, but bevelled ones under 29 degrees.
#define NATINY_JOIN_BEVEL 1 ///< Corners are cut off.
#define NATINY_JOIN_ROUND 2
#define NATINY_CAP_BUTT 0   ///< The line stops at its ends.
#define NATINY_CAP_SQUARE 4 ///< It goes on for half its thickness.
#define NATINY_CAP_ROUND 8
#define NATINY_LINE_CLOSED 16 ///< The last point is joined to the first.

/// A corner of a 2D triangle. In Lua, a missing colour channel is 1, and any other field 0.
typedef struct NatinyVertex2D {
    float x, y;
    float u, v;       ///< From 0 to 1 across the texture.
    float r, g, b, a; ///< Multiplied by the draw colour.
} NatinyVertex2D;

/// Lists with an entry for each of many sprites. Only `x` and `y` must be there.
typedef struct NatinySprites {
    const float* x; ///< Where its centre goes.
    const float* y;
    const float* rotation;
    const float* scale;
    const uint32_t* color;  ///< As 0xRRGGBBAA, times the draw colour.
    const float* value;     ///< Replaces the x of `natiny_render_set_value`.
    const uint32_t* frame;  ///< Which frame it shows, from 0 and row by row. They wrap round.
    float frame_w, frame_h; ///< The size of every frame, in texels. 0 is the texture's.
} NatinySprites;

/// A part of a texture with borders that keep their size when it is stretched. All are in texels.
typedef struct NatinyNineSlice {
    float left, top, right, bottom; ///< The widths of the borders.
    float x, y, w, h;               ///< The part. A size of 0 reaches to the texture's edge.
    float scale;                    ///< Drawing units for each texel of border. 0 counts as 1.
} NatinyNineSlice;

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

/// Gives the draw colour.
/// @out r g b a
void natiny_render_get_color(float* r, float* g, float* b, float* a);

/// Sets what a material's shader reads as the attribute `instance_value` in later 2D draws. Unlike
/// a uniform, it can change for every sprite within one draw call. Binding a window resets it to 0.
/// @default x=0 y=0 z=0 w=0
void natiny_render_set_value(float x, float y, float z, float w);

/// Gives later shapes and lines smooth edges, or hard ones. Binding a window makes them hard.
void natiny_render_set_smooth(bool smooth);

/// Shades each later shape and line from one colour at one side of it to another at the opposite
/// side, times the draw colour. A `direction` of 0 is left to right, and 90 is top to bottom.
/// @default direction=90
/// @scope natiny_render_gradient_end
void natiny_render_gradient_begin(NatinyColor from, NatinyColor to, float direction);

/// Goes back to shapes of one colour.
void natiny_render_gradient_end(void);

/// Saves the transform. Each bound target starts with none, and saved ones nest 256 deep.
/// @scope natiny_render_pop
void natiny_render_push(void);

/// Goes back to the transform that was saved last.
void natiny_render_pop(void);

/// Moves the origin of later 2D draws to (`x`, `y`).
void natiny_render_translate(float x, float y);

/// Turns later 2D draws about the origin.
void natiny_render_rotate(float degrees);

/// Enlarges later 2D draws about the origin. A negative factor mirrors them.
/// @default y=x
void natiny_render_scale(float x, float y);

/// Slants later 2D draws: a point moves right by `x` times its y, and down by `y` times its x.
/// @default y=0
void natiny_render_shear(float x, float y);

/// Has later draws use plain drawing units. Saved transforms stay.
void natiny_render_reset_transform(void);

/// Finds where the transform puts a point.
/// @out screen_x screen_y
void natiny_render_local_to_screen(float x, float y, float* screen_x, float* screen_y);

/// Finds the point that the transform puts at a place; (0, 0) if it is scaled to nothing.
/// @out x y
void natiny_render_screen_to_local(float screen_x, float screen_y, float* x, float* y);

/// Gives the least rectangle, in the transform's coordinates, around all that the target, viewport
/// and scissors let through. What lies outside it need not be drawn.
/// @out x y w h
void natiny_render_get_visible_area(float* x, float* y, float* w, float* h);

/// Starts a mask, within any that is open. Until `natiny_render_mask_apply`, draws add to its shape
/// and are not seen; pixels under half alpha do not count. An `inverted` mask hides its shape.
/// @default inverted=false
void natiny_render_mask_begin(bool inverted);

/// Finishes the mask's shape, and confines later draws to it.
/// @scope natiny_render_mask_end
void natiny_render_mask_apply(void);

/// Ends the innermost mask.
void natiny_render_mask_end(void);

/// Confines drawing to a rectangle, within any scissor that is already open. They nest 16 deep, and
/// ignore the transform.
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

/// Draws a line through points. In Lua they are a list of vectors, or of x and y in turn. `style`
/// joins `NATINY_JOIN_*`, `NATINY_CAP_*` and `NATINY_LINE_CLOSED` values.
/// @manual points: number[]|NatinyVec2[], thickness?: number, style?: integer
void natiny_render_polyline(const NatinyVec2* points, uint32_t count, float thickness,
                            uint32_t style);

/// Fills a polygon of up to 8,192 points, which may be concave. Its sides must not cross.
/// @manual points: number[]|NatinyVec2[]
void natiny_render_polygon(const NatinyVec2* points, uint32_t count);

/// Outlines a polygon.
/// @manual points: number[]|NatinyVec2[], thickness?: number
void natiny_render_polygon_outline(const NatinyVec2* points, uint32_t count, float thickness);

/// Draws triangles with a texture, or with none for 0. Each takes three `indices`, which count from
/// 0, or three vertices in turn if those are NULL. Lua also takes a list of numbers for a vertex,
/// or one list with eight for each.
/// @manual texture: NatinyTexture?, vertices: NatinyVertex2D[]|number[][]|number[], indices?: integer[]
void natiny_render_triangles(NatinyTexture texture, const NatinyVertex2D* vertices,
                             uint32_t vertex_count, const uint32_t* indices, uint32_t index_count);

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

/// Fills a circle that goes from one colour at its centre to another at its edge.
void natiny_render_circle_gradient(float cx, float cy, float radius, NatinyColor inner,
                                   NatinyColor outer);

/// Fills an ellipse.
void natiny_render_ellipse(float cx, float cy, float radius_x, float radius_y);

/// Outlines an ellipse.
/// @default thickness=1
void natiny_render_ellipse_outline(float cx, float cy, float radius_x, float radius_y,
                                   float thickness);

/// Draws the part of a circle's outline between two angles. 0 points right and 90 down.
/// @default thickness=1
void natiny_render_arc(float cx, float cy, float radius, float from, float to, float thickness);

/// Fills the slice of a circle between two angles.
void natiny_render_pie(float cx, float cy, float radius, float from, float to);

/// Fills a regular polygon whose corners are `radius` from its centre. It takes 3 sides or more.
/// @default rotation=0
void natiny_render_poly(float cx, float cy, uint32_t sides, float radius, float rotation);

/// Outlines a regular polygon.
/// @default rotation=0 thickness=1
void natiny_render_poly_outline(float cx, float cy, uint32_t sides, float radius, float rotation,
                                float thickness);

/// Stretches a texture over a rectangle. A width or height of 0 or less draws nothing.
void natiny_render_texture(NatinyTexture texture, float x, float y, float w, float h);

/// Draws a whole texture with its centre at (`x`, `y`). A negative scale mirrors it.
/// @default rotation=0 scale_x=1 scale_y=scale_x
void natiny_render_sprite(NatinyTexture texture, float x, float y, float rotation, float scale_x,
                          float scale_y);

/// Draws many sprites of one texture, in order, at less cost than a call for each. In Lua, `count`
/// defaults to the length of `x`.
/// @manual texture: NatinyTexture, sprites: NatinySprites, count?: integer
void natiny_render_sprites(NatinyTexture texture, const NatinySprites* sprites, uint32_t count);

/// Stretches part of a texture, given in texels, over a rectangle of `w` by `h`. The rectangle's
/// point (`origin_x`, `origin_y`) lands on (`x`, `y`), and it is turned around there. `flip` joins
/// `NATINY_FLIP_*` values. Texels beside the part never show, at any zoom; a part that reaches past
/// the texture follows its wrap mode.
/// @default w=source_w h=source_h origin_x=0 origin_y=0 rotation=0 flip=0
void natiny_render_region(NatinyTexture texture, float source_x, float source_y, float source_w,
                          float source_h, float x, float y, float w, float h, float origin_x,
                          float origin_y, float rotation, uint32_t flip);

/// Stretches a picture over a rectangle so that its corners keep their size, and its sides their
/// thickness. Borders that do not fit shrink in proportion.
void natiny_render_nine_slice(NatinyTexture texture, const NatinyNineSlice* slice, float x, float y,
                              float w, float h);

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
