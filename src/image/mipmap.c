// Halves an image with a box filter.
//
// Along an odd side each new pixel covers a little more than two old ones, so it takes three, each
// weighted by how much of it is covered. This is the polyphase box filter of Stefan Guthe and Paul
// Heckbert, "Non-Power-of-Two Mipmapping" (2005).
#include "image/image.h"

#include <string.h>

/// The old pixels that one new pixel covers along one axis.
typedef struct {
    size_t index[3];
    float weight[3];
} Taps;

static Taps find_taps(uint32_t position, uint32_t old_size)
{
    size_t first = 2 * (size_t)position;
    if (old_size == 1)
        return (Taps){{0, 0, 0}, {1, 0, 0}};
    if (old_size % 2 == 0)
        return (Taps){{first, first + 1, first + 1}, {0.5F, 0.5F, 0}};

    uint32_t new_size = old_size / 2;
    float share = 1 / (float)old_size;
    return (Taps){{first, first + 1, first + 2},
                  {(float)(new_size - position) * share, (float)new_size * share,
                   (float)(position + 1) * share}};
}

/// Averages four pixels, two channels at a time in the halves of a word.
static uint32_t average_four(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    const uint32_t mask = 0x00FF00FF;
    const uint32_t rounding = 0x00020002;
    uint32_t even = (a & mask) + (b & mask) + (c & mask) + (d & mask) + rounding;
    uint32_t odd = (a >> 8 & mask) + (b >> 8 & mask) + (c >> 8 & mask) + (d >> 8 & mask) + rounding;
    return (even >> 2 & mask) | (odd >> 2 & mask) << 8;
}

/// The usual case, which needs no floats: bytes, and two even sides.
static void halve_even_bytes(const Image* image, Image* half, ImageRect part)
{
    for (size_t y = part.y; y < part.y + part.height; y++) {
        const uint32_t* upper = (const uint32_t*)image->pixels + 2 * y * image->width;
        const uint32_t* lower = upper + image->width;
        uint32_t* out = (uint32_t*)half->pixels + y * half->width;
        for (size_t x = part.x; x < (size_t)part.x + part.width; x++)
            out[x] = average_four(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]);
    }
}

/// How many new pixels of a row are made at a time, so that their work fits on the stack.
enum { RUN_LENGTH = 256 };

/// Blends up to three rows into one, for `count` pixels from column `first`.
static void blend_rows(const Image* image, Taps taps, size_t first, size_t count, float* blended)
{
    size_t channels = count * 4;
    memset(blended, 0, channels * sizeof *blended);
    for (int tap = 0; tap < 3 && taps.weight[tap] > 0; tap++) {
        size_t start = (taps.index[tap] * image->width + first) * 4;
        if (image->format == IMAGE_RGBA8) {
            const uint8_t* row = (const uint8_t*)image->pixels + start;
            for (size_t i = 0; i < channels; i++)
                blended[i] += taps.weight[tap] * (float)row[i];
        } else {
            const float* row = (const float*)image->pixels + start;
            for (size_t i = 0; i < channels; i++)
                blended[i] += taps.weight[tap] * row[i];
        }
    }
}

static void halve_run(const Image* image, Image* half, uint32_t first, uint32_t end, uint32_t y)
{
    float blended[4 * (2 * RUN_LENGTH + 1)];
    size_t skipped = 2 * (size_t)first;
    blend_rows(image, find_taps(y, image->height), skipped,
               MIN(2 * end + 1, image->width) - skipped, blended);
    for (uint32_t x = first; x < end; x++) {
        Taps taps = find_taps(x, image->width);
        float sum[4] = {0};
        for (int tap = 0; tap < 3 && taps.weight[tap] > 0; tap++)
            for (size_t channel = 0; channel < 4; channel++)
                sum[channel] +=
                    taps.weight[tap] * blended[4 * (taps.index[tap] - skipped) + channel];

        size_t start = 4 * ((size_t)y * half->width + x);
        if (half->format == IMAGE_RGBA32F)
            memcpy((float*)half->pixels + start, sum, sizeof sum);
        else
            for (size_t channel = 0; channel < 4; channel++)
                ((uint8_t*)half->pixels)[start + channel] = (uint8_t)(sum[channel] + 0.5F);
    }
}

ImageRect image_halve_part(const Image* image, Image* half, ImageRect changed)
{
    // New pixel N reads old pixels from 2N to at most 2N + 2.
    int64_t left = ((int64_t)changed.x - 1) / 2;
    int64_t top = ((int64_t)changed.y - 1) / 2;
    ImageRect part = image_clip(half, left, top, (changed.x + changed.width + 1) / 2 - left,
                                (changed.y + changed.height + 1) / 2 - top);
    if (image->format == IMAGE_RGBA8 && image->width % 2 == 0 && image->height % 2 == 0) {
        halve_even_bytes(image, half, part);
        return part;
    }
    uint32_t right = part.x + part.width;
    for (uint32_t y = part.y; y < part.y + part.height; y++)
        for (uint32_t x = part.x; x < right; x += RUN_LENGTH)
            halve_run(image, half, x, MIN(x + RUN_LENGTH, right), y);
    return part;
}

bool image_halve(const Image* image, Image* half, Error* error)
{
    if (!image_create(half, MAX(image->width / 2, 1), MAX(image->height / 2, 1), image->format,
                      error))
        return false;
    image_halve_part(image, half, image_whole(image));
    return true;
}
