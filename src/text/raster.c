// Draws glyph outlines as coverage, with FreeType.
//
// Small text is hinted up and down only, which sharpens it and leaves its widths alone. Across the
// line it is drawn at several fractions of a pixel instead, so that spacing stays even although
// every picture lands on whole pixels.
#include "text/color.h"

#include FT_OUTLINE_H
#include <math.h>
#include <string.h>

enum {
    PIXEL = 64,               // In FreeType's 26.6 fixed point.
    SMALLEST_HINTED_SIZE = 6, // Pixels to the em. Below it there are too few rows to fit to.
    LARGEST_HINTED_SIZE = 64, // Above it half a pixel no longer shows.
    OVERSAMPLING = 4,         // Along each side of a pixel, where contours overlap.
};

/// A pixel font at its own size needs neither hints nor phases, which could only spoil it.
static bool lies_on_pixels(const FT_Outline* outline)
{
    for (int i = 0; i < outline->n_points; i++) {
        FT_Vector point = outline->points[i];
        if (((point.x + 1) & (PIXEL - 1)) > 2 || ((point.y + 1) & (PIXEL - 1)) > 2)
            return false;
    }
    return true;
}

FT_Error text_set_pixel_size(TextFace* face, float pixel_size)
{
    if (face->pixel_size == pixel_size)
        return 0;
    FT_Size_RequestRec request = {FT_SIZE_REQUEST_TYPE_NOMINAL, 0, lroundf(pixel_size * PIXEL)};
    FT_Error failure = FT_Request_Size(face->outlines, &request);
    face->pixel_size = failure ? 0 : pixel_size;
    return failure;
}

static FT_Error load_plain(TextFace* face, uint32_t glyph, float pixel_size)
{
    FT_Error failure = text_set_pixel_size(face, pixel_size);
    return failure ? failure
                   : FT_Load_Glyph(face->outlines, glyph, FT_LOAD_NO_BITMAP | FT_LOAD_NO_HINTING);
}

static FT_Error load_hinted(TextFace* face, uint32_t glyph, float pixel_size)
{
    FT_Error failure =
        FT_Load_Glyph(face->outlines, glyph, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT);
    // Broken hints are no reason to lose a glyph.
    return failure ? load_plain(face, glyph, pixel_size) : 0;
}

static int32_t round_down(FT_Pos position)
{
    return (int32_t)((position - (position & (PIXEL - 1))) / PIXEL);
}

static int32_t round_up(FT_Pos position)
{
    return round_down(position + PIXEL - 1);
}

static FT_Pos shift_of_phase(const TextPicture* picture, uint32_t phase)
{
    return (FT_Pos)(phase * PIXEL / picture->phases);
}

/// Fills in all of `picture` but its pixels. False if it would be too large.
static bool frame(const FT_Outline* outline, TextPicture* picture)
{
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    const FT_Pos furthest = (FT_Pos)INT16_MAX / 2 * PIXEL;
    if (box.xMin < -furthest || box.yMin < -furthest || box.xMax > furthest || box.yMax > furthest)
        return false;
    if (box.xMin == box.xMax || box.yMin == box.yMax)
        return true;

    picture->top = -round_up(box.yMax);
    picture->height = (uint32_t)(round_up(box.yMax) - round_down(box.yMin));
    for (uint32_t phase = 0; phase < picture->phases; phase++) {
        FT_Pos shift = shift_of_phase(picture, phase);
        picture->left[phase] = round_down(box.xMin + shift);
        picture->width[phase] = (uint32_t)(round_up(box.xMax + shift) - picture->left[phase]);
        picture->stride = MAX(picture->stride, picture->width[phase] + 1);
    }
    return picture->stride * picture->phases <= TEXT_LARGEST_PICTURE &&
           picture->height <= TEXT_LARGEST_PICTURE;
}

static void add_samples(int y, int count, const FT_Span* spans, void* userdata)
{
    enum { SAMPLES = OVERSAMPLING * OVERSAMPLING };
    const FT_Bitmap* target = userdata;
    uint8_t* row = target->buffer + (size_t)(target->rows - 1 - y / OVERSAMPLING) * target->pitch;
    for (const FT_Span* span = spans; span < spans + count; span++) {
        int share = (span->coverage + SAMPLES / 2) / SAMPLES;
        for (int x = span->x; x < span->x + span->len; x++)
            row[x / OVERSAMPLING] = (uint8_t)MIN(row[x / OVERSAMPLING] + share, 255);
    }
}

