// Makes pictures of colour glyphs, and resizes those that come as bitmaps.
#include "text/color.h"

#include <math.h>

/// Pixels to the em. Layers are painted in floats, so larger ones are magnified.
static const float largest_painted_size = 512;

FT_Error color_start_canvas(ColorCanvas* canvas, PixelBox box)
{
    *canvas = (ColorCanvas){0};
    if (!pixel_box_area(box))
        return 0;
    if (MAX(box.right - box.left, box.top - box.bottom) + 3 > TEXT_LARGEST_PICTURE)
        return FT_Err_Raster_Overflow;
    *canvas = (ColorCanvas){box, memory_zeroed(pixel_box_area(box), sizeof(Ink))};
    return canvas->pixels ? 0 : FT_Err_Out_Of_Memory;
}

bool color_has_glyph(const TextFace* face, uint32_t glyph)
{
    return face->has_bitmaps || (face->has_color && color_has_layers(face, glyph));
}

// ---- Bitmaps

/// Returns the smallest strike that is large enough, or else the largest.
static int choose_strike(FT_Face face, float pixel_size)
{
    FT_Pos wanted = lroundf(pixel_size * 64);
    int best = 0;
    for (int i = 1; i < face->num_fixed_sizes; i++) {
        FT_Pos size = face->available_sizes[i].y_ppem;
        FT_Pos best_size = face->available_sizes[best].y_ppem;
        if (best_size < wanted ? size > best_size : size >= wanted && size < best_size)
            best = i;
    }
    return best;
}

static float get_overlap(float low, float high, int32_t pixel)
{
    return fminf(high, (float)pixel + 1) - fmaxf(low, (float)pixel);
}

/// Averages a square of a bitmap, whose bytes are blue, green, red and alpha.
static Ink average(const FT_Bitmap* bitmap, float left, float top, float side)
{
    Ink sum = {0};
    int32_t right = MIN((int32_t)ceilf(left + side), (int32_t)bitmap->width);
    int32_t bottom = MIN((int32_t)ceilf(top + side), (int32_t)bitmap->rows);
    for (int32_t y = MAX((int32_t)top, 0); y < bottom; y++) {
        float row_weight = get_overlap(top, top + side, y) / (255 * side * side);
        for (int32_t x = MAX((int32_t)left, 0); x < right; x++) {
            const uint8_t* bytes = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch + 4 * x;
            float weight = row_weight * get_overlap(left, left + side, x);
            for (int channel = 0; channel < 4; channel++)
                sum.channels[channel] += weight * (float)bytes[channel == 3 ? 3 : 2 - channel];
        }
    }
    return sum;
}

/// FreeType takes the memory that a PNG's header asks for, so the size is looked at first.
static FT_Error load_bitmap(FT_Face face, uint32_t glyph)
{
    FT_Error failure = FT_Load_Glyph(face, glyph, FT_LOAD_COLOR | FT_LOAD_BITMAP_METRICS_ONLY);
    const FT_Bitmap* bitmap = &face->glyph->bitmap;
    if (!failure && MAX(bitmap->width, bitmap->rows) > TEXT_LARGEST_PICTURE)
        return FT_Err_Raster_Overflow;
    return failure ? failure : FT_Load_Glyph(face, glyph, FT_LOAD_COLOR);
}

static FT_Error paint_bitmap(FT_Face face, uint32_t glyph, float* pixel_size, ColorCanvas* canvas)
{
    int strike = choose_strike(face, *pixel_size);
    FT_Error failure = FT_Select_Size(face, strike);
    if (!failure)
        failure = load_bitmap(face, glyph);
    const FT_GlyphSlotRec* slot = face->glyph;
    if (failure || !slot->bitmap.width || !slot->bitmap.rows)
        return failure;
    float strike_size = (float)face->available_sizes[strike].y_ppem / 64;
    if (slot->bitmap.pixel_mode != FT_PIXEL_MODE_BGRA || strike_size < 1)
        return FT_Err_Unimplemented_Feature;

    *pixel_size = fminf(*pixel_size, strike_size);
    float side = strike_size / *pixel_size;
    float left = (float)slot->bitmap_left;
    float top = (float)slot->bitmap_top;
    PixelBox box = {
        (int32_t)floorf(left / side), (int32_t)floorf((top - (float)slot->bitmap.rows) / side),
        (int32_t)ceilf((left + (float)slot->bitmap.width) / side), (int32_t)ceilf(top / side)};
    failure = color_start_canvas(canvas, box);
    for (int32_t y = box.bottom; y < box.top && !failure; y++) {
        for (int32_t x = box.left; x < box.right; x++)
            canvas->pixels[pixel_box_index(box, x, y)] =
                average(&slot->bitmap, (float)x * side - left, top - (float)(y + 1) * side, side);
    }
    return failure;
}

// ---- Pictures

static Ink get_ink(const ColorCanvas* canvas, int32_t x, int32_t y)
{
    PixelBox box = canvas->box;
    bool inside = x >= box.left && x < box.right && y >= box.bottom && y < box.top;
    return inside ? canvas->pixels[pixel_box_index(box, x, y)] : (Ink){0};
}

/// A clear pixel takes its neighbours' colour, so that a filter does not give the glyph a fringe.
static void put_straight(const ColorCanvas* canvas, int32_t x, int32_t y, uint8_t bytes[4])
{
    Ink ink = get_ink(canvas, x, y);
    bytes[3] = unit_to_byte(ink.channels[3]);
    for (int neighbour = 0; neighbour < 9 && !bytes[3]; neighbour++)
        ink_cover(&ink, get_ink(canvas, x + neighbour % 3 - 1, y + neighbour / 3 - 1), 1);
    for (int channel = 0; channel < 3; channel++)
        bytes[channel] =
            ink.channels[3] > 0 ? unit_to_byte(ink.channels[channel] / ink.channels[3]) : 0;
}

static FT_Error make_picture(TextEngine* engine, const ColorCanvas* canvas, TextPicture* picture)
{
    PixelBox box = canvas->box;
    box = (PixelBox){box.left - 1, box.bottom - 1, box.right + 1, box.top + 1};
    if (!array_reserve(&engine->pixels, 4 * pixel_box_area(box)))
        return FT_Err_Out_Of_Memory;
    for (int32_t y = box.bottom; y < box.top; y++) {
        for (int32_t x = box.left; x < box.right; x++)
            put_straight(canvas, x, y, engine->pixels.items + 4 * pixel_box_index(box, x, y));
    }
    picture->pixels = engine->pixels.items;
    picture->stride = picture->width[0] = (uint32_t)(box.right - box.left);
    picture->height = (uint32_t)(box.top - box.bottom);
    picture->left[0] = box.left;
    picture->top = -box.top;
    return 0;
}

FT_Error color_rasterize(TextEngine* engine, TextFace* face, uint32_t glyph, float pixel_size,
                         TextPicture* picture)
{
    ColorCanvas canvas = {0};
    float size = fminf(pixel_size, largest_painted_size);
    FT_Error failure = face->has_bitmaps ? paint_bitmap(face->outlines, glyph, &size, &canvas)
                                         : color_paint_layers(face, glyph, size, &canvas);
    *picture = (TextPicture){.phases = 1, .colored = true, .magnification = pixel_size / size};
    if (!failure && canvas.pixels)
        failure = make_picture(engine, &canvas, picture);
    memory_free(canvas.pixels);
    return failure;
}
