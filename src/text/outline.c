// Thickens a glyph's picture, to be drawn behind it as an outline.
//
// Each pixel on the glyph's edge stamps a disc, smaller by as much as the pixel is uncovered, which
// puts the disc's rim where the true edge would. Working on pixels serves bitmaps too, and cannot
// leave the pinholes that stroking overlapping contours does.
#include "text/engine.h"

#include <math.h>
#include <string.h>

typedef struct {
    const TextPicture* source;
    TextPicture* target;
    uint8_t* pixels; ///< The target's.
    int32_t reach;
    const int16_t* disc; ///< What to add to a pixel's coverage, for each place around it.
} Stamper;

static int get_coverage(const TextPicture* picture, uint32_t phase, int32_t x, int32_t y)
{
    if ((uint32_t)x >= picture->width[phase] || (uint32_t)y >= picture->height)
        return 0;
    size_t index = ((size_t)y * picture->phases + phase) * picture->stride + (size_t)x;
    return picture->pixels[picture->colored ? 4 * index + 3 : index];
}

static bool is_enclosed(const TextPicture* picture, uint32_t phase, int32_t x, int32_t y)
{
    int own = get_coverage(picture, phase, x, y);
    return get_coverage(picture, phase, x - 1, y) >= own &&
           get_coverage(picture, phase, x + 1, y) >= own &&
           get_coverage(picture, phase, x, y - 1) >= own &&
           get_coverage(picture, phase, x, y + 1) >= own;
}

static void stamp(const Stamper* stamper, uint32_t phase, int32_t x, int32_t y, int coverage)
{
    int32_t side = 2 * stamper->reach + 1;
    bool enclosed = is_enclosed(stamper->source, phase, x, y);
    int32_t first = enclosed ? stamper->reach : 0;
    int32_t end = enclosed ? stamper->reach + 1 : side;
    const TextPicture* target = stamper->target;
    for (int32_t row = first; row < end; row++) {
        uint8_t* pixels =
            stamper->pixels + ((size_t)(y + row) * target->phases + phase) * target->stride + x;
        const int16_t* disc = stamper->disc + (ptrdiff_t)row * side;
        for (int32_t column = first; column < end; column++) {
            int16_t value = (int16_t)(disc[column] + coverage);
            pixels[column] = (uint8_t)MAX(pixels[column], MIN(value, 255));
        }
    }
}

static void make_disc(int16_t* disc, int32_t reach, float radius)
{
    for (int32_t y = -reach; y <= reach; y++) {
        for (int32_t x = -reach; x <= reach; x++) {
            float inside = radius - sqrtf((float)(x * x + y * y));
            *disc++ = (int16_t)lroundf(CLAMP(inside, -1, 1) * 255);
        }
    }
}

static void stamp_phase(const Stamper* stamper, uint32_t phase)
{
    const TextPicture* source = stamper->source;
    stamper->target->left[phase] -= stamper->reach;
    stamper->target->width[phase] += 2 * (uint32_t)stamper->reach;
    for (int32_t y = 0; y < (int32_t)source->height; y++) {
        for (int32_t x = 0; x < (int32_t)source->width[phase]; x++) {
            int coverage = get_coverage(source, phase, x, y);
            if (coverage)
                stamp(stamper, phase, x, y, coverage);
        }
    }
}

TextPictureResult text_thicken(TextEngine* engine, TextPicture* picture, float radius, Error* error)
{
    TextPicture source = *picture;
    radius /= source.magnification;
    int32_t reach = (int32_t)ceilf(radius);
    if (!source.height)
        return TEXT_PICTURE_MADE;
    picture->colored = false;
    picture->top -= reach;
    picture->height += 2 * (uint32_t)reach;
    picture->stride += 2 * (uint32_t)reach;
    if (MAX(picture->stride * picture->phases, picture->height) > TEXT_LARGEST_PICTURE) {
        error_set(error, "a glyph's outline is more than %d pixels across", TEXT_LARGEST_PICTURE);
        return TEXT_PICTURE_UNUSABLE;
    }

    size_t size = (size_t)picture->stride * picture->phases * picture->height;
    if (!array_reserve(&engine->thickened, size) ||
        !array_reserve(&engine->disc, (size_t)(2 * reach + 1) * (size_t)(2 * reach + 1))) {
        error_out_of_memory(error);
        return TEXT_PICTURE_NO_MEMORY;
    }
    make_disc(engine->disc.items, reach, radius);
    picture->pixels = memset(engine->thickened.items, 0, size);
    Stamper stamper = {&source, picture, engine->thickened.items, reach, engine->disc.items};
    for (uint32_t phase = 0; phase < source.phases; phase++)
        stamp_phase(&stamper, phase);
    return TEXT_PICTURE_MADE;
}