/// The rasteriser adds up the contours that cross a pixel, which darkens an edge that two of them
/// share, as is usual in a variable font. Such a glyph has a flag that asks for oversampling, and
/// FT_Outline_Get_Bitmap does not look at it.
FT_Error text_fill_outline(FT_GlyphSlot slot, FT_Bitmap* target)
{
    FT_Outline* outline = &slot->outline;
    if (!(outline->flags & FT_OUTLINE_OVERLAP))
        return FT_Outline_Get_Bitmap(slot->library, outline, target);

    FT_Raster_Params samples = {
        .flags = FT_RASTER_FLAG_AA | FT_RASTER_FLAG_DIRECT | FT_RASTER_FLAG_CLIP,
        .gray_spans = add_samples,
        .user = target,
        .clip_box = {0, 0, (FT_Pos)target->width * OVERSAMPLING,
                     (FT_Pos)target->rows * OVERSAMPLING},
    };
    const FT_Fixed larger = OVERSAMPLING << 16, smaller = (1 << 16) / OVERSAMPLING;
    FT_Outline_Transform(outline, &(FT_Matrix){larger, 0, 0, larger});
    FT_Error failure = FT_Outline_Render(slot->library, outline, &samples);
    FT_Outline_Transform(outline, &(FT_Matrix){smaller, 0, 0, smaller});
    return failure;
}

static FT_Error draw_phases(TextEngine* engine, FT_GlyphSlot slot, TextPicture* picture)
{
    uint32_t pitch = picture->stride * picture->phases;
    size_t size = (size_t)pitch * picture->height;
    if (!array_reserve(&engine->pixels, size))
        return FT_Err_Out_Of_Memory;
    picture->pixels = memset(engine->pixels.items, 0, size);

    FT_Error failure = 0;
    for (uint32_t phase = 0; phase < picture->phases && !failure; phase++) {
        FT_Bitmap target = {
            .rows = picture->height,
            .width = picture->width[phase],
            .pitch = (int)pitch,
            .buffer = engine->pixels.items + (size_t)phase * picture->stride,
            .num_grays = 256,
            .pixel_mode = FT_PIXEL_MODE_GRAY,
        };
        FT_Pos x = shift_of_phase(picture, phase) - (FT_Pos)picture->left[phase] * PIXEL;
        FT_Pos y = ((FT_Pos)picture->top + (FT_Pos)picture->height) * PIXEL;
        FT_Outline_Translate(&slot->outline, x, y);
        failure = text_fill_outline(slot, &target);
        FT_Outline_Translate(&slot->outline, -x, -y);
    }
    return failure;
}

/// Ideographs are an em wide, so a line of them stays on whole pixels, and there are thousands.
static bool is_full_width(const TextFont* font, uint32_t glyph)
{
    const TextFace* face = font->face;
    return hb_font_get_glyph_h_advance(face->shaper, glyph) == face->units_per_em;
}

static FT_Error draw_outline(const TextFont* font, uint32_t glyph, float pixel_size,
                             uint32_t phases, TextPicture* picture)
{
    *picture = (TextPicture){.magnification = 1,
                             .phases = !phases || is_full_width(font, glyph) ? 1 : phases};
    FT_Error failure = load_plain(font->face, glyph, pixel_size);
    FT_Outline* outline = &font->face->outlines->glyph->outline;
    if (failure || lies_on_pixels(outline))
        picture->phases = 1;
    else if (phases && pixel_size >= SMALLEST_HINTED_SIZE && pixel_size <= LARGEST_HINTED_SIZE)
        failure = load_hinted(font->face, glyph, pixel_size);

    if (failure || !frame(outline, picture))
        return failure ? failure : FT_Err_Raster_Overflow;
    return picture->height ? draw_phases(font->engine, font->face->outlines->glyph, picture) : 0;
}

TextPictureResult text_rasterize(const TextFont* font, uint32_t glyph, float pixel_size,
                                 uint32_t phases, TextPicture* picture, Error* error)
{
    unsigned failures = font->engine->freetype_failures;
    FT_Error failure = color_has_glyph(font->face, glyph)
                           ? color_rasterize(font->engine, font->face, glyph, pixel_size, picture)
                           : draw_outline(font, glyph, pixel_size, phases, picture);
    if (failure == FT_Err_Out_Of_Memory || font->engine->freetype_failures != failures) {
        error_out_of_memory(error);
        return TEXT_PICTURE_NO_MEMORY;
    }
    if (failure == FT_Err_Raster_Overflow)
        error_set(error, "glyph %u is more than %d pixels across", glyph, TEXT_LARGEST_PICTURE);
    else if (failure == TEXT_TOO_INTRICATE)
        error_set(error, "glyph %u is corrupt, or too intricate to paint", glyph);
    else if (failure)
        error_set(error, "glyph %u is corrupt: %s", glyph, FT_Error_String(failure));
    return failure ? TEXT_PICTURE_UNUSABLE : TEXT_PICTURE_MADE;
}
