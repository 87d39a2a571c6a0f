// Draws parts of a texture so that what lies beside them in it never shows.
#pragma once

#include "assets/texture.h"
#include "render/batch.h"

/// What a run of sprites from one texture shares. It holds until the transform, the material or the
/// target changes.
typedef struct {
    GpuBinding binding;
    Point size;      ///< Of the texture, in texels.
    Point texel;     ///< In texture coordinates.
    bool custom;     ///< Whether a material of the game's is bound.
    bool overshoots; ///< Whether that is also run for points outside a quad; see find_rim.
    const char* function;
} SpriteSource;

/// How a region is sampled at one size. Sprites that differ only in place can share it.
typedef struct {
    GpuBinding binding;
    Box uv;
    Box limits; ///< Texture coordinates are kept within these.
    bool limited;
} SpriteCut;

/// Returns false, having logged, if `handle`, which is argument 1 of `function`, is no texture.
bool sprite_open(SpriteSource* source, Handle handle, const char* function);

/// The body of sprite_cut. A Box would go through memory, and stall the processor on its way.
SpriteCut sprite_cut_edges(const SpriteSource* source, float left, float top, float right,
                           float bottom, float width, float height);

/// Works out how to show `region`, in texels, at a size in units. Neither may be empty.
static inline SpriteCut sprite_cut(const SpriteSource* source, Box region, float width,
                                   float height)
{
    return sprite_cut_edges(source, region.left, region.top, region.right, region.bottom, width,
                            height);
}

/// Finds the corners on screen of a box whose (0, 0) is put at `place` and turned around there.
static inline void sprite_place(Point corners[4], Point place, Box box, float rotation)
{
    if (rotation == 0) { // Neighbours get their shared corners from the same sums, so none cracks.
        Box moved = {place.x + box.left, place.y + box.top, place.x + box.right,
                     place.y + box.bottom};
        transform_box(&batch_cursor.transform, moved, corners);
    } else {
        Transform2D turned =
            transform_combine(&batch_cursor.transform, transform_from_turn(rotation, place));
        transform_box(&turned, box, corners);
    }
}

/// Draws a cut with its top left, bottom left, bottom right and top right at these corners, which
/// have been transformed already. `area` is in units. False if nothing can be drawn.
bool sprite_put(const SpriteSource* source, const SpriteCut* cut, const Point corners[4],
                float area);

/// Draws a region over a box, upright. Either may be empty.
bool sprite_put_box(const SpriteSource* source, Box region, Box box);
