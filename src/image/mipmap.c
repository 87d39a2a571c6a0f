// Halves an image with a box filter.
//
// Along an odd side each new pixel covers a little more than two old ones, so it takes three, each
// weighted by how much of it is covered. This is the polyphase box filter of Stefan Guthe and Paul
// Heckbert, "Non-Power-of-Two Mipmapping" (2005).
#include "image/image.h"

#include "base/memory.h"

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
static void halve_even_bytes(const Image* image, Image* half)
{
    size_t width = half->width;
    for (size_t y = 0; y < half->height; y++) {
        const uint32_t* upper = (const uint32_t*)image->pixels + 2 * y * image->width;
        const uint32_t* lower = upper + image->width;
        uint32_t* out = (uint32_t*)half->pixels + y * width;
        for (size_t x = 0; x < width; x++)
            out[x] = average_four(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]);
    }
}

static void blend_rows(const Image* image, Taps taps, float* blended)
{
    size_t channels = (size_t)image->width * 4;
    memset(blended, 0, channels * sizeof *blended);
    for (int tap = 0; tap < 3 && taps.weight[tap] > 0; tap++) {
        size_t start = taps.index[tap] * channels;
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

static void blend_columns(const float* blended, uint32_t old_width, Image* half, size_t y)
{
    for (uint32_t x = 0; x < half->width; x++) {
        Taps taps = find_taps(x, old_width);
        float sum[4] = {0};
        for (int tap = 0; tap < 3 && taps.weight[tap] > 0; tap++)
            for (size_t channel = 0; channel < 4; channel++)
                sum[channel] += taps.weight[tap] * blended[4 * taps.index[tap] + channel];

        size_t start = 4 * (y * half->width + x);
        if (half->format == IMAGE_RGBA32F)
            memcpy((float*)half->pixels + start, sum, sizeof sum);
        else
            for (size_t channel = 0; channel < 4; channel++)
                ((uint8_t*)half->pixels)[start + channel] = (uint8_t)(sum[channel] + 0.5F);
    }
}

bool image_halve(const Image* image, Image* half, Error* error)
{
    if (!image_create(half, MAX(image->width / 2, 1), MAX(image->height / 2, 1), image->format,
                      error))
        return false;
    if (image->format == IMAGE_RGBA8 && image->width % 2 == 0 && image->height % 2 == 0) {
        halve_even_bytes(image, half);
        return true;
    }

    float* blended = memory_alloc((size_t)image->width * 4 * sizeof *blended);
    if (!blended) {
        image_free(half);
        return error_out_of_memory(error);
    }
    for (uint32_t y = 0; y < half->height; y++) {
        blend_rows(image, find_taps(y, image->height), blended);
        blend_columns(blended, image->width, half, y);
    }
    memory_free(blended);
    return true;
}
